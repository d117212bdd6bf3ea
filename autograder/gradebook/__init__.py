"""Every attempt, result and decision of a course, and the grades that follow from them."""
