"""Interrupts student code that has used its CPU time, and notices which function never returned."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

TICK_SECONDS = 0.025
# A function that has timed out before gets this share of the time, so its callers do not each wait in full.
PATIENCE_WHEN_STUCK = 0.1


class TimeLimit(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Timer:
    def __init__(self, is_students: Callable[[str], bool]) -> None:
        self.is_students = is_students
        self.clock: Callable[[], float] = time.process_time
        self.running = False
        self.call = 0
        """The caller changes this for each call, which is cheaper than reading a clock."""
        self.start(0, 0)

    def start(self, seconds: float, call_seconds: float, stuck: Collection[str] = ()) -> None:
        """Sets the allowance. Only code run while `running` is true gets interrupted."""
        self.started = self.call_started = self.clock()
        self.seconds, self.call_seconds, self.stuck = seconds, call_seconds, stuck
        self.seen_call = -1
        self.first_seen: dict[FrameType, float] = {}
        self.expired = False
        self.culprit = ""

    def used(self) -> float:
        return self.clock() - self.started

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        if not self.running:
            return
        now = self.clock()
        if self.call != self.seen_call:
            self.seen_call, self.call_started = self.call, now
        stack = []
        while frame:
            if self.is_students(frame.f_code.co_filename):
                stack.append(frame)
            frame = frame.f_back
        if self.expired and stack:
            self._defeat_bare_except(stack)
        self.first_seen = {frame: self.first_seen.get(frame, now) for frame in stack}
        for frame, since in self.first_seen.items():
            name = frame.f_code.co_name
            patience = PATIENCE_WHEN_STUCK if name in self.stuck else 0.9
            if now - since > patience * self.call_seconds and not name.startswith("<"):
                self.culprit = self.culprit or name
                self.expired |= name in self.stuck
                break
        self.expired |= now - self.started > self.seconds or now - self.call_started > self.call_seconds
        if self.expired:
            raise TimeLimit

    def _defeat_bare_except(self, stack: list[FrameType]) -> None:
        """The last TimeLimit was swallowed, so raise the next from inside the handler that swallows it."""

        def raise_again(frame: FrameType, event: str, _: Any) -> Any:
            if event == "line" and self.running:
                raise TimeLimit
            return raise_again if self.running else None

        for frame in stack:
            frame.f_trace = raise_again
        sys.settrace(lambda *_: None if self.running else sys.settrace(None))

    def tick_on_cpu_time(self) -> None:
        """For the rest of this process's life."""
        signal.signal(signal.SIGPROF, self.tick)
        signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)

    @contextmanager
    def ticking_from_thread(self, clock: Callable[[], float]) -> Iterator[None]:
        """For a process that is not ours, on any system."""
        done = threading.Event()

        def nudge() -> None:
            while not done.wait(2 * TICK_SECONDS):
                _thread.interrupt_main(signal.SIGABRT)

        self.clock = clock
        before = signal.signal(signal.SIGABRT, self.tick)
        thread = threading.Thread(target=nudge, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
            signal.signal(signal.SIGABRT, before or signal.SIG_DFL)
