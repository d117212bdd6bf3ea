"""Moves entries from the queue to the grading processes, and their results into the gradebook."""

import logging
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path

from ..batch.jobs import Done, failed_job
from ..batch.running import job_for, keep_result
from ..gradebook.attempts import attempt_by_id
from ..gradebook.database import Gradebook
from ..gradebook.results import put_result
from ..gradebook.rules import Rules
from ..gradebook.waiting import Entry, dequeue, entries
from .courses import LiveCourse
from .lanes import Lane, Member
from .member import BEGUN, READY, Setup, Unable

_LOG = logging.getLogger(__name__)
_TICK_SECONDS = 0.25
_RETRY_SECONDS = 3
_TRIES = 2


class Dispatcher:
    """Public cases have a lane of their own, whose turns never depend on anything that happens in the graded one."""

    def __init__(self, course: LiveCourse, out: Path, size: int, confined: bool, graded: Callable[[str], None]) -> None:
        """`graded` is told the assignment of each graded result."""
        self._course, self._on_graded = course, graded
        self._public = Lane("public", Setup(out, public=True, confined=confined), size)
        self._graded = Lane("graded", Setup(out, public=False, confined=confined), size)
        self._bell, self._ringer = socket.socketpair()
        self._ringer.setblocking(False)
        self._deaths: Counter[int] = Counter()
        self._retry_at: dict[tuple[str, str], float] = {}
        self.problems: dict[tuple[str, str], str] = {}
        """By assignment and kind of case, for instructors alone."""

    def wake(self) -> None:
        with suppress(BlockingIOError):
            self._ringer.send(b"!")

    def run(self, gradebook: Callable[..., AbstractContextManager[Gradebook]], stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                # A power cut may undo a result, but then it also restores the result's entry in the queue.
                with gradebook(durable=False) as book:
                    while not stopping.is_set():
                        self._assign(book)
                        self._collect(book)
                        self.problems.pop(("", ""), None)
            except Exception as error:
                _LOG.exception("Grading stopped, and will be tried again. Nothing in the queue is lost.")
                self.problems["", ""] = f"Grading stopped, and will be tried again: {error}"
                stopping.wait(_RETRY_SECONDS)
            finally:
                for lane in (self._public, self._graded):
                    for member in list(lane.members):
                        lane.dismiss(member)

    def _assign(self, book: Gradebook) -> None:
        public = self._startable(book, self._public)
        checking = {entry.student for entry in public}
        for member in list(self._graded.members):
            # Otherwise a student's code could tell, from the machine's load, how its own graded run is going.
            if member.task and member.task[0].student in checking:
                self._graded.dismiss(member)
        left = self._fill(book, self._public, self._public.in_turn(public), self._public.room)
        # Graded cases get only the cores that public ones leave.
        room = self._public.room + self._graded.room - self._graded.size
        if room > 0 and all(self._public.is_slow(entry.student) for entry in left):
            self._fill(book, self._graded, self._graded.in_turn(self._startable(book, self._graded), checking), room)
        self._public.keep_one_spare()
        self._graded.keep_one_spare()

    def _startable(self, book: Gradebook, lane: Lane) -> list[Entry]:
        now, names = time.monotonic(), self._course.current().assignments
        working = {name for name in names if self._retry_at.get((name, lane.kind), now) <= now}
        return [entry for entry in entries(book, lane.kind) if entry.assignment in working]

    def _fill(self, book: Gradebook, lane: Lane, turns: list[Entry], room: int) -> list[Entry]:
        """Returns those for which there is no room."""
        course, left = self._course.current(), []
        for entry in turns:
            if room > 0 and (member := lane.member_for(entry)):
                room -= 1
                job = job_for(book, Rules.of(course, entry.assignment), attempt_by_id(book, entry.attempt), "")
                lane.give(member, entry, course, replace(job, wants_reports=False) if lane.setup.public else job)
            else:
                left.append(entry)
        return left

    def _collect(self, book: Gradebook) -> None:
        members = [(lane, member) for lane in (self._public, self._graded) for member in lane.members]
        speaking = wait([self._bell, *(member.pipe for _, member in members)], _TICK_SECONDS)
        if self._bell in speaking:
            self._bell.recv(4096)
        for lane, member in members:
            if member.pipe in speaking:
                self._hear(book, lane, member)

    def _hear(self, book: Gradebook, lane: Lane, member: Member) -> None:
        try:
            reply = member.pipe.recv()
        except (EOFError, OSError):
            self._mourn(book, lane, member)
            return
        if reply == READY:
            member.ready = True
        elif reply == BEGUN:
            member.begun = time.monotonic()
        else:
            self._finish(book, lane, member, reply)

    def _mourn(self, book: Gradebook, lane: Lane, member: Member) -> None:
        lane.dismiss(member)
        if not member.ready:
            raise ChildProcessError("A grading process ended as it started.")
        if member.task is None:
            return
        entry, job = member.task
        self._deaths[entry.id] += 1
        if member.begun is None:
            self._finish(book, lane, member, Unable("Its process ended. The portal's log may say why."))
        elif self._deaths[entry.id] >= _TRIES:
            problem = "The grading process died twice, perhaps for lack of memory."
            self._finish(book, lane, member, failed_job(job, problem))

    def _finish(self, book: Gradebook, lane: Lane, member: Member, outcome: Done | Unable) -> None:
        assert member.task
        entry, job = member.task
        lane.release(member)
        key = entry.assignment, lane.kind
        if isinstance(outcome, Unable):
            self._retry_at[key] = time.monotonic() + _RETRY_SECONDS
            self.problems[key] = f"`{entry.assignment}` cannot be graded, so its uploads are waiting. {outcome.reason}"
            return
        self.problems.pop(key, None)
        with book.transaction():
            dequeue(book, entry)
            if lane.setup.public:
                put_result(book, entry.attempt, "public", outcome.packed)
            else:
                keep_result(book, job.standing.rules, outcome)
        if not lane.setup.public:
            self._on_graded(entry.assignment)
