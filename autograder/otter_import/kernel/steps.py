"""A step is a top-level statement or a test case. One that never ends, or ends Python, costs only itself."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...worker.timer import TimeLimit, Timer

# Once this many steps have been stopped, the rest get less time, so that one notebook cannot hold up its class.
_FULL_WAITS = 3
_HURRIED_SHARE = 0.1
_sleep = time.sleep


class Steps:
    def __init__(self, announce: Callable[[str], None], is_students: Callable[[str], bool]) -> None:
        self.announce = announce
        self.timer = Timer(is_students)
        self.timer.clock = lambda: time.process_time() + self.slept
        self.seconds = self.slept = 0.0
        self.skipped: list[str] = []
        """Steps that were stopped in an earlier worker."""
        self.stopped: list[str] = []
        """Steps that ran out of time in this one."""
        self.stuck: set[str] = set()
        self.current = ""

    def begin(self, seconds: float, skipped: list[str]) -> None:
        self.seconds, self.skipped = seconds, skipped
        time.sleep = self.sleep  # type: ignore[assignment]
        self.timer.tick_on_cpu_time()

    def sleep(self, seconds: float) -> None:
        """Really waits, since a test may time it, but draws on the step's allowance."""
        if self.timer.running and threading.current_thread() is threading.main_thread():
            self.slept += max(0, seconds)
            if self.timer.used() > self.timer.seconds:
                self.timer.expired = True
                raise TimeLimit
        _sleep(seconds)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Swallows the TimeLimit of its own body. A step within another has an allowance of its own."""
        timer, outer = self.timer, self.current
        timer.running = False
        left = 0 if timer.expired else timer.seconds - timer.used()
        hurried = len(self.stopped) + len(self.skipped) >= _FULL_WAITS
        self._enter(name, self.seconds * (_HURRIED_SHARE if hurried else 1))
        try:
            try:
                yield
            finally:
                timer.running = False
        except TimeLimit:
            timer.running, timer.expired = False, True
        finally:
            if timer.expired:
                self.stopped.append(name)
                self.stuck.add(timer.culprit)
            self.current = outer
            if outer:
                self._enter(outer, left)

    @contextmanager
    def part_of_current(self) -> Iterator[None]:
        """For a body that may swallow the current step's TimeLimit, as doctest does."""
        yield
        if self.timer.expired:
            raise TimeLimit

    def _enter(self, name: str, seconds: float) -> None:
        self.current = name
        self.announce(name)
        self.timer.start(seconds, seconds, self.stuck)
        self.timer.running = True
