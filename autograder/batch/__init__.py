"""Grades many attempts at once."""
