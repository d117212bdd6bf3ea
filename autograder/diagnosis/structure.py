"""Diagnoses what was returned as a whole: nothing, the wrong number of values, or the wrong shape."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..suite.conform import Mismatch, conform
from ..suite.suite import Exercise
from .evidence import Hint, Sample
from .values import Pair, agree, explain_values

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
Test = Callable[[Any, Any], Any]

# Each row: the cause, whether the actual `a` is the expected `e` in that way, and what to say of it.
_SHAPES: list[tuple[str, Test, str]] = [
    ("transposed", lambda a, e: a.ndim == 2 and agree(a.T, e), "is transposed: its rows should be its columns."),
    (
        "extra dimension",
        lambda a, e: a.ndim > e.ndim and agree(a.squeeze(), e.squeeze()),
        "has the right numbers but an extra dimension, as in (m, 1) for (m,). Flatten it with `.ravel()`.",
    ),
    (
        "flattened",
        lambda a, e: a.ndim < e.ndim and agree(a.ravel(), e.ravel()),
        "has the right numbers, but flattened. It needs two dimensions.",
    ),
    (
        "sum missing",
        lambda a, e: a.ndim > e.ndim and (agree(a.sum(), e) or agree(a.sum(0), e) or agree(a.sum(-1), e)),
        "still holds the separate terms. They need adding up.",
    ),
    (
        "mean missing",
        lambda a, e: a.ndim > e.ndim and (agree(a.mean(), e) or agree(a.mean(0), e)),
        "still holds the separate terms. They need averaging.",
    ),
    (
        "summed too far",
        lambda a, e: a.ndim < e.ndim and (agree(a, e.sum()) or agree(a, e.mean())),
        "is one number, the sum or mean of the right entries. Keep them apart: check the `axis` of each sum.",
    ),
    ("first entry missing", lambda a, e: e.ndim and agree(a, e[1:]), "lacks its first entry. The others are right."),
    (
        "last entry missing",
        lambda a, e: e.ndim and agree(a, e[:-1]),
        "lacks its last entry. The others are right, so check where the loop or slice ends.",
    ),
    (
        "first column missing",
        lambda a, e: e.ndim == 2 and agree(a, e[:, 1:]),
        "lacks its first column. The others are right.",
    ),
    (
        "last column missing",
        lambda a, e: e.ndim == 2 and agree(a, e[:, :-1]),
        "lacks its last column. The others are right, so check where the range ends.",
    ),
    ("extra first entry", lambda a, e: a.ndim and agree(a[1:], e), "has one entry too many, at the start."),
    (
        "extra last entry",
        lambda a, e: a.ndim and agree(a[:-1], e),
        "has one entry too many, at the end. Check where the loop ends.",
    ),
    ("extra first column", lambda a, e: a.ndim == 2 and agree(a[:, 1:], e), "has one column too many, at the left."),
    ("extra last column", lambda a, e: a.ndim == 2 and agree(a[:, :-1], e), "has one column too many, at the right."),
    (
        "only the last entry",
        lambda a, e: a.size == 1 and e.ndim and agree(a.ravel()[0], e[-1]),
        "holds only the last of the right entries. Keep each one as you go.",
    ),
    (
        "only the first entry",
        lambda a, e: a.size == 1 and e.ndim and agree(a.ravel()[0], e[0]),
        "holds only the first of the right entries. Is the `return` inside the loop?",
    ),
    (
        "array for a number",
        lambda a, e: not e.ndim,
        "is an array, but should be one number. Is a sum or a mean missing?",
    ),
    (
        "number for an array",
        lambda a, e: not a.ndim,
        "is one number, but should be an array. Check the `axis` of each sum or mean.",
    ),
    (
        "broadcast",
        lambda a, e: a.ndim == e.ndim + 1,
        "has one dimension too many. That comes from `*` where `@` is meant, or from combining shapes (m, 1) and (m,).",
    ),
    (
        "joined end to end",
        lambda a, e: a.ndim == 1 and e.ndim == 2 and agree(a, e.T.ravel()),
        "has its columns joined end to end. To put them side by side, see `np.column_stack`.",
    ),
    (
        "dimension missing",
        lambda a, e: a.ndim == e.ndim - 1,
        "has one dimension too few. Some NumPy functions flatten an array unless they are given an `axis`.",
    ),
    ("one entry short", lambda a, e: a.ndim == e.ndim == 1 and len(a) == len(e) - 1, "is one entry short."),
    ("one entry long", lambda a, e: a.ndim == e.ndim == 1 and len(a) == len(e) + 1, "has one entry too many."),
    (
        "wrong shape",
        lambda a, e: True,
        "has the wrong shape. Compare its `.shape` with the docstring, and check each transpose and `axis`.",
    ),
]


def explain_answers(exercise: Exercise, samples: list[Sample], *, printed: bool) -> Hint | None:
    wrong = [sample for sample in samples if not sample.right]
    if not wrong:
        return None
    if all(sample.actual is None for sample in wrong):
        how = "Printing shows a value, but does not return it." if printed else "End it with `return` and the answer."
        when = "" if len(wrong) == len(samples) else " on some inputs, so one path through it has no `return`"
        return Hint("returns nothing", f"It returns `None`{when}. {how}")
    if all(isinstance(sample.expected, tuple) for sample in samples):
        return _several_values(exercise, samples)
    if all(isinstance(s.actual, tuple) and any(_fits(part, s.expected) for part in s.actual) for s in samples):
        return Hint("extra return value", "It returns several values, one of them right. Return that one alone.")
    return _one_value(exercise, samples, "Your answer")


def _several_values(exercise: Exercise, samples: list[Sample]) -> Hint | None:
    count = len(samples[0].expected)
    if count > len(_ORDINALS) or any(len(sample.expected) != count for sample in samples):
        return None
    for place in range(count):
        if all(_fits(sample.actual, sample.expected[place]) for sample in samples):
            text = f"It returns only the {_ORDINALS[place]} of the {count} values. Return them all, with commas."
            return Hint("missing return value", text)
    if not all(isinstance(s.actual, tuple | list | np.ndarray) and len(s.actual) == count for s in samples):
        return Hint(
            "wrong number of values", f"It should return {count} values, in the order that the docstring gives."
        )
    if all(_fits(sample.actual[::-1], sample.expected) for sample in samples):
        return Hint("swapped return values", "The values are right, but are returned in the opposite order.")
    off = [place for place in range(count) if not all(_fits(s.actual[place], s.expected[place]) for s in samples)]
    for place in off:
        parts = [s._replace(actual=s.actual[place], expected=s.expected[place]) for s in samples]
        subject = f"The {_ORDINALS[place]} value that it returns"
        if hint := _one_value(exercise, parts, subject):
            return hint
    if len(off) == 1:
        return Hint("one return value wrong", f"Only the {_ORDINALS[off[0]]} value that it returns is wrong.")
    return None


def _one_value(exercise: Exercise, samples: list[Sample], subject: str) -> Hint | None:
    if all(isinstance(sample.expected, str) for sample in samples):
        return _text(samples)
    try:
        pairs = [Pair(s.args, _array(s.actual), _array(s.expected)) for s in samples]
    except (ValueError, TypeError, OverflowError):
        if all(isinstance(sample.actual, str) for sample in samples):
            return Hint("text for a number", f"{subject} is text. Return the number itself, without formatting it.")
        return None
    misshapen = [pair for pair in pairs if pair.actual.shape != pair.expected.shape and not _both_single(pair)]
    if not misshapen:
        pairs = [pair._replace(actual=pair.actual.reshape(pair.expected.shape)) for pair in pairs]
        found = explain_values(exercise, pairs)
        return Hint(found.cause, f"{subject} {found.text}") if found else None
    cause, _, text = next(row for row in _SHAPES if all(row[1](pair.actual, pair.expected) for pair in misshapen))
    if len(misshapen) < len(pairs) / 2:
        return None
    return Hint(cause, f"{subject} {text}")


def _text(samples: list[Sample]) -> Hint | None:
    if not all(isinstance(sample.actual, str) for sample in samples):
        return Hint("not text", "It should return one of the strings that the docstring lists.")
    if all(sample.actual.strip(" .!\n").lower() == sample.expected.lower() for sample in samples):
        return Hint(
            "spelling of the answer", "The words are right, but capitals and punctuation must match the docstring."
        )
    if {sample.actual for sample in samples} - {sample.expected for sample in samples} and len(
        {s.expected for s in samples}
    ) < 6:
        return Hint("unknown answer", "It returns a string that the docstring does not list. Check the exact spelling.")
    return None


def _array(value: Any) -> Any:
    if value is None or isinstance(value, str):
        raise TypeError
    return np.asarray(value, dtype=float)


def _both_single(pair: Pair) -> bool:
    return bool(pair.actual.size == pair.expected.size == 1)


def _fits(actual: Any, expected: Any) -> bool:
    try:
        actual = conform(actual, expected)
    except Mismatch:
        return False
    if isinstance(expected, tuple):
        return all(map(_fits, actual, expected))
    try:
        return agree(_array(actual), _array(expected))
    except (ValueError, TypeError, OverflowError):
        return bool(isinstance(expected, str | None) and actual == expected)
