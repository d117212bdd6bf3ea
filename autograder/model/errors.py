"""One family of errors, each with a message that names the cause and the remedy."""


class AutograderError(Exception):
    """Something that the user can put right. The command line prints it without a traceback."""


class CourseError(AutograderError):
    """A mistake in grading.yaml, or in an assignment's checks, lesson or solutions."""


class ConfinementError(AutograderError):
    """Student code cannot be confined on this machine."""
