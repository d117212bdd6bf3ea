"""Draws an assignment's cases once, and keeps them with the reference's answers."""
