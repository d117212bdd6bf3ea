"""Starts a course, or a new assignment in one."""
