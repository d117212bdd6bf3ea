"""Views of a result: terminal text, the student's report and the class page."""
