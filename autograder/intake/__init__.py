"""From files, folders and downloads to source text. Nothing here runs or parses a student's code."""
