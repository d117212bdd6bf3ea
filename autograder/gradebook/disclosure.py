"""When a student may hand in, and when they may see graded cases. Never both at once."""

from dataclasses import dataclass
from datetime import datetime

from .database import Gradebook, now
from .decisions import EVERYONE, decisions_in_force
from .grades import Standing
from .lateness import lateness


@dataclass(frozen=True)
class Access:
    may_hand_in: bool
    may_see_grade: bool


def published_at(book: Gradebook, assignment: str) -> datetime | None:
    """The latest publication, unless it was withdrawn."""
    decision = decisions_in_force(book, assignment, EVERYONE).get(("publication", ""))
    return datetime.fromisoformat(decision.made_at) if decision else None


def access_of(standing: Standing, published: datetime | None, moment: datetime) -> Access:
    deadline = standing.deadline
    if published is None or (deadline and lateness(standing.rules, moment, deadline) is None):
        return Access(may_hand_in=True, may_see_grade=False)
    # Publishing covers the work that was there at the time, and no later attempt.
    return Access(may_hand_in=False, may_see_grade=standing.attempt is None or standing.attempt.stored_at <= published)


def note_viewing(book: Gradebook, assignment: str, student: str) -> None:
    if first_viewing(book, assignment, student) is None:
        book.run("INSERT OR IGNORE INTO viewings VALUES (?, ?, ?)", assignment, student, now())


def first_viewing(book: Gradebook, assignment: str, student: str) -> datetime | None:
    """When the student first opened a graded report, which whoever grants an extension should know."""
    moment = book.value("SELECT seen_at FROM viewings WHERE assignment = ? AND student = ?", assignment, student)
    return datetime.fromisoformat(moment) if moment else None
