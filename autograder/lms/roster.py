"""Matches the students who handed in to the people on a roster. A match is exact and unique, or it is not made."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .exports import Person, Roster, read_roster
from .tables import heading

__all__ = ["Matching", "Person", "Roster", "Student", "match_roster", "read_roster"]


class Student(NamedTuple):
    id: str
    name: str
    origin: Mapping[str, str]


@dataclass
class Matching:
    people: dict[str, list[Person]] = field(default_factory=dict)
    """By student id. Several where a group shares one result."""
    missing: list[Person] = field(default_factory=list)
    """On the roster, with no submission matched to them."""
    unmatched: dict[str, str] = field(default_factory=dict)
    """By student id, why the submission matched no one."""
    notices: list[str] = field(default_factory=list)
    """All that the instructor should know of the above, as sentences."""


def match_roster(roster: Roster, students: Iterable[tuple[str, str, Mapping[str, str]]]) -> Matching:
    """`students` are (id, name, origin). Of a student's several attempts, the last one given is used."""
    index = _Index(roster)
    matching = Matching()
    latest = {student[0]: Student(*student) for student in students}
    own: dict[Person, list[str]] = defaultdict(list)
    shared: dict[Person, list[str]] = defaultdict(list)
    for student in latest.values():
        if members := index.group(student):
            for member in members:
                shared[member].append(student.id)
        elif len(found := index.individual(student)) == 1:
            own[found[0]].append(student.id)
            if index.may_be_group(student, found[0]):
                matching.notices.append(
                    f"`{student.name}` was matched by id to {found[0]} alone. If it is a group, "
                    "add a `Group` column with that name for each member."
                )
        elif found:
            matching.unmatched[student.id] = f"it fits {len(found)} people: {', '.join(map(str, found[:5]))}"
        else:
            matching.unmatched[student.id] = index.why_not(student)

    contested = {}
    for person in roster.people:
        claims = own.get(person) or shared.get(person, [])
        if len(claims) == 1:
            matching.people.setdefault(claims[0], []).append(person)
        else:
            matching.missing.append(person)
            contested.update(dict.fromkeys(claims, f"{len(claims)} submissions fit {person}"))
    for student in latest.values():
        if student.id not in matching.people:
            reason = contested.get(student.id, "each member of the group has a submission of their own")
            reason = matching.unmatched.setdefault(student.id, reason)
            label = f"`{student.id}` ({student.name})" if student.name else f"`{student.id}`"
            matching.notices.append(f"{label} matched no one in {roster.table.name}: {reason}.")
        elif len(members := matching.people[student.id]) > 1:
            matching.notices.append(
                f"{', '.join(map(str, members))} share the result of `{student.name or student.id}`."
            )
    if matching.missing:
        matching.notices.append(f"No submission is matched to {'; '.join(map(str, matching.missing))}.")
    return matching


def _words(name: str) -> list[str]:
    """As the systems write names into file names: Moodle drops the apostrophe of O'Dell."""
    return re.findall(r"[^\W_]+", re.sub(r"['’`]", "", unicodedata.normalize("NFKC", name).casefold()))


