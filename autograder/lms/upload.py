"""Fills one assignment's grades into the instructor's own gradebook export."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from ..model.grade import Grade
from .columns import GradeColumn, find_column, maximum
from .exports import (
    CANVAS_LEADING,
    EMAIL,
    FIRST_NAME,
    FULL_NAME,
    LAST_NAME,
    MOODLE_GRADE,
    MOODLE_ID,
    MOODLE_MODIFIED,
    Roster,
    read_roster,
)
from .roster import Matching, match_roster
from .tables import Row, TableError, encode_rows, format_number, guard, heading, parse_number

# The systems match these letter for letter, so they are put back if a person has changed their case.
_EXACT_HEADINGS = {
    "canvas": CANVAS_LEADING,
    "moodle": (*MOODLE_ID, *MOODLE_GRADE, *MOODLE_MODIFIED, "Feedback comments"),
    "blackboard": ("Last Name", "First Name", "Username"),
    "brightspace": ("OrgDefinedId", "Username", "End-of-Line Indicator"),
}
_WRITTEN_BY_STUDENTS = {heading(name) for name in ("Student", "Online text", *FULL_NAME, *FIRST_NAME, *LAST_NAME)}


@dataclass
class Upload:
    system: str
    column: str
    matching: Matching
    data: bytes = b""
    suffix: str = ".csv"
    """What the file's name must end in. Blackboard takes tab-separated text as .xls."""
    filled: list[str] = field(default_factory=list)
    """The ids of the students whose grade was written."""
    untouched: dict[str, str] = field(default_factory=dict)
    """By student id, why a matched student's cell was left as it was."""
    notices: list[str] = field(default_factory=list)
    """For the instructor: scaling, replaced grades, cells left alone, and the matching's own notices."""


def fill_gradebook(
    export: Path, students: Iterable[tuple[str, str, Mapping[str, str], Grade]], title: str, column: str = ""
) -> Upload:
    """`students` are (id, name, origin, grade). The column is found by `title`, unless `column` names it."""
    roster = read_roster(export)
    if not roster.system:
        raise TableError(
            f"{export.name} is not a gradebook export of Canvas, Blackboard or Brightspace, or a Moodle grading "
            "worksheet. Download one, with the assignment's column in it."
        )
    students = list(students)
    grades = {id: grade for id, _, _, grade in students}
    target = find_column(roster, [title, *{grade.result.assignment for grade in grades.values()}], column)
    matching = match_roster(roster, [student[:3] for student in students])
    upload = Upload(roster.system, roster.table.header[target.position], matching)
    for student, people in matching.people.items():
        for person in people:
            for row in person.rows:
                if reason := _why_untouched(roster, target, row, grades[student]):
                    upload.untouched[student] = reason
                    upload.notices.append(f"{person} was left as they were: {reason}.")
                else:
                    upload.notices += _fill(roster, target, row, grades[student], str(person))
                    upload.filled.append(student)
    upload.filled = list(dict.fromkeys(upload.filled))
    upload.notices = list(dict.fromkeys(upload.notices)) + matching.notices
    upload.data, upload.suffix = _encode(roster)
    return upload


def _why_untouched(roster: Roster, column: GradeColumn, row: Row, grade: Grade) -> str:
    present = roster.table.text(row, column.position).upper()
    if grade.pending and not grade.excused:
        return f"no mark yet for {', '.join(grade.pending)}"
    if grade.score is None:
        return "excused" if grade.excused else "there is no score"
    if roster.system == "canvas" and present in ("EX", "N/A"):
        return "excused in Canvas" if present == "EX" else "not assigned in Canvas, or still anonymous"
    if roster.system == "moodle" and roster.table.text(row, "Grade can be changed").casefold() == "no":
        return "the grade is locked in Moodle"
    if roster.system == "moodle" and grade.score > grade.max_score:
        return "Moodle skips a grade above the maximum"
    return ""


def _fill(roster: Roster, column: GradeColumn, row: Row, grade: Grade, person: str) -> list[str]:
    assert grade.score is not None
    notices = []
    score, most, ours = grade.score, maximum(roster, column, row), format_number(grade.max_score)
    if not most:
        notices.append(f"The column has no maximum, so the scores are as they were given, out of {ours}.")
    elif grade.max_score and format_number(most) != ours:
        score = score / grade.max_score * most
        notices.append(f"Scores out of {ours} were scaled to the column's maximum of {format_number(most)}.")
    # Two places are what the systems keep, and three could be read as thousands.
    rounded = float(Decimal(f"{score:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP))
    text = format_number(min(rounded, most) if most and grade.score <= grade.max_score else rounded)
    present = parse_number(row.cells[column.position])
    if present is not None and present != float(text):
        notices.append(f"{person} had {format_number(present)}, which {text} replaces.")
    row.cells[column.position] = text
    return notices


def _column_order(system: str, header: list[str]) -> list[int]:
    """Canvas reads its leading columns by position. Brightspace wants no names, and its indicator last."""
    positions = range(len(header))
    if system == "canvas":
        places = {name: place for place, name in enumerate(CANVAS_LEADING)}
        return sorted(positions, key=lambda position: places.get(header[position], len(places)))
    if system == "brightspace":
        unwanted = set(map(heading, (*FIRST_NAME, *LAST_NAME, *EMAIL)))
        kept = [position for position in positions if heading(header[position]) not in unwanted]
        return sorted(kept, key=lambda position: header[position] == "End-of-Line Indicator")
    return list(positions)


def _encode(roster: Roster) -> tuple[bytes, str]:
    """In a form that the system imports, however the file was saved since its export."""
    table = roster.table
    exact = {heading(name): name for name in _EXACT_HEADINGS[roster.system]}
    header = [exact.get(heading(text), text) for text in table.header]
    guarded = {position for position, text in enumerate(header) if heading(text) in _WRITTEN_BY_STUDENTS}
    rows = [header]
    for row in table.rows:
        rows.append([guard(cell) if position in guarded else cell for position, cell in enumerate(row.cells)])
    if roster.system == "brightspace" and "End-of-Line Indicator" not in header:
        rows = [[*header, "End-of-Line Indicator"], *([*cells, "#"] for cells in rows[1:])]
    order = _column_order(roster.system, rows[0])
    rows = [[cells[position] for position in order] for cells in rows]
    if roster.system == "blackboard" and table.separator == "\t":
        return encode_rows(rows, "\t", table.encoding, quote_all=True), ".xls"
    separator = ";" if (roster.system, table.separator) == ("canvas", ";") else ","
    encoding = "utf-8-sig" if table.encoding == "utf-8-sig" else "utf-8"
    return encode_rows(rows, separator, encoding, quote_all=roster.system == "blackboard"), ".csv"
