"""How much of a result a student is shown. Each level names what it keeps, so that a new field starts out hidden."""

from dataclasses import replace

from ..model.result import CheckResult, ExerciseResult, Result, Reveal


def revealed(result: Result, level: Reveal) -> Result:
    if level == "full":
        return result
    return replace(
        result,
        problem=shown_problem(result),
        exercises=[_exercise(exercise, level) for exercise in result.exercises],
    )


def shown_problem(result: Result) -> str:
    """A fault of the grader's may quote the reference, so only a self-check, which has none, describes it."""
    return result.problem if result.public or result.status != "grader_fault" else ""


def _exercise(exercise: ExerciseResult, level: Reveal) -> ExerciseResult:
    shown = ExerciseResult(exercise.name, exercise.score, exercise.max_score, exercise.status, exercise.kind)
    if level in ("checks", "hints"):
        shown.formula = exercise.formula
        shown.right_once_fixed = exercise.right_once_fixed
        shown.fix_first = exercise.fix_first
        shown.checks = [
            CheckResult(check.title, check.passed, check.score, check.max_score, check.cases, check.edge)
            for check in exercise.checks
        ]
    if level == "hints":
        shown.hints = exercise.hints
        shown.causes = exercise.causes
        # Once a function has met a case, it can put that case in an exception, which a summary may quote.
        if exercise.status == "blank" or not any(check.cases for check in exercise.checks):
            shown.summary = exercise.summary
    return shown
