"""Writes the files that take grades and feedback back to the learning system. Doing so publishes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..gradebook.database import Gradebook, GradebookError
from ..gradebook.grades import Standing, grade_of, result_under, standing_of
from ..gradebook.lines import label
from ..gradebook.publishing import publish
from ..gradebook.roster import attendance
from ..gradebook.rules import Rules
from ..gradebook.tables import AssignmentLines, course_table
from ..lms.feedback import FEEDBACK_SYSTEMS, feedback_archive
from ..lms.upload import fill_gradebook
from ..model.grade import Grade
from ..reports.student import student_report
from ..reports.text import result_text
from ..reports.wording import points
from .files import write_file
from .outputs import ClassState, write_outputs


@dataclass(frozen=True)
class Export:
    system: str
    column: str
    filled: int
    upload: Path
    feedback: Path | None
    notices: list[str]
    state: ClassState


def export_grades(book: Gradebook, rules: Rules, lms_file: Path, *, by: str, column: str = "") -> Export:
    """Fills in a copy of the instructor's own gradebook export. Only final grades go into it."""
    state = write_outputs(book, rules)
    students = [row.student for row in state.rows]
    folder, feedback_path = book.folder / rules.name, None
    # Under the lock, so that no regrade slips in between reading the grades and publishing them.
    with book.transaction():
        roster_system = attendance(book, rules.name).system
        grades = (
            (standing.student, _name(standing), _origin(standing, roster_system), _without_detail(grade))
            for standing, grade in _grades(book, rules, students)
        )
        upload = fill_gradebook(lms_file, grades, rules.title, column)
        if not upload.filled:
            raise GradebookError("\n".join([f"There is no grade to put into {lms_file.name}.", *upload.notices[:10]]))
        publish(book, rules.name, reason=f"Exported for {upload.system}", by=by)
    notices = list(upload.notices)
    for outdated in ("upload.csv", "upload.xls", "feedback.zip"):
        (folder / outdated).unlink(missing_ok=True)
    upload_path = folder / f"upload{upload.suffix}"
    write_file(book, upload_path, upload.data)
    if upload.system in FEEDBACK_SYSTEMS:
        feedback = feedback_archive(upload.system, _reports(book, rules, upload.filled))
        notices += [f"No feedback file for {student}: {why}." for student, why in feedback.skipped.items()]
        if feedback.included:
            feedback_path = folder / "feedback.zip"
            write_file(book, feedback_path, feedback.data)
    return Export(upload.system, upload.column, len(upload.filled), upload_path, feedback_path, notices, state)


def write_course_table(book: Gradebook, assignments: list[Rules]) -> Path:
    """Leaves out the assignments for which nothing has been handed in yet."""
    begun = [rules for rules in assignments if book.value("SELECT 1 FROM counting WHERE assignment = ?", rules.name)]
    columns = [AssignmentLines(one, write_outputs(book, one).lines, attendance(book, one.name)) for one in begun]
    path = book.folder / "course.csv"
    write_file(book, path, course_table(columns))
    return path


def _grades(book: Gradebook, rules: Rules, students: list[str]) -> Iterator[tuple[Standing, Grade]]:
    for student in students:
        standing = standing_of(book, rules, student)
        if result := result_under(book, standing):
            yield standing, grade_of(result, standing)


def _reports(
    book: Gradebook, rules: Rules, students: list[str]
) -> Iterator[tuple[str, str, Mapping[str, str], str, str]]:
    for standing, grade in _grades(book, rules, students):
        if standing.attempt:
            html = student_report(grade, rules.feedback)
            yield standing.student, standing.name, standing.attempt.origin, html, _text(standing, grade)


def _text(standing: Standing, grade: Grade) -> str:
    """The text report knows only the automatic score, so whatever changed that comes first."""
    automatic = result_text(grade.result, standing.rules.feedback)
    if grade.score is None or not (grade.marks or grade.remarks):
        return automatic
    marks = [f"{name}: {points(mark.score)}. {mark.comment}".strip() for name, mark in grade.marks.items()]
    final = (
        f"Final score for {label(standing.student, standing.name)}: {points(grade.score)} / {points(grade.max_score)}"
    )
    return "\n".join([final, *marks, *grade.remarks, "", "The automatic checks alone:", "", automatic])


def _name(standing: Standing) -> str:
    """As the download gave it, since a name from one roster is no evidence for a match in another."""
    return standing.attempt.name if standing.attempt else standing.name


def _origin(standing: Standing, roster_system: str) -> Mapping[str, str]:
    if standing.attempt:
        return standing.attempt.origin
    # Someone who handed in nothing goes by the roster's id, which in these two systems is the download's too.
    return {"system": roster_system} if roster_system in ("canvas", "moodle") else {}


def _without_detail(grade: Grade) -> Grade:
    """So that a large class's results are never all in memory."""
    return replace(grade, result=replace(grade.result, exercises=[], written=[], notes=[]))
