"""The tables of grades: one per assignment, and one for the whole course."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..lms.tables import write_table
from .lines import Line
from .roster import Attendance
from .rules import Rules

_LEADING = ("student", "name", "score", "max_score", "status", "submitted_at", "late_penalty")
_UNSETTLED = ("pending", "waiting", "grader_fault")
Cell = str | float | None


@dataclass(frozen=True)
class AssignmentLines:
    rules: Rules
    lines: Sequence[Line]
    attendance: Attendance


@dataclass
class _CourseRow:
    id: str
    name: str
    lines: dict[str, Line] = field(default_factory=dict)


def grades_table(lines: Sequence[Line]) -> bytes:
    parts = list(dict.fromkeys(name for line in lines for name in line.parts))
    # An exercise may well be called `score`.
    headings = [f"{name} (exercise)" if name in (*_LEADING, "flags") else name for name in parts]
    return write_table([[*_LEADING, *headings, "flags"], *(_cells(line, parts) for line in lines)])


def course_table(assignments: Sequence[AssignmentLines]) -> bytes:
    """A row per person, with a group's result on each member's. Only ids join rows, never names."""
    rows: dict[tuple[bool, str], _CourseRow] = {}
    for assignment in assignments:
        people, system = assignment.attendance.people, assignment.attendance.system
        # A decision about one member of a group comes last, and so stands over the group's result.
        for line in sorted(assignment.lines, key=lambda line: len(people.get(line.student, ())) == 1):
            members = [
                # Moodle's own ids last for one assignment only.
                (
                    True,
                    (system == "moodle" and replace(person, system_id="").id) or person.id or person.name,
                    person.name,
                )
                for person in people.get(line.student, ())
            ]
            for listed, identity, name in members or [(False, line.student, line.name)]:
                rows.setdefault((listed, identity), _CourseRow(identity, name)).lines[assignment.rules.name] = line
    header = ["student", "name", *(assignment.rules.name for assignment in assignments), "total", "max_total"]
    ordered = sorted(rows.values(), key=lambda row: (row.id.casefold(), row.id))
    return write_table([header, *(_course_cells(row, assignments) for row in ordered)])


def _cells(line: Line, parts: list[str]) -> list[Cell]:
    when = line.submitted_at.isoformat(timespec="seconds") if line.submitted_at else None
    scores = ["pending" if line.parts.get(name, 0) is None else line.parts.get(name) for name in parts]
    most, penalty = (None, None) if line.score is None else (line.max_score, line.late_penalty)
    return [line.student, line.name, line.score, most, line.status, when, penalty, *scores, " ".join(line.flags)]


def _course_cells(row: _CourseRow, assignments: Sequence[AssignmentLines]) -> list[Cell]:
    cells: list[Cell] = []
    total = most = 0.0
    for assignment in assignments:
        line = row.lines.get(assignment.rules.name, Line(row.id, row.name, "missing"))
        cells.append(line.status if line.score is None or line.status in _UNSETTLED else line.score)
        if line.status != "excused":
            total += line.score or 0
            most += max(assignment.rules.max_score, line.max_score or 0)
    return [row.id, row.name, *cells, None if any(cell in _UNSETTLED for cell in cells) else total, most]
