"""A student's pages, and the same for `submit.py`. No address names a student, so none can ask for another's work."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response

from ...gradebook.disclosure import note_viewing
from ...gradebook.history import files_zip
from ...model.grade import Grade
from ...reports.student import student_report
from ...reports.text import result_text
from ..desk import Desk, Receipt, desk_of, hand_in
from ..forms import MOST_FILES
from ..pages import download, embedded, page, redirect, when
from ..visits import Student, StudentProgram, Visit

router = APIRouter()


@router.get("/assignments/{name}")
def assignment(visit: Student, name: str) -> Response:
    desk = desk_of(visit, name)
    grade = desk.published_grade()
    if grade:
        note_viewing(visit.book, name, desk.standing.student)
    number = desk.counting_number or len(desk.attempts)
    return _assignment_page(visit, desk, desk.receipt(number) if number else None, grade)


@router.post("/assignments/{name}/attempts")
def upload(visit: Student, name: str) -> Response:
    return redirect(f"/assignments/{name}/attempts/{hand_in(visit, name)}")


@router.get("/assignments/{name}/attempts/{number}")
def attempt(visit: Student, name: str, number: int) -> Response:
    desk = desk_of(visit, name)
    return _assignment_page(visit, desk, desk.receipt(number), None)


@router.get("/assignments/{name}/attempts/{number}/state")
def attempt_state(visit: Student, name: str, number: int) -> dict[str, str]:
    return {"state": "checking" if desk_of(visit, name).receipt(number).checking else "checked"}


@router.get("/assignments/{name}/attempts/{number}/files")
def attempt_files(visit: Student, name: str, number: int) -> Response:
    stored = desk_of(visit, name).receipt(number).attempt
    return download(f"{name}-attempt-{number}.zip", files_zip(visit.book, stored))


@router.get("/api/assignments/{name}")
def terms(visit: StudentProgram, name: str) -> dict[str, Any]:
    desk, account = desk_of(visit, name), visit.account
    return {
        "student": account.name or account.person,
        "megabytes": visit.course.settings.limits.file_mb,
        "files": MOST_FILES,
        "replaces_work_at_a_penalty": bool(
            desk.access.may_hand_in
            and desk.late_now
            and desk.late_now.percent
            and desk.counting_number
            and desk.receipt(desk.counting_number).late != desk.late_now
        ),
        "late_percent": desk.late_now.percent if desk.late_now else 0,
    }


@router.post("/api/assignments/{name}/attempts", status_code=201)
def upload_from_program(visit: StudentProgram, name: str) -> dict[str, Any]:
    return attempt_for_program(visit, name, hand_in(visit, name))


@router.get("/api/assignments/{name}/attempts/{number}")
def attempt_for_program(visit: StudentProgram, name: str, number: int) -> dict[str, Any]:
    desk = desk_of(visit, name)
    receipt = desk.receipt(number)
    result = desk.public_result(receipt)
    return {
        "attempt": number,
        "time": receipt.time and when(receipt.time, desk.standing.rules, seconds=True),
        "sha256": receipt.checksums,
        "counts": receipt.counts,
        "late_days": receipt.late.days if receipt.late else 0,
        "attempts_left": desk.attempts_left,
        "checking": receipt.checking,
        "report": result_text(result) if result else "",
    }


def _assignment_page(visit: Visit, desk: Desk, receipt: Receipt | None, grade: Grade | None) -> Response:
    rules, report = desk.standing.rules, ""
    if grade:
        report = student_report(grade, rules.feedback)
    elif receipt and (result := desk.public_result(receipt)):
        report = student_report(replace(Grade.of(result), name=visit.account.name))
    values = {"desk": desk, "rules": rules, "receipt": receipt, "graded": grade is not None}
    return page(visit, "assignment.html", report=embedded(report), **values)
