"""A course on disk: grading.yaml and the folders beside it."""
