"""The recorded suite: every case and its expected answer, as plain data."""
