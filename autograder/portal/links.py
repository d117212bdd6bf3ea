"""Personal links, and the roster that they are issued from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..gradebook.accounts import accounts, issue_token
from ..gradebook.database import Gradebook, GradebookError
from ..gradebook.roster import store_roster, stored_roster
from ..lms.roster import Person, Roster
from ..lms.tables import write_table

FIRST_LINK_FILE = "instructor-link.txt"
_WHOLE_COURSE = ""


@dataclass(frozen=True)
class Link:
    person: str
    name: str
    email: str
    url: str


def link_url(address: str, token: str) -> str:
    """Browsers never send what follows the #, so the token reaches no proxy's log."""
    return f"{address}/sign-in#{token}"


def remember_address(book: Gradebook, address: str) -> None:
    book.run("INSERT OR REPLACE INTO portal VALUES (1, ?)", address)


def last_address(book: Gradebook) -> str | None:
    address: str | None = book.value("SELECT address FROM portal")
    return address


def store_course_roster(book: Gradebook, roster: Roster) -> None:
    if roster.system == "moodle":
        # Moodle numbers its participants afresh for each assignment, and a link must last the term.
        roster = Roster("", roster.table, [replace(person, system_id="") for person in roster.people])
    _by_id(roster)
    store_roster(book, _WHOLE_COURSE, roster)


def listed_people(book: Gradebook) -> dict[str, Person]:
    roster = stored_roster(book, _WHOLE_COURSE)
    return _by_id(roster) if roster else {}


def people_to_invite(book: Gradebook, *, unused_too: bool = False) -> list[str]:
    """Those who never had a link and, if asked, those who have not used theirs. A revoked link stays revoked."""
    known = accounts(book, "student")
    return [
        person
        for person in listed_people(book)
        if person not in known or (unused_too and known[person].has_token and not known[person].used_at)
    ]


def issue_links(book: Gradebook, address: str, students: Iterable[str]) -> list[Link]:
    people, links = listed_people(book), []
    with book.transaction():
        for student in dict.fromkeys(students):
            if student not in people:
                raise GradebookError(f"No one on the roster has the id `{student}`. Check it, or load a newer roster.")
            person = people[student]
            token = issue_token(book, "student", student, person.name)
            links.append(Link(student, person.name, person.email, link_url(address, token)))
    return links


def issue_instructor_link(book: Gradebook, address: str, name: str) -> Link:
    if not name.strip() or not name.isprintable():
        raise GradebookError("An instructor needs a name, under which their decisions are logged.")
    return Link(name, name, "", link_url(address, issue_token(book, "instructor", name, name)))


def links_table(links: Iterable[Link], *, bom: bool = False) -> bytes:
    rows = ([link.person, link.name, link.email, link.url] for link in links)
    return write_table([["id", "name", "email", "link"], *rows], bom=bom)


def _by_id(roster: Roster) -> dict[str, Person]:
    ids = [person.id or person.name for person in roster.people]
    if shared := [one for one, count in Counter(ids).items() if count > 1]:
        raise GradebookError(
            f"In {roster.table.name}, several people go by `{shared[0]}`, so they would share one link. "
            "Give each row an id or an e-mail address of its own."
        )
    return dict(zip(ids, roster.people, strict=True))