def _unordered(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _orders(name: str) -> list[str]:
    """The name run together, as Canvas writes it, starting from each word in turn."""
    words = _words(name)[:8]
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


class _Index:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._system_ids = self._by(lambda person: [person.system_id])
        self._ids = self._by(lambda person: [person.username, person.email, *person.other_ids])
        self._usernames = self._by(lambda person: [person.username])
        self._mailboxes = self._by(lambda person: [person.email.partition("@")[0]])
        self._names = self._by(lambda person: [_unordered(person.name)])
        self._joined_names = self._by(lambda person: _orders(person.name))
        self._names_with_ids = self._by(
            lambda person: [_unordered(f"{person.name} {id}") for id in (person.username, *person.other_ids) if id]
        )
        self._groups = self._by(lambda person: [heading(person.group)])
        self._unpadded = self._by(lambda person: [id.lstrip("0") for id in person.other_ids])

    def _by(self, keys: Callable[[Person], list[str]]) -> Callable[[str], list[Person]]:
        index = defaultdict(list)
        for person in self._roster.people:
            for key in {key.casefold() for key in keys(person) if key}:
                index[key].append(person)
        return lambda key: index.get(key.casefold(), [])

    def group(self, student: Student) -> list[Person]:
        system = student.origin.get("system", "")
        if system == "canvas":
            members = self._groups(heading(student.name))
            # Canvas names one member, who must be in the group if the roster has Canvas's ids at all.
            named = self._system_ids(_id(student))
            return members if not named or named[0] in members else []
        if system == "moodle":
            return self._groups(heading(student.name))
        # An id of 7 is not a claim on everyone in group 7.
        if system or _id(student).isdigit() or self.individual(student):
            return []
        return self._groups(heading(_id(student)))

    def individual(self, student: Student) -> list[Person]:
        system, id = student.origin.get("system", ""), _id(student)
        if system == "canvas":
            return self._canvas(student)
        if system == "moodle":
            return self._moodle(student)
        if system == "brightspace":
            return self._brightspace(student)
        if system == "gradescope":
            found = self._ids(student.origin.get("sid", "")) + self._ids(student.origin.get("email", ""))
        elif system == "blackboard":
            found = self._usernames(id) or self._ids(id) or self._mailboxes(id)
        else:
            found = self._ids(id) + (self._system_ids(id) if self._roster.system != "moodle" else [])
            found = found or self._mailboxes(id) + self._names(_unordered(id))
        # Ids that differ in letter case alone are told apart by it.
        exact = [person for person in found if id in (person.username, *person.other_ids)]
        return list(dict.fromkeys(exact if exact and system != "gradescope" else found))

    def _canvas(self, student: Student) -> list[Person]:
        if "anonymous" in student.origin:
            return []
        if self._roster.system == "canvas":
            # What was read as group `quill_12` may be user 12, whose file's name begins with a number.
            named = self._joined_names(heading(student.name.rpartition("_")[0]))
            other = [person for person in self._system_ids(student.origin.get("other_id", "")) if person in named]
            return other or self._system_ids(_id(student))
        if self._roster.system != "moodle" and (found := self._system_ids(_id(student))):
            return found
        # A plain roster's ids may be the registrar's, where the same number is someone else.
        named = self._joined_names(heading(student.name))
        return [person for person in self._ids(_id(student)) if person in named or not person.name] or named

    def _moodle(self, student: Student) -> list[Person]:
        if self._roster.system != "moodle":
            return self._names(_unordered(student.name)) or self._names_with_ids(_unordered(student.name))
        # A group's id, or another assignment's, can be the same number. Sites add to the name, and anonymity hides it.
        words = set(_words(student.name))
        found = self._system_ids(student.origin.get("participant", _id(student)))
        return [person for person in found if words.issuperset(_words(person.name))]

    def _brightspace(self, student: Student) -> list[Person]:
        name = _unordered(student.name)
        if found := self._names_with_ids(name) or self._names(name):
            return found
        # The export may have no names. Some sites put the username before the name, or the id after it.
        parts = student.name.split()
        ends = self._ids(parts[0]) + self._ids(parts[-1]) if len(parts) > 2 else []
        exact = {parts[0], parts[-1]} if parts else set()
        return [p for p in dict.fromkeys(ends) if not p.name and exact & {p.username, *p.other_ids}]

    def may_be_group(self, student: Student, person: Person) -> bool:
        is_canvas = student.origin.get("system") == "canvas"
        return is_canvas and bool(person.name) and person not in self._joined_names(heading(student.name))

    def why_not(self, student: Student) -> str:
        system, id = student.origin.get("system", ""), _id(student)
        if "anonymous" in student.origin:
            return "the download is anonymous, so download it again once the names are shown"
        if system == "moodle" == self._roster.system:
            return "no row has both its participant id and its name, so check that the worksheet is this assignment's"
        if system in ("moodle", "brightspace"):
            return f"{system} downloads are matched by name, and no one has this one"
        if id.isdigit() and (near := self._unpadded(id.lstrip("0"))):
            return f"{near[0]} differs in leading zeros, which spreadsheets drop unless the column is text"
        return "no one has this id"


def _id(student: Student) -> str:
    return student.origin.get("id", student.id)
