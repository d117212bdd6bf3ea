"""The judge on a student's own machine: public cases, in the student's own process."""
