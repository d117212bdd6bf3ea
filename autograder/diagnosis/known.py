"""Compares a function's behaviour with the exercise's known mistakes."""

import re
from dataclasses import replace

import numpy as np

from ..suite.expected import Expected
from ..suite.suite import Exercise, Mistake
from ..wire.answers import Answers
from .evidence import Hint, Outcome

# A fit that stops at the allowed distance from a wrong objective's minimum has still made that mistake.
_FIT_TOLERANCE = 2e-3


def known_mistake(exercise: Exercise, outcomes: list[Outcome]) -> Hint | None:
    """The mistake that behaves the same on the ordinary checks."""
    ordinary = [place for place, outcome in enumerate(outcomes) if not outcome.check.edge]
    # A property's inputs can be degenerate, with answers that are rounding noise.
    places = [place for place in ordinary if outcomes[place].check.kind == "reference"]
    if not any(outcomes[place].failure for place in places):
        places = ordinary
    matching = [
        mistake
        for mistake in exercise.mistakes
        if any(place in mistake.fails for place in places)
        and all(_same(exercise, mistake, place, outcomes[place]) for place in places)
    ]
    changes = any(outcomes[place].answers.changed for place in places)
    matching = [mistake for mistake in matching if changes or not any(mistake.answers[p].changed for p in places)]
    return _hint(matching[0]) if matching else None


def known_edge_mistakes(exercise: Exercise, outcomes: list[Outcome]) -> tuple[list[Hint], list[Outcome]]:
    """For a function that is right on ordinary input: the hints that fit, and the failed edges that none explains."""
    failed = {place for place, outcome in enumerate(outcomes) if outcome.failure}
    fitting = []
    for mistake in exercise.mistakes:
        wrong = set(mistake.fails)
        changing = {place for place in range(len(outcomes)) if mistake.answers[place].changed}
        if (
            (wrong or changing)
            and wrong <= failed
            and all(_same(exercise, mistake, place, outcomes[place]) for place in wrong)
            and all(_changed(mistake.answers[p]) == _changed(outcomes[p].answers) for p in changing - wrong)
        ):
            fitting.append((wrong | ({-1} if changing else set()), mistake))
    hints: list[Hint] = []
    explained: set[int] = set()
    for covers, mistake in sorted(fitting, key=lambda pair: -len(pair[0])):
        if not covers <= explained:
            hints.append(_hint(mistake))
            explained |= covers
    return hints, [outcomes[place] for place in sorted(failed - explained)]


def _hint(mistake: Mistake) -> Hint:
    return Hint(mistake.name.replace("_", " "), mistake.hint)


def _changed(answers: Answers) -> set[str]:
    return {place for places in answers.changed.values() for place in places}


def _same(exercise: Exercise, mistake: Mistake, place: int, outcome: Outcome) -> bool:
    theirs, ours = mistake.answers[place], outcome.answers
    if _messages(theirs) != _messages(ours):
        return False
    if place not in mistake.expected:
        tolerance = outcome.check.recording.tolerance
        if exercise.has_objective:
            tolerance = replace(tolerance, rtol=_FIT_TOLERANCE, atol=_FIT_TOLERANCE)
        values = [None if theirs.error(call) else theirs.value(call) for call in range(len(theirs.forms))]
        mistake.expected[place] = Expected(theirs, values, tolerance)
    if exercise.has_objective and place in mistake.fails and not _is_nearer(theirs, outcome):
        return False
    return mistake.expected[place].matches(ours)


def _is_nearer(theirs: Answers, outcome: Outcome) -> bool:
    """With so loose a tolerance, a nearly right fit could match a nearly right mistake by chance."""
    right, ours = outcome.check.recording.answers.numbers, outcome.answers.numbers
    if not len(right) == len(ours) == len(theirs.numbers):
        return True
    return not np.nansum(np.abs(ours - theirs.numbers)) > 0.2 * np.nansum(np.abs(ours - right))


def _messages(answers: Answers) -> set[tuple[str, str]]:
    """Many causes raise the same kind of error, so its wording must agree as well, apart from sizes."""
    return {(error.kind, re.sub(r"[\d, ]+", "", error.message)) for error in answers.errors}
