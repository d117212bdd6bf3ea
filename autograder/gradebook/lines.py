"""One student's line in a table of grades."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ..model.grade import Grade
from .grades import Standing

LineStatus = Literal["graded", "pending", "unreadable", "excused", "grader_fault", "waiting", "missing"]


@dataclass(frozen=True)
class Line:
    student: str
    name: str
    status: LineStatus
    score: float | None = None
    max_score: float | None = None
    submitted_at: datetime | None = None
    late_penalty: float = 0
    parts: dict[str, float | None] = field(default_factory=dict)
    """The score of each exercise and written question. None is a question that is not marked yet."""
    flags: list[str] = field(default_factory=list)
    has_written: bool = False


def label(student: str, name: str) -> str:
    return f"{name} ({student})" if name and name != student else student


def line_of(standing: Standing, grade: Grade) -> Line:
    parts: dict[str, float | None] = {}
    if grade.score is not None:
        parts = {exercise.name: exercise.score for exercise in grade.result.exercises}
        parts |= dict.fromkeys(grade.pending) | {name: mark.score for name, mark in grade.marks.items()}
    status = _status(standing, grade)
    return Line(
        standing.student,
        grade.name,
        status,
        grade.score,
        grade.max_score,
        grade.submitted_at,
        grade.late_penalty,
        parts,
        grade.flags,
        bool(grade.result.written),
    )


def _status(standing: Standing, grade: Grade) -> LineStatus:
    if grade.excused:
        return "excused"
    if grade.score is None:
        return "grader_fault"
    if standing.attempt and grade.result.status == "unreadable":
        return "unreadable"
    return "pending" if grade.pending else "graded"
