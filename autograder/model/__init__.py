"""The plain data that every other part exchanges. Standard library only."""
