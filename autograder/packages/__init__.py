"""Packages that grade an assignment inside another system: Otter or Gradescope."""
