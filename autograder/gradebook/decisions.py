"""The log of what people decided. Nothing in it is changed or deleted: a later entry supersedes an earlier one."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

from .database import Gradebook, now

DecisionKind = Literal["mark", "override", "extension", "excusal", "time", "attempt", "regrade", "publication"]
EVERYONE = ""
TOTAL = ""


@dataclass(frozen=True)
class Decision:
    student: str
    kind: DecisionKind
    item: str = ""
    """The question, exercise or attempt that it is about."""
    score: float | None = None
    moment: datetime | None = None
    comment: str = ""
    """For the student to read, unlike the reason."""
    basis: str = ""
    """Identifies the work that was judged, so that a change to it is noticed."""
    undone: bool = False
    reason: str = ""
    made_by: str = ""
    made_at: str = ""
    id: int = 0


_COLUMNS = ", ".join(field.name for field in fields(Decision))
# The roster's ids for a student, under which decisions were logged before any work arrived.
_OTHER_IDS = """SELECT person, shared FROM matches WHERE assignment = ? AND student = ?
    AND NOT EXISTS (SELECT 1 FROM counting
        WHERE counting.assignment = matches.assignment AND counting.student = person)"""


def log_decision(book: Gradebook, assignment: str, decision: Decision) -> None:
    book.run(
        "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        assignment,
        decision.student,
        decision.kind,
        decision.item,
        decision.score,
        decision.moment and decision.moment.isoformat(),
        decision.comment,
        decision.basis,
        decision.undone,
        decision.reason,
        decision.made_by,
        now(),
    )


def decision_log(book: Gradebook, assignment: str, student: str | None = None) -> list[Decision]:
    """Oldest first, for one student or for all."""
    query = f"SELECT {_COLUMNS} FROM decisions WHERE assignment = ?"
    if student is None:
        return [_decision(row) for row in book.run(f"{query} ORDER BY id", assignment)]
    rows = book.run(f"{query} AND student = ?", assignment, student).fetchall()
    for person, shared in book.run(_OTHER_IDS, assignment, student).fetchall():
        # A group gets its members' extensions. Their excusals and overrides stay their own.
        rows += book.run(f"{query} AND student = ? AND (kind = 'extension' OR NOT ?)", assignment, person, shared)
    return sorted(map(_decision, rows), key=lambda decision: decision.id)


def decisions_in_force(book: Gradebook, assignment: str, student: str) -> dict[tuple[str, str], Decision]:
    """By kind and item."""
    latest: dict[tuple[str, str], Decision] = {
        (decision.kind, decision.item): decision for decision in decision_log(book, assignment, student)
    }
    return {key: decision for key, decision in latest.items() if not decision.undone}


def students_with_decisions(book: Gradebook, assignment: str) -> list[str]:
    query = "SELECT DISTINCT student FROM decisions WHERE assignment = ? AND student != ?"
    return [student for (student,) in book.run(query, assignment, EVERYONE)]


def _decision(row: tuple[Any, ...]) -> Decision:
    student, kind, item, score, moment, comment, basis, undone, *rest = row
    moment = datetime.fromisoformat(moment) if moment else None
    return Decision(student, kind, item, score, moment, comment, basis, bool(undone), *rest)
