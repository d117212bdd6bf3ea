"""Turns one student's result into their two reports and their line in the class's tables."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ..gradebook.grades import Standing, grade_of
from ..gradebook.lines import Line, line_of
from ..model.grade import Grade
from ..model.result import Result, Reveal
from ..reports.overview import Row, summarise
from ..reports.reveal import revealed, shown_problem
from ..reports.student import student_report


@dataclass(frozen=True)
class Digest:
    """All that the class's tables and page need of a student, so that they never load every result."""

    line: Line
    row: Row


@dataclass(frozen=True)
class Rendered:
    stamp: str
    html: bytes
    json: bytes
    digest: bytes


def render(result: Result, result_checksum: str, standing: Standing) -> Rendered:
    grade, feedback = grade_of(result, standing), standing.rules.feedback
    return Rendered(
        stamp_of(result_checksum, standing),
        student_report(grade, feedback).encode(),
        msgspec.json.format(msgspec.json.encode(report_data(standing.student, grade, feedback)), indent=1) + b"\n",
        msgspec.json.encode(Digest(line_of(standing, grade), summarise(standing.student, grade))),
    )


def stamp_of(result_checksum: str, standing: Standing) -> str:
    """Changes whenever the reports might."""
    return hashlib.sha256(f"{_renderer_checksum()} {result_checksum} {standing!r}".encode()).hexdigest()


def report_data(student: str, grade: Grade, feedback: Reveal) -> dict[str, Any]:
    """May be given to the student, so it has no flags, and only as much as the feedback setting allows."""
    shown = revealed(grade.result, feedback)
    data: dict[str, Any] = msgspec.to_builtins(shown)
    if shown.status == "grader_fault":
        data["exercises"] = []
    for exercise in data["exercises"]:
        if exercise["name"] in grade.marks:
            exercise["score"] = grade.marks[exercise["name"]].score
    return data | {
        "student": student,
        "score": grade.score,
        "max_score": grade.max_score,
        "problem": shown_problem(shown),
        "automatic_score": None if shown.status == "grader_fault" else shown.score,
        "name": grade.name,
        "submitted_at": grade.submitted_at,
        "marks": grade.marks,
        "pending": grade.pending,
        "excused": grade.excused,
        "late_penalty": grade.late_penalty,
        "remarks": grade.remarks,
    }


@cache
def _renderer_checksum() -> str:
    package = Path(__file__).parent.parent
    checksum = hashlib.sha256(Path(__file__).read_bytes())
    for path in sorted([*(package / "reports").rglob("*.*"), *(package / "gradebook").glob("*.py")]):
        if "__pycache__" not in path.parts:
            checksum.update(path.read_bytes())
    return checksum.hexdigest()
