"""What a running portal holds beside the gradebook, and the work that it does between requests."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ..batch.outputs import write_outputs
from ..course.course import Course
from ..gradebook.database import open_gradebook
from ..gradebook.rules import Rules
from ..gradebook.waiting import entries
from ..model.errors import AutograderError
from .courses import LiveCourse
from .dispatching import Dispatcher
from .handouts import Handouts
from .throttle import Throttle

_LOG = logging.getLogger(__name__)
_WRITE_SECONDS = 5
_RUSH = 2


class Site:
    def __init__(self, course: Course, out: Path, *, url: str = "", jobs: int = 1, confined: bool = True) -> None:
        self.course, self.out, self.url = LiveCourse(course), out, url
        self.handouts, self.throttle = Handouts(), Throttle()
        self.gradebook = partial(open_gradebook, out, turn=threading.Lock())
        self.dispatcher = Dispatcher(self.course, out, jobs, confined, self.changed)
        self._outdated: set[str] = set()
        self._stopping = threading.Event()

    @property
    def problems(self) -> list[str]:
        found = [self.course.problem, *self.dispatcher.problems.values(), *self.handouts.problems.values()]
        return list(dict.fromkeys(filter(None, found)))

    def changed(self, assignment: str) -> None:
        """The assignment's files under --out will shortly be brought up to date."""
        self._outdated.add(assignment)

    @contextmanager
    def running(self) -> Iterator[None]:
        with self.gradebook() as book:
            # The last run may have been killed before it wrote them.
            self._outdated |= {name for (name,) in book.run("SELECT DISTINCT assignment FROM counting")}
        threads = [
            threading.Thread(target=self.dispatcher.run, args=(self.gradebook, self._stopping), daemon=True),
            threading.Thread(target=self._keep_outputs, daemon=True),
            threading.Thread(target=self._prepare, daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self.dispatcher.wake()
            for thread in threads:
                while thread.is_alive():
                    self.handouts.stop()
                    thread.join(0.1)
            self._write_outputs()

    def _prepare(self) -> None:
        course = self.course.current()
        for name in course.assignments:
            if not self._stopping.is_set():
                self.handouts.get(course, name)

    def _keep_outputs(self) -> None:
        while not self._stopping.wait(_WRITE_SECONDS):
            self._write_outputs(unless_busy=True)

    def _write_outputs(self, *, unless_busy: bool = False) -> None:
        course = self.course.current()
        try:
            with self.gradebook(durable=False) as book:
                queued = Counter(entry.assignment for entry in entries(book, "graded") if entry.counts)
                for name in self._outdated & set(course.assignments):
                    # Writing a class's tables holds the lock that uploads need, so it waits for a rush to end.
                    if not (unless_busy and queued[name] > _RUSH):
                        self._outdated.discard(name)
                        write_outputs(book, Rules.of(course, name))
        except (AutograderError, OSError) as error:
            _LOG.error("The files under %s could not be brought up to date: %s", self.out, error)
