"""One module per command, each defining a click command of its own name."""
