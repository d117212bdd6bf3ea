"""An instructor's view of the course and of one assignment, and what is done to a whole class."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from fastapi import APIRouter, Response

from ...batch.exporting import export_grades, write_course_table
from ...batch.outputs import refresh_reports, write_outputs
from ...gradebook.accounts import accounts
from ...gradebook.attempts import counting_attempts
from ...gradebook.disclosure import access_of, published_at
from ...gradebook.grades import standing_of
from ...gradebook.lines import label
from ...gradebook.publishing import (
    accept_proposals,
    attempts_with_proposals,
    proposed_moves,
    publish,
    withdraw_publication,
)
from ...gradebook.rules import Rules
from ...gradebook.waiting import enqueue, entries
from ...reports.overview import class_page
from ..errors import Refusal
from ..links import listed_people
from ..pages import download, embedded, page, redirect, student_path
from ..visits import Instructor, Visit

router = APIRouter(prefix="/class")
_FILES = ("grades.csv", "upload.csv", "upload.xls", "feedback.zip")
# The page says these in its own way, with a button in place of a command.
_SAID_BY_THE_PAGE = ("Not graded yet", "Published results with a replacement")


@dataclass(frozen=True)
class Progress:
    rules: Rules
    handed_in: int
    queued: int
    published: datetime | None


@router.get("")
def course(visit: Instructor) -> Response:
    return page(
        visit,
        "course.html",
        assignments=[_progress(visit, name) for name in visit.course.assignments],
        listed=len(listed_people(visit.book)),
        invited=len(accounts(visit.book, "student")),
    )


@router.get("/course.csv")
def course_table(visit: Instructor) -> Response:
    path = write_course_table(visit.book, [visit.rules(name) for name in visit.course.assignments])
    return download(path.name, path.read_bytes())


@router.get("/{name}")
def overview(visit: Instructor, name: str) -> Response:
    progress, version = _progress(visit, name), state(visit, name)["state"]
    present = refresh_reports(visit.book, progress.rules)
    missing = [line for line in present.lines if line.status == "missing"]
    report = class_page(
        progress.rules.title,
        present.rows,
        link=partial(student_path, name),
        missing=[label(line.student, line.name) for line in missing],
        notices=[notice for notice in present.notices if not notice.startswith(_SAID_BY_THE_PAGE)],
    )
    return page(
        visit,
        "class.html",
        rules=progress.rules,
        progress=progress,
        version=version,
        missing=missing,
        waiting=[line for line in present.lines if line.status == "waiting"],
        report=embedded(report) if present.rows else "",
    )


@router.get("/{name}/state")
def state(visit: Instructor, name: str) -> dict[str, str]:
    """Changes whenever the class page would."""
    query = """SELECT (SELECT MAX(id) FROM attempts WHERE assignment = :1),
        (SELECT MAX(id) FROM decisions WHERE assignment = :1), (SELECT MAX(id) FROM rosters),
        (SELECT COUNT(*) || ' ' || TOTAL(score) FROM results JOIN counting USING (attempt) WHERE assignment = :1)"""
    row = visit.book.connection.execute(query, {"1": name}).fetchone()
    return {"state": f"{row} {_progress(visit, name).queued}"}


@router.get("/{name}/grades")
def grades(visit: Instructor, name: str) -> Response:
    book, version, progress = visit.book, state(visit, name)["state"], _progress(visit, name)
    rules, now = progress.rules, visit.form.arrived
    lines = refresh_reports(book, rules).lines
    standings = [standing_of(book, rules, line.student) for line in lines]
    access = [(one, access_of(one, progress.published or now, now)) for one in standings]
    return page(
        visit,
        "grades.html",
        rules=rules,
        progress=progress,
        version=version,
        statuses=[line.status for line in lines],
        still_open=[standing for standing, allowed in access if allowed.may_hand_in],
        held_back=[standing for standing, allowed in access if not (allowed.may_hand_in or allowed.may_see_grade)],
        proposals=len(attempts_with_proposals(book, name)),
        moves=proposed_moves(book, rules),
    )


@router.post("/{name}/publish")
def publish_grades(visit: Instructor, name: str) -> Response:
    decide = withdraw_publication if visit.form.text("undo") else publish
    decide(visit.book, visit.rules(name).name, reason="In the portal", by=visit.account.person)
    return redirect(f"/class/{name}/grades")


@router.post("/{name}/regrade")
def regrade(visit: Instructor, name: str) -> Response:
    with visit.book.transaction():
        for attempt in counting_attempts(visit.book, visit.rules(name).name):
            enqueue(visit.book, attempt.id, "graded")
    visit.site.dispatcher.wake()
    return redirect(f"/class/{name}/grades")


@router.post("/{name}/accept")
def accept(visit: Instructor, name: str) -> Response:
    accept_proposals(visit.book, visit.rules(name), reason="Accepted a regrade", by=visit.account.person)
    visit.site.changed(name)
    return redirect(f"/class/{name}/grades")


@router.post("/{name}/export")
def export(visit: Instructor, name: str) -> Response:
    rules = visit.rules(name)
    with visit.form.saved_file() as path:
        done = export_grades(visit.book, rules, path, by=visit.account.person, column=visit.form.text("column"))
    return page(visit, "export.html", rules=rules, export=done)


@router.get("/{name}/files/{file}")
def output_file(visit: Instructor, name: str, file: str) -> Response:
    rules = visit.rules(name)
    if file == "grades.csv":
        write_outputs(visit.book, rules)
    if file not in _FILES or not (path := visit.book.folder / name / file).is_file():
        raise Refusal("There is no such file. Export the grades first.", 404)
    return download(f"{name}-{file}", path.read_bytes())


def _progress(visit: Visit, name: str) -> Progress:
    book, rules = visit.book, visit.rules(name)
    handed_in = book.value("SELECT COUNT(*) FROM counting WHERE assignment = ?", name)
    queued = sum(entry.assignment == name and entry.counts for entry in entries(book, "graded"))
    return Progress(rules, handed_in, queued, published_at(book, name))
