"""Scores a submission against a suite. It never shares a process with graded code, except in a self-check."""
