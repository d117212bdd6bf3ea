"""What an assignment's author writes with, and how those files are run."""
