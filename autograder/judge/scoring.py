"""Turns outcomes into points. Points come only from positive evidence."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..diagnosis.evidence import Outcome
from ..model.result import CheckResult
from ..suite.suite import Exercise
from ..wire.answers import SOLVER
from ..wire.values import Other

SHARE_PER_EDGE, MOST_FOR_EDGES = 0.1, 0.3
_BY_VALUE = "Here this needs the right answers. When graded, it may pass without them."
_WITHHELD = "Nothing wrong here, but it counts only once the answers do."
UNCHANGED = "Leaves its arguments unchanged"


@dataclass
class Score:
    points: float
    checks: list[CheckResult]
    trivial: bool = False

    @property
    def full(self) -> bool:
        return all(check.passed for check in self.checks)


def score(exercise: Exercise, outcomes: list[Outcome], *, ignores_most: bool = False) -> Score:
    """`outcomes` may stop short of the exercise's checks. The rest were not run, and earn nothing.

    A wrong function that `ignores_most` of its arguments may pass a property such as convexity, but only by accident.
    """
    shares = _shares(exercise)
    passed = [outcome.failure is None for outcome in outcomes] + [False] * (len(exercise.checks) - len(outcomes))
    notes = [_BY_VALUE if _compared_by_value(outcome) else "" for outcome in outcomes]
    notes += ["Not run." if outcomes else ""] * (len(exercise.checks) - len(outcomes))
    cases = [outcome.check.recording.cases for outcome in outcomes] + [0] * (len(exercise.checks) - len(outcomes))
    titles, edges = [check.title for check in exercise.checks], [check.edge for check in exercise.checks]
    works = any(ok and not edge for ok, edge in zip(passed, edges, strict=True))
    if exercise.guards_arguments:
        titles.append(UNCHANGED)
        edges.append(True)
        passed.append(not any(outcome.answers.changed for outcome in outcomes))
        notes.append("")
        cases.append(sum(cases))
    trivial = bool(outcomes) and not all(passed) and is_trivial(outcomes)
    solver = any(error.kind == SOLVER for outcome in outcomes for error in outcome.answers.errors)
    accidental = ignores_most and not all(ok or edge for ok, edge in zip(passed, edges, strict=True))
    if trivial or solver or accidental or not works:
        withheld = _WITHHELD if outcomes else ""
        notes = [withheld if ok else note for ok, note in zip(passed, notes, strict=True)]
        passed = [False] * len(passed)
    checks = [
        CheckResult(title, ok, round(ok * share * exercise.points, 4), round(share * exercise.points, 4), n, edge, note)
        for title, ok, share, n, edge, note in zip(titles, passed, shares, cases, edges, notes, strict=True)
    ]
    earned = sum(share for share, ok in zip(shares, passed, strict=True) if ok)
    return Score(exercise.points if all(passed) else round(earned * exercise.points, 4), checks, trivial)


def _compared_by_value(outcome: Outcome) -> bool:
    """A public suite has no code for most properties, so it cannot tell whether one holds for a wrong answer."""
    failure, check = outcome.failure, outcome.check
    return failure is not None and not failure.error and check.kind == "property" and not check.inputs


def _shares(exercise: Exercise) -> list[float]:
    edges = sum(check.edge for check in exercise.checks) + exercise.guards_arguments
    for_edges = min(MOST_FOR_EDGES, SHARE_PER_EDGE * edges)
    weight = sum(check.weight for check in exercise.checks if not check.edge)
    shares = [for_edges / edges if check.edge else (1 - for_edges) * check.weight / weight for check in exercise.checks]
    return shares + [for_edges / edges] if exercise.guards_arguments else shares


def is_trivial(outcomes: list[Outcome]) -> bool:
    """Whether a wrong answer, or the first of several, is always a constant or an argument handed back."""
    ordinary = [outcome for outcome in outcomes if not outcome.check.edge]
    if not any(outcome.failure for outcome in ordinary):
        return False
    watches: dict[str, _Watch] = {}
    for outcome in ordinary:
        answers, calls = outcome.answers, outcome.check.recording.calls
        # From the largest, where a real answer shows itself at once.
        for index in reversed(range(len(calls))):
            if answers.error(index) or isinstance(value := answers.value(index), Other):
                continue
            call = calls[index]
            given = [*(call.args or ()), *call.kwargs.values()]
            main = value[0] if isinstance(value, tuple) and value else value
            if not watches.setdefault(call.attribute, _Watch(main, len(given))).still_trivial(main, given):
                return False
    return bool(watches)


class _Watch:
    """The trivial explanations that one returned value has fitted so far."""

    def __init__(self, first: Any, arguments: int) -> None:
        self.first, self.same, self.filled = first, True, True
        self.fill: Any = None
        self.handed_back = set(range(arguments))

    def still_trivial(self, value: Any, given: list[Any]) -> bool:
        self.same = self.same and _equal(value, self.first)
        self.handed_back = {place for place in self.handed_back if place < len(given) and _equal(value, given[place])}
        if isinstance(value, list) and not any(isinstance(item, list | tuple | dict) for item in value):
            value = np.concatenate([np.ravel(item) for item in value]) if value else np.empty(0)
        if not isinstance(value, float | np.ndarray):
            self.filled = False
        elif self.filled and np.size(value):
            self.fill = np.ravel(value)[0] if self.fill is None else self.fill
            self.filled = bool(np.all((value == self.fill) | ((value != value) & (self.fill != self.fill))))
        return self.same or self.filled or bool(self.handed_back)


def _equal(a: Any, b: Any) -> bool:
    try:
        return bool(np.array_equal(a, b))
    except (ValueError, TypeError):
        return False
