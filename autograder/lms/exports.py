"""Reads a list of people: a learning system's gradebook export, or a plain table of ids, names and e-mail."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .tables import Row, Table, TableError, find_table, heading

# Moodle writes its headings in the teacher's language: English, German, French and Spanish here.
MOODLE_ID = ("Identifier", "ID", "Identifiant", "Identificador")
MOODLE_GRADE = ("Grade", "Bewertung", "Note", "Calificación")
MOODLE_MODIFIED = (
    "Last modified (grade)",
    "Zuletzt geändert (Bewertung)",
    "Dernière modification (note)",
    "Última modificación (calificación)",
)
CANVAS_LEADING = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)
FULL_NAME = ("Full name", "Name", "Student name", "Vollständiger Name", "Nom complet", "Nombre completo")
FIRST_NAME = ("First name", "Given name", "Forename", "First")
LAST_NAME = ("Last name", "Surname", "Family name", "Last")
EMAIL = ("Email", "Email address", "Mail", "E-Mail-Adresse", "Adresse de courriel", "Dirección de correo")
_GROUP = ("Group", "Group name", "Team", "Gruppe", "Groupe", "Grupo")
_USERNAME = ("Username", "SIS Login ID", "Login", "Login ID", "NetID", "User")
_OTHER_IDS = ("ID", "Student ID", "SID", "SIS User ID", "OrgDefinedId", "ID number", "Student number", "User ID")
_CANVAS_ID = ("Canvas ID", "Canvas user ID")
_TEST_STUDENT = ("studenttest", "teststudent")


@dataclass(eq=False)
class Person:
    name: str
    system_id: str
    """Canvas's user id or Moodle's participant id, in those systems' own files."""
    username: str
    email: str
    other_ids: tuple[str, ...]
    group: str
    rows: list[Row] = field(default_factory=list, repr=False)
    """Several, for someone who is listed once in each of their sections."""

    @property
    def id(self) -> str:
        return next(filter(None, (self.system_id, self.username, *self.other_ids, self.email)), "")

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


@dataclass
class Roster:
    system: str
    """canvas, moodle, blackboard or brightspace. Empty for a plain table."""
    table: Table
    people: list[Person]


def read_roster(path: Path) -> Roster:
    known = {heading(name) for name in (*FULL_NAME, *LAST_NAME, *EMAIL, *_USERNAME, *_OTHER_IDS, *MOODLE_MODIFIED)}
    known |= {"student", *map(heading, _CANVAS_ID)}
    table = find_table(path, lambda headings: bool(headings & known), "a heading such as `id`, `name` or `email`")
    system = _system(table)
    people: dict[object, Person] = {}
    for row in table.rows:
        person = _person(table, row, system)
        # Everyone in a system's export has an id, and its row of maximums or someone's totals have none.
        if heading(person.id if system else str(person)) and not (system and heading(person.name) in _TEST_STUDENT):
            # Two rows with only a name may be two people.
            key = (person.name, person.id, person.email, person.other_ids) if person.id else row.line
            people.setdefault(key, person).rows.append(row)
    if not people:
        raise TableError(f"{table.name} lists no one under its header. Export it again, with the students in it.")
    return Roster(system, table, list(people.values()))


def _system(table: Table) -> str:
    headings = [heading(text) for text in table.header]
    if "endoflineindicator" in headings or "orgdefinedid" in headings:
        return "brightspace"
    if all(table.find(column) is not None for column in (MOODLE_MODIFIED, MOODLE_ID, MOODLE_GRADE)):
        return "moodle"
    if "username" in headings and any(re.search(r"\|\s*\d+\s*$", text) for text in table.header):
        return "blackboard"
    leads_as_canvas = {"id", "section"} <= set(headings) and not {"student", "lastname"}.isdisjoint(headings)
    # A plain roster can have those columns too, with ids that are not Canvas's.
    marked = "sisloginid" in headings or any(re.search(r"\(\d+\)\s*$", text) for text in table.header)
    return "canvas" if leads_as_canvas and (marked or points_possible(table)) else ""


def points_possible(table: Table) -> Row | None:
    """Canvas's row of maximums."""
    return next((row for row in table.rows[:3] if "pointspossible" in map(heading, row.cells)), None)


def _person(table: Table, row: Row, system: str) -> Person:
    def text(column: str | tuple[str, ...]) -> str:
        value = table.text(row, column)
        value = value.removeprefix("#") if system == "brightspace" else value
        # pandas saves a column of ids with a gap in it as 4821.0.
        return re.sub(r"^(\d+)\.0$", r"\1", value)

    parts = f"{text(FIRST_NAME)} {text(LAST_NAME)}".strip()
    name = text(FULL_NAME) if table.find(FULL_NAME) is not None and not text(LAST_NAME) else parts
    if table.find(FIRST_NAME) is None and text(FULL_NAME) and text(LAST_NAME):
        name = f"{text(FULL_NAME)} {text(LAST_NAME)}"
    other_ids = [text(column) for column in _OTHER_IDS if not (column == "ID" and system in ("canvas", "moodle"))]
    # `Student` holds a name beside an id, and is the id where there is no other.
    if not name and (system or any(table.find(column) is not None for column in (*_OTHER_IDS, *_USERNAME))):
        name = text("Student")
    else:
        other_ids.append(text("Student"))
    system_id = text("ID") if system == "canvas" else text(_CANVAS_ID)
    if system == "moodle":
        system_id = digits[0] if (digits := re.search(r"\d{1,18}$", text(MOODLE_ID))) else ""
    return Person(name, system_id, text(_USERNAME), text(EMAIL), tuple(filter(None, other_ids)), text(_GROUP))
