"""What the batch, the portal and a cluster need from anything that grades."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from ..model.result import Result
from ..model.submission import Attempt

GradeOne = Callable[[Attempt], Result]


class Grader(Protocol):
    """Picklable, and cheap to hold until it is started."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever a stored result might no longer be the one that this grader gives."""

    def start(self) -> AbstractContextManager[GradeOne]:
        """Proves confinement, or raises ConfinementError. Each process or thread starts its own.

        The function that it yields does not raise: a fault of the grader's own comes back as a Result that says so.
        """
