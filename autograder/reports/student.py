"""The student's report: one offline HTML file."""

from itertools import groupby

from ..model.grade import Grade
from ..model.result import ExerciseResult, Reveal
from . import chart, wording
from .pages import REPORT_POLICY, TEMPLATES
from .reveal import revealed, shown_problem


def student_report(grade: Grade, reveal: Reveal = "full") -> str:
    result = revealed(grade.result, reveal)
    exercises = [] if result.status == "grader_fault" else result.exercises
    forgiven = {
        each.name for each in exercises if each.name in grade.marks and grade.marks[each.name].score >= each.max_score
    }
    first = wording.first_to_fix(each for each in exercises if each.name not in forgiven)
    return TEMPLATES.get_template("student.html").render(
        policy=REPORT_POLICY,
        grade=grade,
        marks=grade.marks,
        result=result,
        problem=shown_problem(result),
        first=first,
        unblocked=[each.name for each in exercises if first and first.name in each.right_once_fixed + each.fix_first],
        all_right=bool(exercises) and all(each.status in ("passed", "unchecked") for each in exercises),
        groups=_groups(exercises, set(grade.marks) | ({first.name} if first else set())),
        chart=chart,
    )


def _groups(exercises: list[ExerciseResult], apart: set[str]) -> list[list[ExerciseResult]]:
    """Each exercise alone, but for runs of blanks, which share one line."""
    groups: list[list[ExerciseResult]] = []
    for blank, run in groupby(exercises, lambda each: wording.is_plain_blank(each) and each.name not in apart):
        members = list(run)
        groups.extend([members] if blank else ([exercise] for exercise in members))
    return groups
