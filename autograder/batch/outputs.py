"""Keeps the files under --out in step with the gradebook: reports, grades.csv, the class page and the mark sheet."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import msgspec

from ..gradebook.attempts import counting_attempts
from ..gradebook.database import Gradebook
from ..gradebook.deciding import Decider
from ..gradebook.decisions import students_with_decisions
from ..gradebook.grades import Standing, result_under, standing_of
from ..gradebook.lines import Line, label
from ..gradebook.marksheet import Reading, mark_sheet, read_marks
from ..gradebook.publishing import attempts_with_proposals
from ..gradebook.results import result_head
from ..gradebook.roster import attendance, work_is_under
from ..gradebook.rules import Rules
from ..gradebook.tables import grades_table
from ..reports.overview import Row, class_page
from .files import report_paths, report_stem, write_file
from .rendering import Digest, Rendered, render, stamp_of

MARK_SHEET = "marks.csv"
_DIGESTS = msgspec.json.Decoder(Digest)


@dataclass
class ClassState:
    lines: list[Line] = field(default_factory=list)
    """One per student, those who are missing included."""
    rows: list[Row] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def write_outputs(book: Gradebook, rules: Rules) -> ClassState:
    """Renders only the reports that are out of date, so it is cheap to call after any change."""
    others_wrote = book.value("PRAGMA data_version")
    state = refresh_reports(book, rules)
    folder = book.folder / rules.name
    with book.transaction():
        if book.value("PRAGMA data_version") != others_wrote:
            state = refresh_reports(book, rules)
        write_file(book, folder / "grades.csv", grades_table(state.lines))
        missing = [label(line.student, line.name) for line in state.lines if line.status == "missing"]
        page = class_page(rules.title, state.rows, link=_report_link, missing=missing, notices=state.notices)
        write_file(book, folder / "index.html", page.encode())
    _refresh_mark_sheet(book, rules, state)
    return state


def refresh_reports(book: Gradebook, rules: Rules) -> ClassState:
    state, present = ClassState(), attendance(book, rules.name)
    students = {attempt.student for attempt in counting_attempts(book, rules.name)}
    decided = [one for one in students_with_decisions(book, rules.name) if not work_is_under(book, rules.name, one)]
    missing = set(present.missing)
    students |= {*decided, *missing}
    for student in sorted(students, key=lambda student: (student.casefold(), student)):
        standing = standing_of(book, rules, student)
        if digest := refresh_report(book, standing):
            state.lines.append(digest.line)
            state.rows.append(digest.row)
        elif standing.attempt:
            state.lines.append(Line(student, standing.name, "waiting"))
        elif student in missing:
            state.lines.append(Line(student, standing.name, "missing"))
    _remove_other_reports(book, rules.name, {row.student for row in state.rows})
    state.notices = [*present.notices, *_notices(book, rules, state.lines)]
    return state


def refresh_report(book: Gradebook, standing: Standing) -> Digest | None:
    """None for a student who has no grade to report."""
    assignment, student = standing.rules.name, standing.student
    head = result_head(book, standing.attempt.id) if standing.attempt else None
    checksum = head.checksum if head else ""
    query = "SELECT digest FROM reports WHERE assignment = ? AND student = ? AND stamp = ? AND files = ?"
    digest = book.value(query, assignment, student, stamp_of(checksum, standing), _files(book, assignment, student))
    if digest is None:
        result = result_under(book, standing)
        if result is None:
            return None
        rendered = render(result, checksum, standing)
        store_reports(book, assignment, student, rendered)
        digest = rendered.digest
    return _DIGESTS.decode(digest)


def store_reports(book: Gradebook, assignment: str, student: str, rendered: Rendered) -> None:
    with book.transaction():
        for path, content in zip(report_paths(book, assignment, student), (rendered.html, rendered.json), strict=True):
            write_file(book, path, content)
        values = (assignment, student, rendered.stamp, _files(book, assignment, student), rendered.digest)
        book.run("INSERT OR REPLACE INTO reports VALUES (?, ?, ?, ?, ?)", *values)


def read_mark_sheet(decider: Decider, path: Path) -> Reading:
    content = path.read_bytes()
    reading = read_marks(decider, path)
    _release_mark_sheet(decider.book, decider.rules.name, content)
    return reading


def _release_mark_sheet(book: Gradebook, assignment: str, content: bytes) -> None:
    """Notes that a sheet holds nothing which the gradebook lacks, and so may be written over."""
    book.run("INSERT OR IGNORE INTO sheets VALUES (?, ?)", assignment, hashlib.sha256(content).hexdigest())


def _refresh_mark_sheet(book: Gradebook, rules: Rules, state: ClassState) -> None:
    path = book.folder / rules.name / MARK_SHEET
    students = [line.student for line in state.lines if line.has_written]
    if _has_unread_marks(book, rules.name, path):
        state.notices.append(
            f"{path} has changes that are not in the gradebook, so it was left as it is. "
            f"Read them in with `autograder marks {rules.name}`."
        )
    elif students or path.exists():
        sheet = mark_sheet(book, rules, students)
        _release_mark_sheet(book, rules.name, sheet)
        write_file(book, path, sheet)


def _has_unread_marks(book: Gradebook, assignment: str, path: Path) -> bool:
    query = "SELECT 1 FROM sheets WHERE assignment = ? AND checksum = ?"
    return path.exists() and not book.value(query, assignment, hashlib.sha256(path.read_bytes()).hexdigest())


def _files(book: Gradebook, assignment: str, student: str) -> str:
    """Changes when a report is deleted, edited or cut short by a power cut."""
    try:
        stats = [path.stat() for path in report_paths(book, assignment, student)]
    except FileNotFoundError:
        return ""
    return " ".join(f"{stat.st_size}:{stat.st_mtime_ns}" for stat in stats)


def _remove_other_reports(book: Gradebook, assignment: str, students: set[str]) -> None:
    for (student,) in book.run("SELECT student FROM reports WHERE assignment = ?", assignment).fetchall():
        if student not in students:
            for path in report_paths(book, assignment, student):
                path.unlink(missing_ok=True)
            book.run("DELETE FROM reports WHERE assignment = ? AND student = ?", assignment, student)


def _notices(book: Gradebook, rules: Rules, lines: list[Line]) -> list[str]:
    notices = []
    graded = [line for line in lines if line.status not in ("missing", "waiting", "excused")]
    if rules.due and (untimed := sum(line.submitted_at is None for line in graded)):
        notices.append(
            f"No submission time is known for {untimed} of {len(graded)}, so no late penalty applies to them."
        )
    if waiting := sum(line.status == "waiting" for line in lines):
        notices.append(f"Not graded yet: {waiting}. Run `autograder regrade {rules.name}`.")
    query = """SELECT COUNT(DISTINCT fingerprint) FROM results JOIN counting USING (attempt)
        WHERE assignment = ? AND kind = 'graded'"""
    if proposed := len(attempts_with_proposals(book, rules.name)):
        notices.append(
            f"Published results with a replacement waiting: {proposed}. "
            f"Nothing changes until you run `autograder accept {rules.name}`."
        )
    elif book.value(query, rules.name) > 1:
        notices.append(f"These results do not all come from the same grader. Run `autograder regrade {rules.name}`.")
    return notices


def _report_link(student: str) -> str:
    return f"reports/{quote(report_stem(student), safe='')}.html"
