"""Feedback that takes further calls. It is gathered after all scoring, so that it cannot change a score."""

import math
from typing import Any

import numpy as np

from ..diagnosis.evidence import Failure, Inspection, Outcome
from ..model.result import Plot
from ..suite.expected import Expected
from ..suite.suite import PlotSpec, Stored
from ..wire.answers import Answers
from ..wire.calls import Call
from .author_code import declarations
from .replay import Replay
from .trial import Trial

_MOST_SHRINKING_CALLS = 40


def draw_plots(trial: Trial) -> list[Plot]:
    return [plot for spec in trial.exercise.plots if not trial.ended and (plot := _plot(trial, spec))]


def _plot(trial: Trial, spec: PlotSpec) -> Plot | None:
    """None where there is nothing to draw, or nothing to see since the curves are the same."""
    replay = Replay(trial.exercise, spec.recording, 0, trial.answers_to(spec.recording), trial.call)
    draw = declarations(trial.suite).plots[spec.key].function
    x, expected = spec.curves.value
    actual = replay.run(lambda student: np.asarray(draw(student)[1], dtype=float).reshape(expected.shape), {})
    if replay.stopped or np.abs(actual - expected).max() <= 0.005 * np.ptp(expected):
        return None
    return Plot(spec.title, spec.x_label, spec.y_label, x.tolist(), _curves(expected), _curves(actual), spec.log_x)


def _curves(columns: Any) -> list[list[float | None]]:
    return [[y if math.isfinite(y) else None for y in curve] for curve in columns.T.tolist()]


def smaller_failure(trial: Trial, outcome: Outcome) -> Failure | None:
    """Where no small recorded case fails, asks Hypothesis for one."""
    from ..authoring.callables import plain
    from ..authoring.drawing import shrink

    authored = declarations(trial.suite)
    reference = getattr(authored.reference, trial.exercise.name)
    found = None

    def fails(arguments: tuple[Any, ...]) -> bool:
        nonlocal found
        stored = Stored.of(plain(arguments))
        value = Stored.of(reference(*stored.fresh())).value
        if trial.ended:
            return False
        call = Call(stored.value, {})
        answers = trial.call(call)
        wrong = Expected(Answers.of([value]), [value], outcome.check.recording.tolerance).compare(answers).wrong
        if wrong:
            error = answers.error(0)
            found = Failure([call], None if error else answers.value(0), error, value, has_expected=True)
        return bool(wrong)

    shrink(authored.checks[outcome.check.key].strategy, trial.suite.fingerprint, _MOST_SHRINKING_CALLS, fails)
    return found


def keeps_state(trial: Trial, outcome: Outcome, inspection: Inspection) -> bool:
    """Whether a call that failed among the others is right when it is the first."""
    if not inspection.state or trial.exercise.is_class or trial.program.stand_ins or not outcome.comparison.wrong:
        return False
    recording = outcome.check.recording
    for call in {outcome.comparison.wrong[0], outcome.comparison.wrong[-1]}:
        trial.program.close()
        alone = trial.call(recording.calls[call])
        right = recording.answers.numbers_of(call)
        if alone.errors or len(alone.numbers) != len(right) or not np.allclose(alone.numbers, right):
            return False
    return True
