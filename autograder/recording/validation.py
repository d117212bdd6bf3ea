"""Holds grading.yaml, the checks and the reference to one another before anything is drawn."""

from collections import Counter

from ..authoring.declarations import Declarations
from ..course.course import Assignment
from ..model.errors import CourseError


def validate(assignment: Assignment, declared: Declarations) -> None:
    key = f"`assignments.{assignment.name}.exercises`"
    checks, reference = f"assignments/{assignment.name}/checks.py", f"solutions/{assignment.name}/reference.py"
    questions = {*declared.choices, *declared.written}
    checked = {check.exercise for check in declared.checks}
    used = {item.exercise for item in declared.plots} | {item.exercise for item in declared.mistakes}
    for name in assignment.exercises:
        if name not in questions and name not in checked:
            allowed = ", ".join(sorted(checked | questions))
            raise CourseError(f"grading.yaml: {key} lists `{name}`, which {checks} does not check. Allowed: {allowed}.")
    if unlisted := sorted((checked | questions | used | declared.options.keys()) - assignment.exercises.keys()):
        raise CourseError(f"grading.yaml: {key} gives no points to `{unlisted[0]}`, which the checks or mistakes name.")
    for name in sorted(checked):
        if not callable(getattr(declared.reference, name, None)):
            raise CourseError(f"{reference} does not define `{name}`.")
        if all(check.edge for check in declared.checks if check.exercise == name):
            raise CourseError(f"{checks}: `{name}` has only edge checks. Add one on ordinary input.")
    for (name, title), count in Counter((check.exercise, check.title) for check in declared.checks).items():
        if count > 1:
            raise CourseError(f'{checks}: two checks of `{name}` have the title "{title}". Give each its own.')
    for name, choice in declared.choices.items():
        if str(getattr(declared.reference, name, "")) not in choice.options:
            raise CourseError(f"{reference} must set `{name}` to one of {', '.join(choice.options)}.")
