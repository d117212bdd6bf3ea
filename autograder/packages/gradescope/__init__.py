"""An assignment for Gradescope, graded there by the confined judge."""
