"""Explains a scored exercise: a summary, hints, counterexamples and plots."""

import difflib
import hashlib

import numpy as np

from ..diagnosis.diagnose import diagnose
from ..diagnosis.evidence import Failure, Hint, Inspection, Outcome
from ..model.result import Counterexample, ExerciseResult
from ..suite.suite import Exercise
from ..wire.answers import CRASH, NOT_RUN, SOLVER, TIME_LIMIT
from .display import counterexample
from .extras import draw_plots, keeps_state, smaller_failure
from .program import Loaded
from .trial import Trial


def explain_absence(result: ExerciseResult, loaded: Loaded, graded: list[str]) -> None:
    name = result.name
    others = {defined.lower(): defined for defined in loaded.definitions if defined not in graded}
    if reason := loaded.reasons.get(name):
        result.summary = f"`{name}` could not be loaded."
        _add(result, [Hint("could not be loaded", f"`{name}` was never defined, because {reason}")])
    elif near := difflib.get_close_matches(name.lower(), others, n=1, cutoff=0.8):
        result.summary = f"There is no answer called `{name}` in what you handed in."
        hint = f"You define `{others[near[0]]}`. If that is your answer, rename it: it must be called exactly `{name}`."
        _add(result, [Hint("misspelt name", hint)])
    else:
        result.status, result.summary = "blank", f"Not started: there is no `{name}` in what you handed in."


def explain_blank(result: ExerciseResult, loaded: Loaded, graded: list[str]) -> None:
    """The skeleton may still stand because the real answer has a syntax error or another name."""
    explain_absence(result, loaded, graded)
    if not result.hints:
        result.summary = "Not started: it still raises `NotImplementedError`."


def explain_broken_rewrite(result: ExerciseResult, loaded: Loaded) -> None:
    if reason := loaded.reasons.get(result.name):
        result.behaviour = ""
        _add(result, [Hint("could not be loaded", f"What was graded is not your latest code, because {reason}")])


def is_unstarted(trial: Trial) -> bool:
    answers = trial.outcomes[0].answers
    own = (trial.exercise.name, "", *trial.exercise.methods, "__init__")
    unwritten = [error.kind == "NotImplementedError" and error.function in own for error in answers.errors]
    if trial.exercise.is_class:
        return any(unwritten) and all(outcome.failure for outcome in trial.outcomes)
    return any(unwritten) and all(unwritten) and all(map(answers.error, range(len(answers.forms))))


def explain(result: ExerciseResult, trial: Trial, inspection: Inspection, *, trivial: bool) -> None:
    """For an exercise that lost points. Calls made here come after all scoring."""
    exercise, outcomes = trial.exercise, trial.outcomes
    failed = [outcome for outcome in outcomes if outcome.failure]
    stopped = any(outcome.answers.is_fatal for outcome in outcomes)
    if not result.fix_first:
        stateful = bool(failed) and not stopped and keeps_state(trial, failed[0], inspection)
        _add(result, diagnose(trial.suite, exercise, outcomes, inspection, stateful=stateful, trivial=trivial))
    # A small case for each known mistake was already sought while recording.
    may_shrink = not stopped and not any(mistake.hint in result.hints for mistake in exercise.mistakes)
    for check, outcome in zip(result.checks, outcomes, strict=False):
        if outcome.failure:
            shrinks = may_shrink and outcome is failed[0] and _is_large(trial, outcome)
            smaller = smaller_failure(trial, outcome) if shrinks else None
            check.counterexample = counterexample(
                exercise, smaller or outcome.failure, outcome.check.recording.tolerance
            )
    if exercise.guards_arguments and (changing := next((o for o in outcomes if o.answers.changed), None)):
        result.checks[-1].counterexample = _changed_argument(exercise, changing)
    result.summary = _summary(result, failed)
    if failed and not failed[0].check.edge and not stopped:
        result.plots = draw_plots(trial)
    if not result.hints and not result.fix_first:
        result.behaviour = behaviour(outcomes)


def behaviour(outcomes: list[Outcome]) -> str:
    """Equal for answers that agree to about five digits, whatever code gave them."""
    digest = hashlib.sha256()
    for outcome in [outcome for outcome in outcomes if outcome.failure][:1]:
        numbers = np.nan_to_num(outcome.answers.numbers)
        fractions, exponents = np.frexp(np.where(np.abs(numbers) < 1e-8, 0, numbers) * np.pi)
        digest.update(np.round(fractions, 4).tobytes() + exponents.tobytes())
        digest.update(repr((outcome.check.title, sorted({error.kind for error in outcome.answers.errors}))).encode())
    return digest.hexdigest()[:12]


def _add(result: ExerciseResult, hints: list[Hint]) -> None:
    result.hints, result.causes = [hint.text for hint in hints], [hint.cause for hint in hints]


def _is_large(trial: Trial, outcome: Outcome) -> bool:
    check = outcome.check
    can_shrink = check.key >= 0 and check.kind == "reference" and not trial.exercise.has_objective
    return can_shrink and outcome.failure is not None and outcome.failure.case >= check.recording.small_cases > 0


def _changed_argument(exercise: Exercise, outcome: Outcome) -> Counterexample:
    call, places = min(outcome.answers.changed.items())
    shown = counterexample(exercise, Failure(outcome.failure_at(call).calls))
    shown.actual = ""
    names = exercise.argument_names(places) if not exercise.is_class else []
    names = [name for name in names if name in shown.inputs] or list(shown.inputs)
    shown.detail = f"After this call, {' and '.join(f'`{name}`' for name in names)} no longer held what was passed in."
    shown.snippet += "".join(f"\nprint({name})  # should be as it was above" for name in names)
    return shown


def _summary(result: ExerciseResult, failed: list[Outcome]) -> str:
    if result.fix_first:
        return f"It relies on {', '.join(f'`{name}`' for name in result.fix_first)}, so fix that first."
    if all(check.passed or check.edge for check in result.checks):
        return "Right on ordinary inputs, but not in every special case."
    if not failed:
        return "Its checks could not all be run."
    answers, wrong = failed[0].answers, failed[0].comparison.wrong
    kinds = {error.kind for error in answers.errors} - {NOT_RUN}
    for kind, summary in (
        (SOLVER, "It calls a ready-made solver, so it earns no points."),
        (TIME_LIMIT, "It ran out of time."),
        (CRASH, "It stopped Python."),
    ):
        if kind in kinds:
            return summary
    if kinds and all(map(answers.error, wrong)):
        return "It stops with an error" + ("." if len(wrong) == len(answers.forms) else " on some inputs.")
    if failed[0].check.kind == "property":
        return "It does not pass every check."
    return f"Its answer is wrong in {len(wrong)} of {len(answers.forms)} cases."
