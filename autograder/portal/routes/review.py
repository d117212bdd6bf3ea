"""One student's code beside their report, and the decisions that an instructor makes about them."""

from fastapi import APIRouter, Response

from ...course.course import DEADLINE_FORMS, parse_deadline
from ...gradebook.attempts import StoredAttempt, counting_attempt, with_files
from ...gradebook.deciding import require_student
from ...gradebook.disclosure import first_viewing
from ...gradebook.grades import grade_of, result_under
from ...gradebook.history import decision_history, files_zip
from ...gradebook.results import read_result, result_head
from ...gradebook.waiting import enqueue
from ...intake.paths import shown
from ...intake.reading import read_attempt
from ...model.grade import Grade
from ...model.submission import Cell
from ...reports.student import student_report
from ..desk import Desk, desk_of
from ..errors import Refusal
from ..pages import download, embedded, page, redirect, student_path
from ..visits import Instructor, Visit

router = APIRouter(prefix="/class/{name}")


@router.get("/student")
def review(visit: Instructor, name: str, student: str, attempt: int = 0) -> Response:
    book, desk = visit.book, _desk(visit, name, student)
    standing, number = desk.standing, attempt or desk.counting_number
    receipt = desk.receipt(number) if number else None
    if receipt and not receipt.counts:
        result = read_result(book, receipt.attempt.id)
        grade = Grade.of(result) if result else None
    else:
        result = result_under(book, standing)
        grade = grade_of(result, standing) if result else None
    return page(
        visit,
        "review.html",
        rules=standing.rules,
        desk=desk,
        receipt=receipt,
        scores={one.id: result_head(book, one.id) for one in desk.attempts},
        grade=grade,
        report=embedded(student_report(grade)) if grade else "",
        cells=_code(visit, name, receipt.attempt) if receipt else [],
        seen=first_viewing(book, name, student),
        history=decision_history(book, standing.rules, student),
    )


@router.get("/submission")
def submission(visit: Instructor, name: str, student: str, attempt: int) -> Response:
    stored = _desk(visit, name, student).receipt(attempt).attempt
    return download(f"{name}-{student}-{attempt}.zip", files_zip(visit.book, stored))


@router.post("/extension")
def extend(visit: Instructor, name: str, student: str) -> Response:
    decider, typed = visit.decider(name, visit.form.required("reason")), visit.form.required("deadline")
    try:
        until = parse_deadline(typed, decider.rules.zone)
    except ValueError:
        raise Refusal(f"{shown(typed)} is not a date. Allowed: {DEADLINE_FORMS}.") from None
    decider.extend(student, until)
    return _decided(visit, name, student)


@router.post("/override")
def override(visit: Instructor, name: str, student: str) -> Response:
    form = visit.form
    decider = visit.decider(name, form.required("reason"))
    decider.override(student, form.number("score"), form.text("exercise"), form.text("comment"))
    return _decided(visit, name, student)


@router.post("/excusal")
def excuse(visit: Instructor, name: str, student: str) -> Response:
    visit.decider(name, visit.form.required("reason")).excuse(student)
    return _decided(visit, name, student)


@router.post("/count")
def count(visit: Instructor, name: str, student: str, attempt: int) -> Response:
    book = visit.book
    with book.transaction():
        visit.decider(name, "Chosen in the portal").count_attempt(student, attempt)
        # Its result may be from before the checks last changed.
        if chosen := counting_attempt(book, name, student):
            enqueue(book, chosen.id, "graded")
    visit.site.dispatcher.wake()
    return _decided(visit, name, student)


@router.post("/undo")
def undo(visit: Instructor, name: str, student: str, kind: str, item: str = "") -> Response:
    decision = _desk(visit, name, student).standing.decisions.get((kind, item))
    if decision is None:
        raise Refusal("That decision is no longer in force.", 404)
    visit.decider(name, "Undone in the portal").undo(student, decision.kind, item)
    return _decided(visit, name, student)


def _desk(visit: Visit, name: str, student: str) -> Desk:
    require_student(visit.book, visit.rules(name), student)
    return desk_of(visit, name, student)


def _decided(visit: Visit, name: str, student: str) -> Response:
    visit.site.changed(name)
    return redirect(student_path(name, student))


def _code(visit: Visit, name: str, attempt: StoredAttempt) -> list[Cell]:
    """As the judge was given it, and so without a notebook's saved outputs."""
    wanted = list(visit.course.assignment(name).exercises)
    read = read_attempt(with_files(visit.book, attempt), name, wanted, visit.course.settings.limits)
    modules = [Cell(source, f"module {module}") for module, source in read.modules.items()]
    return [cell for cell in [*read.cells, *modules] if cell.source.strip()]
