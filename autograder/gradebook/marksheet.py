"""The sheet of written answers that a person fills in, and reading it back."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..lms.tables import Row, Table, TableError, heading, read_table, write_table
from ..model.result import WrittenAnswer
from .attempts import counting_attempts
from .database import Gradebook, GradebookError
from .deciding import Decider, require_student
from .decisions import Decision, decision_log
from .grades import Standing, answer_basis, result_under, standing_of
from .rules import Rules

_HEADER = ("student", "name", "question", "answer", "score", "max_score", "comment", "note", "ref")
_SCORE, _COMMENT = ("score", "mark", "points"), ("comment", "comments")
_REF = re.compile(r"r(?P<student>[0-9a-f]{12})-(?P<basis>[0-9a-f]{12})-(?P<decision>\d{1,18})")
_LONGEST_ANSWER = 20_000  # A spreadsheet's cell holds little more.
_ERRORS_SHOWN = 10


@dataclass
class Reading:
    recorded: int = 0
    replaced: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    """Rows that nobody edited, whose mark has changed since the sheet was written."""


def mark_sheet(book: Gradebook, rules: Rules, students: Sequence[str]) -> bytes:
    by_question: dict[str, list[list[str | float | None]]] = {}
    for student in students:
        standing = standing_of(book, rules, student)
        for answer in _answers(book, standing):
            by_question.setdefault(answer.name, []).append(_sheet_row(standing, answer))
    return write_table([_HEADER, *(row for rows in by_question.values() for row in rows)], bom=True)


def read_marks(decider: Decider, path: Path) -> Reading:
    """Records every mark in the sheet or, if any row is wrong, none."""
    table = read_table(path, ["student", "question", _SCORE])
    errors = []
    with decider.book.transaction():
        students = [attempt.student for attempt in counting_attempts(decider.book, decider.rules.name)]
        reader = _Reader(decider, table, {_student_ref(decider.rules, student): student for student in students})
        for row in table.rows:
            try:
                reader.read(row)
            except TableError as error:
                errors.append(str(error))
            except GradebookError as error:
                errors.append(f"{table.where(row)}: {error}")
        if errors:
            more = [f"and {len(errors) - _ERRORS_SHOWN} more"] if len(errors) > _ERRORS_SHOWN else []
            raise TableError("\n".join(["No marks were recorded.", *errors[:_ERRORS_SHOWN], *more]))
    return reader.reading


@dataclass
class _Reader:
    decider: Decider
    table: Table
    students: dict[str, str]
    """By their part of a row's `ref`."""
    reading: Reading = field(default_factory=Reading)
    seen: dict[tuple[str, str], Row] = field(default_factory=dict)

    def read(self, row: Row) -> None:
        book, rules = self.decider.book, self.decider.rules
        score, comment = self.table.number(row, _SCORE), self.table.text(row, _COMMENT)
        if score is None and not comment:
            return
        ref = _REF.fullmatch(self.table.text(row, "ref").lower())
        standing = standing_of(book, rules, self._student(row, ref))
        answer = self._answer(row, standing)
        current = standing.decisions.get(("mark", answer.name))
        if current and self.table.find(_COMMENT) is None:
            comment = current.comment
        log = decision_log(book, rules.name, standing.student)
        exported = next((decision for decision in log if ref and decision.id == int(ref["decision"])), None)
        if score is None:
            if not any(decision and decision.comment == comment for decision in (current, exported)):
                raise GradebookError("there is a comment but no score. Give a score, or remove the comment.")
            return
        self._refuse_repeat(row, standing.student, answer.name)
        basis = ref["basis"] if ref else answer_basis(answer)
        what = f"{standing.student}, `{answer.name}`"
        if _says(current, score, comment, basis):
            return
        if _says(exported, score, comment, basis):
            self.reading.outdated.append(what)
            return
        self.decider.mark(standing.student, answer.name, score, comment, basis=basis)
        self.reading.recorded += 1
        if current and current.score != score:
            self.reading.replaced.append(f"{what}: {current.score:g} → {score:g}")

    def _student(self, row: Row, ref: re.Match[str] | None) -> str:
        typed = self.table.text(row, "student")
        if not self.table.text(row, "ref"):
            require_student(self.decider.book, self.decider.rules, typed)
            return typed
        if ref is None or ref["student"] not in self.students:
            raise GradebookError(
                f"its `ref` is of no one in `{self.decider.rules.name}`. Is it this assignment's sheet?"
            )
        student = self.students[ref["student"]]
        is_another = _student_ref(self.decider.rules, typed) in self.students
        if is_another and typed.lstrip("0").casefold() != student.lstrip("0").casefold():
            raise GradebookError(f"it names {typed}, but its `ref` is {student}'s. Were only some columns sorted?")
        return student

    def _answer(self, row: Row, standing: Standing) -> WrittenAnswer:
        typed, answers = self.table.text(row, "question"), _answers(self.decider.book, standing)
        found = [answer for answer in answers if answer.name == typed]
        found = found or [answer for answer in answers if heading(answer.name) == heading(typed)]
        if len(found) != 1:
            names = ", ".join(answer.name for answer in answers) or "none"
            raise GradebookError(f"`{typed}` is not one of {standing.student}'s written questions, which are: {names}.")
        return found[0]

    def _refuse_repeat(self, row: Row, student: str, question: str) -> None:
        first = self.seen.setdefault((student, question), row)
        if len({(self.table.number(each, _SCORE), self.table.text(each, _COMMENT)) for each in (first, row)}) > 1:
            raise GradebookError(f"line {first.line} gives {student} another mark for `{question}`. Keep one of them.")


def _says(decision: Decision | None, score: float, comment: str, basis: str) -> bool:
    return decision is not None and (decision.score, decision.comment, decision.basis) == (score, comment, basis)


def _answers(book: Gradebook, standing: Standing) -> list[WrittenAnswer]:
    result = result_under(book, standing)
    return result.written if result else []


def _sheet_row(standing: Standing, answer: WrittenAnswer) -> list[str | float | None]:
    mark, basis = standing.decisions.get(("mark", answer.name)), answer_basis(answer)
    score, note = mark.score if mark else None, ""
    if mark and mark.basis != basis:
        # Left blank, so that reading the sheet back unseen cannot pass for a second look.
        score, note = None, f"Changed since it was marked {mark.score:g}. That mark stands until you give a score."
    if len(answer.answer) > _LONGEST_ANSWER:
        note += " The answer is cut short here. The student's report has all of it."
    ref = f"r{_student_ref(standing.rules, standing.student)}-{basis}-{mark.id if mark else 0}"
    text, comment = answer.answer[:_LONGEST_ANSWER], mark.comment if mark else ""
    return [standing.student, standing.name, answer.name, text, score, answer.max_score, comment, note.strip(), ref]


def _student_ref(rules: Rules, student: str) -> str:
    """Outlasts what a spreadsheet does to an id that looks like a number or a date."""
    return hashlib.sha256(f"{rules.name} {student}".encode()).hexdigest()[:12]
