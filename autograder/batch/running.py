"""Grades a class: stores what was handed in, grades what has no current result, and keeps each as it finishes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Protocol

from ..gradebook.attempts import StoredAttempt, add_attempt, counting_attempt, counting_attempts, storable, with_files
from ..gradebook.database import Gradebook
from ..gradebook.grades import standing_of
from ..gradebook.publishing import (
    Move,
    is_published,
    move_between,
    needs_grading,
    record_result,
    withdraw_outdated_proposal,
)
from ..gradebook.results import packed_result, result_head
from ..gradebook.rules import Rules
from ..model.submission import Attempt
from .grader import Grader
from .jobs import Done, Job
from .outputs import store_reports
from .pool import Pool


class Arrival(Protocol):
    """An attempt whose files are not read yet, such as an entry of a collection."""

    @property
    def student(self) -> str: ...

    def load(self) -> Attempt: ...


@dataclass
class Outcome:
    """What one run did."""

    students: list[str] = field(default_factory=list)
    """Whose work was given to this run."""
    graded: int = 0
    unchanged: int = 0
    faults: dict[str, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    """Scores that a changed grader has moved. Published ones wait in `publishing.proposed_moves` instead."""
    resubmitted: list[str] = field(default_factory=list)
    """Whose counting attempt this run replaced."""
    superseded: list[str] = field(default_factory=list)
    """For whom an attempt in the gradebook counts, and none of those given to this run."""


def grade_class(
    book: Gradebook,
    rules: Rules,
    grader: Grader,
    arrivals: Sequence[Arrival],
    pool: Pool,
    *,
    regrade_others: bool = True,
    progress: Callable[[int, int], None] = lambda finished, total: None,
) -> Outcome:
    """Arrivals come oldest first. Follow this with `outputs.write_outputs`, for the class's tables and page.

    With `regrade_others`, everyone else in the gradebook is brought up to date too, so that one suite grades all.
    """
    by_student: dict[str, list[Arrival]] = {}
    for arrival in arrivals:
        by_student.setdefault(storable(arrival.student), []).append(arrival)
    stored = counting_attempts(book, rules.name) if regrade_others else []
    others = [attempt for attempt in stored if attempt.student not in by_student]
    run = _Run(book, rules, grader.fingerprint, len(arrivals) + len(others), progress)
    with closing(pool.run(grader, run.jobs(by_student.values(), others))) as finished:
        for done in finished:
            run.keep(done)
    run.outcome.moves.sort(key=lambda move: move.student)
    return run.outcome


def keep_result(book: Gradebook, rules: Rules, done: Done) -> Move | None:
    """Stores a finished job's result and reports, and says how the student's score moved, if it did."""
    old = packed_result(book, done.attempt_id)
    if not record_result(book, rules.name, done.attempt_id, done.packed):
        return None
    if done.rendered:
        store_reports(book, rules.name, done.student, done.rendered)
    if old is None or old.head.checksum == done.packed.head.checksum:
        return None
    return move_between(old.unpack(), done.packed.unpack(), standing_of(book, rules, done.student))


def job_for(book: Gradebook, rules: Rules, attempt: StoredAttempt, fingerprint: str) -> Job:
    standing = standing_of(book, rules, attempt.student)
    counts = standing.attempt is not None and standing.attempt.id == attempt.id
    held_back = is_published(book, rules.name) and result_head(book, attempt.id) is not None
    return Job(attempt.id, with_files(book, attempt), fingerprint, standing, wants_reports=counts and not held_back)


@dataclass
class _Run:
    book: Gradebook
    rules: Rules
    fingerprint: str
    total: int
    progress: Callable[[int, int], None]
    finished: int = 0
    outcome: Outcome = field(default_factory=Outcome)

    def jobs(self, arrivals: Iterable[list[Arrival]], others: list[StoredAttempt]) -> Iterator[Job]:
        for own in arrivals:
            yield from self._jobs_of_student(own)
        for attempt in others:
            if self._is_outdated(attempt):
                yield job_for(self.book, self.rules, attempt, self.fingerprint)
            else:
                self._advance()

    def keep(self, done: Done) -> None:
        if move := keep_result(self.book, self.rules, done):
            self.outcome.moves.append(move)
        if done.packed.head.sound:
            self.outcome.graded += 1
        else:
            self.outcome.faults[done.student] = done.packed.unpack().problem
        self._advance()

    def _jobs_of_student(self, own: list[Arrival]) -> Iterator[Job]:
        before = counting_attempt(self.book, self.rules.name, storable(own[0].student))
        stored = [add_attempt(self.book, self.rules, arrival.load()) for arrival in own]
        handed_in = {attempt.id: attempt for attempt in stored}
        counting = counting_attempt(self.book, self.rules.name, stored[0].student)
        assert counting
        self.outcome.students.append(counting.student)
        if counting.id not in handed_in:
            self.outcome.superseded.append(counting.student)
        if before and before.id != counting.id:
            self.outcome.resubmitted.append(counting.student)
        attempts = handed_in | {counting.id: counting}
        self.total += len(attempts) - len(own)
        for attempt in attempts.values():
            if self._is_outdated(attempt) if attempt.id == counting.id else self._was_never_graded(attempt):
                yield job_for(self.book, self.rules, attempt, self.fingerprint)
            else:
                self.outcome.unchanged += 1
                self._advance()

    def _is_outdated(self, attempt: StoredAttempt) -> bool:
        withdraw_outdated_proposal(self.book, attempt.id, self.fingerprint)
        return needs_grading(self.book, attempt.id, self.fingerprint)

    def _was_never_graded(self, attempt: StoredAttempt) -> bool:
        head = result_head(self.book, attempt.id)
        return head is None or not head.sound

    def _advance(self) -> None:
        self.finished += 1
        self.progress(self.finished, self.total)
