"""Why a handed-in file is refused."""

from ..model.errors import AutograderError


class UnreadableError(AutograderError):
    """A file that is empty, damaged, too large or of the wrong kind. The files beside it may still be graded."""


class LimitError(AutograderError):
    """An attempt that is past a limit as a whole."""
