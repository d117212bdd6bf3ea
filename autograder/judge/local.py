"""Workers inside this very process, for code that is the user's own: a self-check, or an author's mistakes."""

import random
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np

from ..wire.frames import parse_head
from ..wire.requests import Worker
from ..worker.session import Session


class LocalWorker:
    def __init__(self, given: dict[str, Any] | None, clock: Callable[[], float]) -> None:
        self.session, self.clock = Session(given=given), clock
        self.chance = random.getstate(), np.random.get_state()

    def ask(self, request: Any, cpu_seconds: float) -> tuple[dict[str, Any], bytes]:
        # Python runs signal handlers in the main thread alone.
        interruptible = threading.current_thread() is threading.main_thread()
        with self.session.timer.ticking_from_thread(self.clock) if interruptible else nullcontext():
            head, body = self.session.handle(request)
        return parse_head(head), body

    def tell(self, request: Any) -> None:
        raise TypeError("A local worker has no reference to stand in for anything.")

    def close(self) -> None:
        """The session seeds the random generators, which here are the user's."""
        random.setstate(self.chance[0])
        np.random.set_state(self.chance[1])


class LocalWorkers:
    def __init__(self, given: dict[str, Any] | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        """`given` is a namespace that already holds the functions, in place of a submission's source.

        Wall time is the default, since a loop in a given function may really sleep.
        """
        self.given, self.clock = given, clock

    def start(self, sources: Sequence[str], peer: Worker | None = None) -> LocalWorker:
        return LocalWorker(self.given, self.clock)
