"""The class page, built from a small row per student so that a whole class's results never sit in memory."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

from ..model.grade import Grade
from ..model.result import ExerciseResult
from . import tally
from .pages import CLASS_POLICY, TABLE_SCRIPT, TEMPLATES
from .tally import Attempt, Row

__all__ = ["Row", "class_page", "report_link", "summarise"]


def summarise(student: str, grade: Grade) -> Row:
    result = grade.result
    exercises = [] if result.status == "grader_fault" else result.exercises
    return Row(
        student=student,
        name=grade.name,
        score=grade.score,
        max_score=grade.max_score,
        states=tuple(_states(grade)),
        flags=tuple(grade.flags),
        attempts=tuple(_attempt(exercise, grade) for exercise in exercises),
    )


def report_link(student: str) -> str:
    return f"reports/{quote(student, safe='', errors='surrogateescape')}.html"


def class_page(
    title: str,
    rows: Iterable[Row],
    *,
    link: Callable[[str], str] = report_link,
    missing: Iterable[str] = (),
    notices: Iterable[str] = (),
) -> str:
    """`missing` names the students who handed nothing in, and `notices` are sentences for the top of the page."""
    ordered = sorted(rows, key=lambda row: (row.student.casefold(), row.student))
    return TEMPLATES.get_template("class.html").render(
        policy=CLASS_POLICY,
        script=TABLE_SCRIPT,
        title=title,
        rows=ordered,
        links={row.student: link(row.student) for row in ordered},
        missing=sorted(missing),
        notices=list(notices),
        flagged=[row for row in ordered if row.flags],
        distribution=tally.distribution(ordered),
        exercises=tally.pass_rates(ordered),
        mistakes=tally.mistakes(ordered),
        unexplained=tally.unexplained(ordered),
    )


def _attempt(exercise: ExerciseResult, grade: Grade) -> Attempt:
    mark = grade.marks.get(exercise.name)
    # A choice has no behaviour to explain, and a function that waits on another has its explanation.
    explained = bool(exercise.hints or exercise.causes or exercise.fix_first) or exercise.kind == "choice"
    return Attempt(
        exercise=exercise.name,
        score=mark.score if mark else exercise.score,
        max_score=exercise.max_score,
        status=exercise.status,
        overridden=mark is not None,
        causes=tuple(dict.fromkeys(exercise.causes)),
        behaviour=exercise.behaviour if exercise.status in ("failed", "partial") and not explained else None,
        checks=tuple(check.title for check in exercise.checks),
        passes=tuple(check.passed for check in exercise.checks),
    )


def _states(grade: Grade) -> list[str]:
    states = {
        "excused": grade.excused,
        "grader fault": grade.result.status == "grader_fault",
        "unreadable": grade.result.status == "unreadable",
        "late": grade.late_penalty > 0,
        "to mark": bool(grade.pending) and not grade.excused,
        "flagged": bool(grade.flags),
    }
    return [state for state, holds in states.items() if holds]
