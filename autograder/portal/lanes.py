"""The processes that grade one kind of case, and whose turn is next."""

import multiprocessing
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from ..batch.jobs import Job
from ..course.course import Course
from ..gradebook.waiting import Cases, Entry
from .member import Setup, work

SLOW_SECONDS = 1.0
_ROOM_FOR_SLOW_JOBS = 2


@dataclass(eq=False)
class Member:
    process: BaseProcess
    pipe: Connection
    ready: bool = False
    task: tuple[Entry, Job] | None = None
    begun: float | None = None
    assignments: set[str] = field(default_factory=set)

    @property
    def seconds(self) -> float:
        """On the submission itself. Starting a grader is not charged to the student."""
        return 0 if self.begun is None else time.monotonic() - self.begun


class Lane:
    """Runs `size` jobs at once. One that proves slow stops counting towards that, so that others pass it."""

    def __init__(self, kind: Cases, setup: Setup, size: int) -> None:
        self.kind, self.setup, self.size = kind, setup, size
        self.members: list[Member] = []
        self._slow: dict[str, float] = {}
        """Seconds spent on each student's unbroken run of slow jobs."""

    @property
    def students(self) -> set[str]:
        return {member.task[0].student for member in self.members if member.task}

    def in_turn(self, entries: Iterable[Entry], barred: Collection[str] = ()) -> list[Entry]:
        """One job at a time for each student: work that counts first, and those who have been slow last."""
        taken, chosen = self.students.union(barred), []
        for entry in sorted(entries, key=lambda entry: (not entry.counts, self._slow.get(entry.student, 0), entry.id)):
            if entry.student not in taken:
                taken.add(entry.student)
                chosen.append(entry)
        return chosen

    def is_slow(self, student: str) -> bool:
        return student in self._slow

    @property
    def room(self) -> int:
        return self.size - len(self.students) + self._slow_jobs

    @property
    def _slow_jobs(self) -> int:
        busy = [(member.seconds, member.task[0].student) for member in self.members if member.task]
        return sum(seconds > SLOW_SECONDS or self.is_slow(student) for seconds, student in busy)

    def member_for(self, entry: Entry) -> Member | None:
        """Those known to be slow never take the last processes."""
        if self.is_slow(entry.student) and self._slow_jobs >= self.size:
            return None
        idle = [member for member in self.members if member.ready and not member.task]
        return max(idle, key=lambda member: entry.assignment in member.assignments, default=None)

    def give(self, member: Member, entry: Entry, course: Course, job: Job) -> None:
        member.task = entry, job
        member.assignments.add(entry.assignment)
        # A process that has died is noticed when its reply is read.
        with suppress(ConnectionError):
            member.pipe.send((course, job))

    def release(self, member: Member) -> None:
        if member.task:
            student = member.task[0].student
            earlier = self._slow.pop(student, 0)
            if member.seconds > SLOW_SECONDS:
                self._slow[student] = earlier + member.seconds
        member.task = member.begun = None

    def keep_one_spare(self) -> None:
        if all(member.task for member in self.members) and len(self.members) < self.size + _ROOM_FOR_SLOW_JOBS:
            # A fork would copy the web process's threads, sockets and secrets.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=work, args=(self.setup, theirs), daemon=True)
            process.start()
            theirs.close()
            self.members.append(Member(process, ours))

    def dismiss(self, member: Member) -> None:
        """Its sandbox notices, and clears up after itself. Its entry stays in the queue."""
        self.members.remove(member)
        member.process.kill()
        member.process.join()
        member.pipe.close()
