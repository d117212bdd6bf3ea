"""Keeps each assignment's roster, and which person on it each student's work belongs to."""

from dataclasses import dataclass, field, replace

import msgspec

from ..lms.roster import Person, Roster, match_roster
from .attempts import counting_attempts
from .database import Gradebook


@dataclass
class Attendance:
    missing: list[str] = field(default_factory=list)
    """The ids of the people to whom no work is matched."""
    people: dict[str, list[Person]] = field(default_factory=dict)
    """By student id, and by their own id for people with no work of their own. Several share a group's result."""
    system: str = ""
    notices: list[str] = field(default_factory=list)


def store_roster(book: Gradebook, assignment: str, roster: Roster) -> None:
    """Only who is on it: a gradebook export also holds grades that are none of our business."""
    people = [replace(person, rows=[]) for person in roster.people]
    body = msgspec.json.encode(Roster(roster.system, replace(roster.table, rows=[]), people))
    book.run("INSERT OR REPLACE INTO rosters (assignment, body) VALUES (?, ?)", assignment, body)


def stored_roster(book: Gradebook, assignment: str) -> Roster | None:
    """The assignment's own, or else the one stored last."""
    query = "SELECT assignment, body FROM rosters ORDER BY assignment = ? DESC, id DESC LIMIT 1"
    row = book.run(query, assignment).fetchone()
    if row is None:
        return None
    roster = msgspec.json.decode(row[1], type=Roster)
    if roster.system == "moodle" and row[0] != assignment:
        # Moodle numbers its participants afresh for each assignment.
        return Roster("", roster.table, [replace(person, system_id="") for person in roster.people])
    return roster


def attendance(book: Gradebook, assignment: str) -> Attendance:
    """Also stores the matches, through which a decision about a missing person reaches the work they later hand in."""
    roster = stored_roster(book, assignment)
    if roster is None:
        return Attendance()
    attempts = counting_attempts(book, assignment)
    matching = match_roster(roster, [(attempt.student, attempt.name, attempt.origin) for attempt in attempts])
    owners = {person: student for student, people in matching.people.items() for person in people}
    matches = [
        (
            assignment,
            _id(person),
            person.name,
            owners.get(person),
            person in owners and len(matching.people[owners[person]]) > 1,
        )
        for person in roster.people
    ]
    if matches != book.run("SELECT * FROM matches WHERE assignment = ? ORDER BY rowid", assignment).fetchall():
        with book.transaction():
            book.run("DELETE FROM matches WHERE assignment = ?", assignment)
            book.connection.executemany("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", matches)
    with_work = {attempt.student for attempt in attempts}
    people = {_id(person): [person] for person in roster.people if _id(person) not in with_work} | matching.people
    # The last notice names the missing, who have lines of their own here.
    notices = matching.notices[:-1] if matching.missing else matching.notices
    return Attendance([_id(person) for person in matching.missing], people, roster.system, notices)


def roster_name(book: Gradebook, assignment: str, student: str) -> str:
    by_work = "SELECT name FROM matches WHERE assignment = ? AND student = ? AND NOT shared"
    by_id = "SELECT name FROM matches WHERE assignment = ? AND person = ?"
    return book.value(by_work, assignment, student) or book.value(by_id, assignment, student) or ""


def work_is_under(book: Gradebook, assignment: str, person: str) -> str | None:
    """The student id that this person's own work has, where it is not their id on the roster."""
    query = "SELECT student FROM matches WHERE assignment = ? AND person = ? AND student != person AND NOT shared"
    student: str | None = book.value(query, assignment, person)
    return student


def known_students(book: Gradebook, assignment: str) -> dict[str, str]:
    """Names by id, of everyone with work or on the roster."""
    listed = {student: people[0].name for student, people in attendance(book, assignment).people.items()}
    return listed | {
        one.student: one.name or listed.get(one.student, "") for one in counting_attempts(book, assignment)
    }


def _id(person: Person) -> str:
    return person.id or person.name
