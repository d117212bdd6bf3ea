"""Grades an assignment that was made for Otter, from its autograder.zip."""
