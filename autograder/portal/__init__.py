"""The web portal, where students hand in and instructors run the class."""
