"""Confines workers: a clean parent forks each one, and each gives up its rights before it sees student code."""
