"""Rosters in, and grades and feedback back out to a learning system."""
