"""Finds an assignment's column, and its maximum, in a learning system's gradebook export."""

import re
from dataclasses import dataclass

from .exports import CANVAS_LEADING, MOODLE_GRADE, Roster, points_possible
from .tables import Row, TableError, heading, parse_number

_MOODLE_MAXIMUM = ("Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima")
_CANVAS = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)", re.DOTALL)
_BLACKBOARD = re.compile(r"(?P<title>.*?)(?: \[(?P<about>[^\[\]]*)\])? ?\| ?(?P<id>\d+)", re.DOTALL)
_BRIGHTSPACE = re.compile(r"(?P<title>.*) Points Grade(?: ?<(?P<about>[^<>]*)>)?", re.DOTALL | re.IGNORECASE)
_MAXIMUM = re.compile(r"(?:MaxPoints|Pts|Points|Marks)\s*:\s*(?:up to )?(\d+(?:[.,]\d+)?)", re.IGNORECASE)
_CANVAS_COMPUTED = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)")


@dataclass(frozen=True)
class GradeColumn:
    position: int
    title: str
    id: str = ""


def find_column(roster: Roster, titles: list[str], explicit: str) -> GradeColumn:
    """The one column that is called `explicit` (a title, a whole heading or an id), or else one of `titles`."""
    table = roster.table
    columns = _grade_columns(roster)
    if roster.system == "moodle":
        return columns[0]
    found = [each for each in columns if explicit and explicit in (table.header[each.position].strip(), each.id)]
    for title in [explicit] if explicit else titles:
        # "HW 1.1" is not "HW 11", so punctuation separates words here.
        found = found or [each for each in columns if _title_words(each.title) == _title_words(title)]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"`{table.header[each.position].strip()}`" for each in found or columns)
    if not choices:
        raise TableError(f"{table.name} has no column for grades. Create the assignment there, and export it again.")
    raise TableError(
        f"{table.name} has {len(found) or 'no'} columns called `{explicit or titles[0]}`. "
        f"Name the column to fill in, which is one of: {choices}."
    )


def maximum(roster: Roster, column: GradeColumn, row: Row) -> float | None:
    """None where the export does not say."""
    table = roster.table
    if roster.system == "moodle":
        position = table.find(_MOODLE_MAXIMUM)
        if position is None:
            raise TableError(
                f"{table.name} has no `Maximum grade` column, so the assignment may be graded on a scale. "
                "Set its grade type to Point in Moodle, and download the worksheet again."
            )
        return table.number(row, position)
    if roster.system == "canvas":
        points = points_possible(table)
        return table.number(points, column.position) if points else None
    stated = _MAXIMUM.findall(table.header[column.position].removeprefix(column.title))
    return parse_number(stated[-1]) if stated else None


def _title_words(title: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", title.casefold())


def _grade_columns(roster: Roster) -> list[GradeColumn]:
    table = roster.table
    if roster.system == "moodle":
        position = table.find(MOODLE_GRADE)
        return [] if position is None else [GradeColumn(position, table.header[position])]
    pattern = {"canvas": _CANVAS, "blackboard": _BLACKBOARD, "brightspace": _BRIGHTSPACE}[roster.system]
    leading = set(map(heading, CANVAS_LEADING))
    columns = []
    for position, text in enumerate(text.strip()[:500] for text in table.header):
        if found := pattern.fullmatch(text):
            columns.append(GradeColumn(position, found["title"], found.groupdict().get("id", "")))
        elif roster.system == "canvas" and heading(text) not in leading and not _CANVAS_COMPUTED.search(text):
            columns.append(GradeColumn(position, text))
    return columns
