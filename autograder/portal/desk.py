"""All that a student can learn of one assignment, or do to it. `published_grade` alone reads a graded result."""

from dataclasses import dataclass
from datetime import datetime

from ..gradebook.attempts import StoredAttempt, add_attempt, attempts_of, checksums_of, stored_checksums
from ..gradebook.database import Gradebook
from ..gradebook.disclosure import Access, access_of, published_at
from ..gradebook.grades import Standing, grade_of, result_under, standing_of
from ..gradebook.lateness import Lateness, lateness
from ..gradebook.results import read_result, result_head
from ..gradebook.roster import work_is_under
from ..gradebook.waiting import enqueue, is_queued
from ..intake.paths import shown
from ..model.grade import Grade
from ..model.result import Result
from ..model.submission import Attempt
from .errors import Refusal
from .visits import Visit


@dataclass(frozen=True)
class Receipt:
    number: int
    attempt: StoredAttempt
    time: datetime | None
    checksums: dict[str, str]
    counts: bool
    late: Lateness | None
    checking: bool
    public_score: float | None
    unreadable: bool


@dataclass(frozen=True)
class Desk:
    book: Gradebook
    standing: Standing
    access: Access
    attempts: list[StoredAttempt]
    attempts_left: int
    late_now: Lateness | None

    def receipt(self, number: int) -> Receipt:
        if not 1 <= number <= len(self.attempts):
            raise Refusal("There is no such attempt.", 404)
        attempt = self.attempts[number - 1]
        # In this order, a result that arrives meanwhile is never missed.
        checking, head = is_queued(self.book, attempt.id, "public"), result_head(self.book, attempt.id, "public")
        time = self.standing.time_of(attempt)
        return Receipt(
            number,
            attempt,
            time,
            stored_checksums(self.book, attempt.id),
            attempt == self.standing.attempt,
            _lateness(self.standing, time),
            checking,
            head.score if head and head.sound else None,
            head is not None and head.status == "unreadable",
        )

    @property
    def receipts(self) -> list[Receipt]:
        """The newest first."""
        return [self.receipt(number) for number in range(len(self.attempts), 0, -1)]

    @property
    def counting_number(self) -> int:
        return self.attempts.index(self.standing.attempt) + 1 if self.standing.attempt in self.attempts else 0

    def public_result(self, receipt: Receipt) -> Result | None:
        return read_result(self.book, receipt.attempt.id, "public")

    def published_grade(self) -> Grade | None:
        result = result_under(self.book, self.standing) if self.access.may_see_grade else None
        return grade_of(result, self.standing) if result else None


def desk_of(visit: Visit, name: str, student: str = "") -> Desk:
    """The visitor's own, unless an instructor names the student."""
    book, rules, person, moment = visit.book, visit.rules(name), visit.account.person, visit.form.arrived
    standing = standing_of(book, rules, student or work_is_under(book, name, person) or person)
    attempts = attempts_of(book, name, standing.student)
    left = max(visit.course.settings.portal.attempts - len(attempts), 0)
    access = access_of(standing, published_at(book, name), moment)
    return Desk(book, standing, access, attempts, left, _lateness(standing, moment))


def hand_in(visit: Visit, name: str) -> int:
    """Returns the attempt's number once it is on disk, with its place in the queue."""
    book, files = visit.book, visit.form.files
    if not files:
        raise Refusal("No file was sent. Choose your notebook, script or zip.")
    if not any(files.values()):
        raise Refusal(f"{shown(next(iter(files)))} is empty, so nothing was stored. Save your work, and try again.")
    checksums = checksums_of(files)
    with book.transaction():
        desk = desk_of(visit, name)
        standing = desk.standing
        # A double click, or a retry after a lost reply, must neither use an attempt nor make the work late.
        if standing.attempt and stored_checksums(book, standing.attempt.id) == checksums:
            return desk.counting_number
        if not desk.access.may_hand_in:
            raise Refusal("Handing in is closed, since the grades are published. Ask about an extension.", 409)
        if not desk.attempts_left:
            most = visit.course.settings.portal.attempts
            raise Refusal(f"You have used all {most} attempts, so this was not stored. Ask your instructor.", 429)
        attempt = Attempt(standing.student, files, visit.account.name, visit.form.arrived, _origin(standing))
        stored = add_attempt(book, standing.rules, attempt)
        enqueue(book, stored.id, "public")
        enqueue(book, stored.id, "graded")
    visit.site.dispatcher.wake()
    return len(desk.attempts) + 1


def _origin(standing: Standing) -> dict[str, str]:
    """Work first collected from a learning system keeps the ids by which its grade finds the way back."""
    earlier = standing.attempt.origin if standing.attempt else {}
    return {key: value for key, value in earlier.items() if key != "late"}


def _lateness(standing: Standing, moment: datetime | None) -> Lateness | None:
    return lateness(standing.rules, moment, standing.deadline) if moment and standing.deadline else None
