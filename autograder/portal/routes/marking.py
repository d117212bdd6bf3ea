"""Marking written answers, one question at a time."""

from dataclasses import dataclass
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from ...batch.outputs import refresh_reports
from ...gradebook.decisions import Decision
from ...gradebook.grades import answer_basis, result_under, standing_of
from ...gradebook.lines import Line
from ...gradebook.rules import Rules
from ...model.result import WrittenAnswer
from ..errors import Refusal
from ..pages import page, redirect
from ..visits import Instructor, Visit

router = APIRouter(prefix="/class/{name}")


@dataclass(frozen=True)
class Script:
    """One student's answer to one question."""

    answer: WrittenAnswer
    mark: Decision | None

    @property
    def basis(self) -> str:
        return answer_basis(self.answer)

    @property
    def is_marked(self) -> bool:
        return self.mark is not None and self.mark.basis == self.basis


@router.get("/marks")
def marks(visit: Instructor, name: str, question: str = "", student: str = "", after: str = "") -> Response:
    """Shows `student`, or else the next answer that needs a mark."""
    rules = visit.rules(name)
    lines = [line for line in refresh_reports(visit.book, rules).lines if line.has_written and line.status != "excused"]
    questions = list(_scripts(visit, rules, lines[0].student)) if lines else []
    question = question or next(iter(questions), "")
    students = [line.student for line in lines]
    unmarked = [line.student for line in lines if _needs_mark(visit, rules, line, question)]
    later = set(students[students.index(after) + 1 :]) if after in students else set()
    student = student or min(unmarked, key=lambda one: one not in later, default="")
    script = _scripts(visit, rules, student).get(question) if student in students else None
    if student and script is None:
        raise Refusal("That student has no answer to that question.", 404)
    return page(
        visit,
        "marks.html",
        rules=rules,
        questions=questions,
        question=question,
        students=students,
        student=student,
        script=script,
        marked=len(students) - len(unmarked),
    )


@router.post("/marks")
def mark(visit: Instructor, name: str, question: str, student: str) -> Response:
    form = visit.form
    decider = visit.decider(name, "Marked in the portal")
    decider.mark(student, question, form.number("score"), form.text("comment"), basis=form.required("basis"))
    visit.site.changed(name)
    return redirect(f"/class/{name}/marks?{urlencode({'question': question, 'after': student})}")


def _scripts(visit: Visit, rules: Rules, student: str) -> dict[str, Script]:
    standing = standing_of(visit.book, rules, student)
    result = result_under(visit.book, standing)
    answers = result.written if result else []
    return {answer.name: Script(answer, standing.decisions.get(("mark", answer.name))) for answer in answers}


def _needs_mark(visit: Visit, rules: Rules, line: Line, question: str) -> bool:
    # An answer that changed after its mark is flagged, so only those results need reading.
    if line.flags and (script := _scripts(visit, rules, line.student).get(question)):
        return not script.is_marked
    return line.parts.get(question, 0) is None
