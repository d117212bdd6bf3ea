"""The roster, and everyone's personal links."""

from base64 import b64encode

from fastapi import APIRouter, Response

from ...gradebook.accounts import Role, accounts, revoke_token
from ...lms.roster import read_roster
from ..errors import Refusal
from ..links import (
    Link,
    issue_instructor_link,
    issue_links,
    links_table,
    listed_people,
    people_to_invite,
    store_course_roster,
)
from ..pages import page, redirect
from ..visits import Instructor, Visit

router = APIRouter(prefix="/people")


@router.get("")
def people(visit: Instructor) -> Response:
    book = visit.book
    return page(
        visit,
        "people.html",
        listed=listed_people(book),
        students=accounts(book, "student"),
        instructors=accounts(book, "instructor"),
        uninvited=len(people_to_invite(book)),
    )


@router.post("/roster")
def upload_roster(visit: Instructor) -> Response:
    with visit.form.saved_file() as path:
        store_course_roster(visit.book, read_roster(path))
    return redirect("/people")


@router.post("/links")
def issue(visit: Instructor, student: str = "", unused: bool = False) -> Response:
    with visit.book.transaction():
        students = [student] if student else people_to_invite(visit.book, unused_too=unused)
        links = issue_links(visit.book, visit.address, students)
    return _links_page(visit, links)


@router.post("/instructors")
def add_instructor(visit: Instructor) -> Response:
    name = visit.form.required("name")
    _refuse_own(visit, "instructor", name)
    return _links_page(visit, [issue_instructor_link(visit.book, visit.address, name)])


@router.post("/revoke")
def revoke(visit: Instructor, role: Role, person: str) -> Response:
    _refuse_own(visit, role, person)
    revoke_token(visit.book, role, person)
    return redirect("/people")


def _refuse_own(visit: Visit, role: Role, person: str) -> None:
    if (role, person) == (visit.account.role, visit.account.person):
        raise Refusal("That would sign you out. To replace your own link, run `autograder links --instructor NAME`.")


def _links_page(visit: Visit, links: list[Link]) -> Response:
    # The file travels inside the page, since the portal keeps no token that it could send later.
    table = b64encode(links_table(links, bom=True)).decode()
    return page(visit, "links.html", links=links, table=table)
