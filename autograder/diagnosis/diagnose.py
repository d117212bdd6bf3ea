"""Chooses the hints for one exercise: the most specific explanation that fits."""

import re

from ..suite.suite import Exercise, Suite
from ..wire.answers import NOT_RUN, Raised
from .conditions import right_only_when
from .evidence import Hint, Inspection, Outcome, Sample
from .exceptions import explain_exception, is_decisive
from .known import known_edge_mistakes, known_mistake
from .special import explain_divergence, explain_edge, explain_fit
from .structure import explain_answers

# Names that a notebook gives to the size of its own data.
_SIZES = {"m", "n", "N", "d", "n_samples", "n_features", "num_examples"}


def diagnose(
    suite: Suite, exercise: Exercise, outcomes: list[Outcome], inspection: Inspection, *, stateful: bool, trivial: bool
) -> list[Hint]:
    failed = [outcome for outcome in outcomes if outcome.failure]
    if failed and not failed[0].check.edge:
        hint = _ordinary(suite, exercise, outcomes, failed[0], inspection, stateful, trivial)
        hints = [hint] if hint else []
        unexplained: list[Outcome] = []
    else:
        hints, unexplained = known_edge_mistakes(exercise, outcomes)
    for outcome in unexplained:
        error = _first_error(outcome)
        hints.append(
            explain_edge(outcome, _samples(outcome), explain_exception(error, suite, exercise) if error else None)
        )
    changed = [place for outcome in outcomes for places in outcome.answers.changed.values() for place in places]
    if changed and exercise.guards_arguments and not _covers_change(exercise, hints):
        hints.append(_changes_argument(exercise, changed))
    return list(dict.fromkeys(hints))


def _ordinary(
    suite: Suite,
    exercise: Exercise,
    outcomes: list[Outcome],
    first: Outcome,
    inspection: Inspection,
    stateful: bool,
    trivial: bool,
) -> Hint | None:
    error = _first_error(first)
    explained = explain_exception(error, suite, exercise) if error else None
    if error and explained and is_decisive(error):
        return explained
    if stateful:
        kept_in = " and ".join(inspection.state)
        text = f"It is right on its first call, but keeps something for the next, in {kept_in}. Start afresh each time."
        return Hint("keeps state between calls", text)
    if found := known_mistake(exercise, outcomes) or _notebook_variable(suite, inspection):
        return found
    samples = _samples(first)
    if error:
        return explained or _condition(exercise, first, samples)
    answers = (
        explain_answers(exercise, samples, printed=bool(first.answers.printed)) if not first.check.source else None
    )
    if exercise.has_objective and (diverged := explain_divergence(first)):
        return diverged
    if answers and answers.cause in ("returns nothing", "NaN", "overflow"):
        return answers
    if trivial:
        text = "Whatever it is given, it returns the same value throughout, or one of its arguments unchanged."
        return Hint("trivial answer", f"{text} Check that your calculation reaches what you return.")
    specific = answers if answers and answers.cause != "nearly right" else None
    fit = explain_fit(first, samples) if exercise.has_objective else None
    return _ignored(exercise, inspection) or specific or fit or answers or _condition(exercise, first, samples)


def _condition(exercise: Exercise, outcome: Outcome, samples: list[Sample]) -> Hint | None:
    return right_only_when(exercise, samples) if outcome.check.kind == "reference" else None


def _first_error(outcome: Outcome) -> Raised | None:
    if outcome.failure and outcome.failure.error:
        return outcome.failure.error
    return next((error for error in outcome.answers.errors if error.kind != NOT_RUN), None)


def _samples(outcome: Outcome) -> list[Sample]:
    """For a class, the calls of the first method that went wrong."""
    recording, answers, wrong = outcome.check.recording, outcome.answers, set(outcome.comparison.wrong)
    attribute = recording.calls[min(wrong, default=0)].attribute
    samples = []
    for index, (call, expected) in enumerate(zip(recording.calls, recording.expected.values, strict=True)):
        error = answers.error(index)
        if call.attribute == attribute and not (error and error.kind == NOT_RUN):
            actual = None if error else answers.value(index)
            samples.append(Sample(call.args or (), expected, actual, bool(error), index not in wrong))
    return samples


def _notebook_variable(suite: Suite, inspection: Inspection) -> Hint | None:
    """Only for names that stand for data. A constant such as EPSILON is no fault."""
    data = {name for exercise in suite.exercises for name in exercise.parameters} | _SIZES
    for name, where in inspection.variables.items():
        if name in data or re.fullmatch("[Xxy](_(train|test|val|data|norm|scaled))?", name):
            text = (
                f"It reads `{name}`, a variable set outside the function ({where}), which describes your own data and "
                "not the data that it is called with. Work it out from the arguments, inside the function."
            )
            return Hint("uses a notebook variable", text)
    return None


def _ignored(exercise: Exercise, inspection: Inspection) -> Hint | None:
    names = exercise.argument_names(inspection.ignored)
    if not names:
        return None
    listed = " or ".join(f"`{name}`" for name in names)
    return Hint("ignores an argument", f"It never uses the {listed} that it is given, but the answer depends on that.")


def _covers_change(exercise: Exercise, hints: list[Hint]) -> bool:
    given = {hint.text for hint in hints}
    return any(mistake.hint in given and any(a.changed for a in mistake.answers) for mistake in exercise.mistakes)


def _changes_argument(exercise: Exercise, places: list[str]) -> Hint:
    names = [] if exercise.is_class else exercise.argument_names(places)
    listed = " and ".join(f"`{name}`" for name in names) or "an argument"
    return Hint(
        "changes an argument",
        f"It changes the caller's {listed}. Writing `a -= b` or `a[0] = b` alters the very array that was passed in, "
        "and so does `c = a` followed by either. Write `a = a - b`, or work on `a.copy()`.",
    )
