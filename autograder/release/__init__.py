"""What students receive, all made from the reference, the lesson and the public suite."""
