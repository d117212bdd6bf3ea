"""An assignment for otter-grader, with recorded values in place of the reference."""
