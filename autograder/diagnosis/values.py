"""Diagnoses numbers of the right shape. Each hint continues a sentence that begins with its subject."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..suite.conform import close
from ..suite.suite import Exercise
from .evidence import Hint


class Pair(NamedTuple):
    args: tuple[Any, ...]
    actual: Any
    expected: Any


_TRANSFORMS: list[tuple[str, Callable[[Any], Any], str]] = [
    ("wrong sign", np.negative, "has the right size but the wrong sign. Check the order of each subtraction."),
    (
        "truncated",
        np.trunc,
        "has lost its fractions. Look for `int`, `//`, or an integer array that stores the result.",
    ),
    ("truncated", np.floor, "is rounded down. Look for `//` where `/` is meant."),
    ("squared", np.square, "is the square of the right one. Is a square root missing?"),
    ("square root", np.sqrt, "is the square root of the right one."),
    ("absolute value", np.abs, "has lost its sign: negative entries come back positive."),
    ("reciprocal", lambda e: 1 / e, "is 1 over the right one. Check which way up the fraction is."),
    ("complement", lambda e: 1 - e, "is 1 minus the right one."),
    ("logarithm", np.log, "is the logarithm of the right one. Undo it with `np.exp`."),
    ("exponential", np.exp, "is e to the power of the right one."),
]
_REORDERINGS: list[tuple[str, Callable[[Any], Any], str]] = [
    ("reversed", lambda e: e[::-1], "has the right entries in reverse order."),
    ("columns reversed", lambda e: e[..., ::-1], "has the right columns in reverse order."),
    ("transposed", np.transpose, "is transposed: its rows should be its columns."),
    ("first is last", lambda e: np.roll(e, -1, -1), "has the right numbers, but what belongs first comes last."),
    ("sorted", lambda e: np.sort(e, 0), "has been sorted. Keep the entries in their given order."),
]
_PARTS: list[tuple[str, Any]] = [
    ("first", 0),
    ("last", -1),
    ("second", 1),
]


def agree(actual: Any, expected: Any) -> bool:
    if np.shape(actual) != np.shape(expected):
        return False
    return close(actual, expected, rtol=1e-5)


def explain_values(exercise: Exercise, pairs: list[Pair]) -> Hint | None:
    pairs = [pair for pair in pairs if pair.expected.size and np.isfinite(pair.expected).all()]
    if not pairs:
        return None
    actual, expected = (np.concatenate([np.ravel(pair[side]) for pair in pairs]) for side in (1, 2))
    if agree(actual, expected):
        return _precision(actual, expected)
    wrong = [pair for pair in pairs if not agree(pair.actual, pair.expected)]
    if sum(not np.isfinite(pair.actual).all() for pair in wrong) > len(wrong) / 2:
        return not_finite(actual)
    for cause, transform, text in _TRANSFORMS:
        if agree(actual, transform(expected)):
            return Hint(cause, text)
    return (
        _rounded(actual, expected)
        or _factor(exercise, pairs, actual, expected)
        or _offset(actual, expected)
        or _reordered(pairs)
        or _one_part(exercise, pairs, wrong)
        or _precision(actual, expected)
    )


def not_finite(actual: Any) -> Hint:
    if np.isnan(actual).any():
        return Hint("NaN", "holds NaN. That comes from 0/0, ∞/∞, 0·∞, or the log or root of a negative number.")
    return Hint(
        "overflow", "holds an infinity. That comes from dividing by 0, the log of 0, or a number that overflows."
    )


def _rounded(actual: Any, expected: Any) -> Hint | None:
    for places in range(7):
        if np.array_equal(actual, np.round(actual, places)) and np.abs(actual - expected).max() <= 0.5001 * 10**-places:
            to = f"{places} decimal place{'s' * (places > 1)}" if places else "a whole number"
            return Hint("rounded", f"is rounded to {to}. Return it in full, and round only to print.")
    return None


def _precision(actual: Any, expected: Any) -> Hint | None:
    if not (np.abs(actual - expected) <= 1e-4 * (np.abs(expected) + np.abs(expected).mean())).all():
        return None
    if np.array_equal(actual, actual.astype(np.float32)):
        return Hint("single precision", "is computed in `float32`, which keeps too few digits. Use `float`.")
    text = (
        "is very close, but not close enough. Look for a small constant added for safety, or one typed with few digits."
    )
    return _rounded(actual, expected) or Hint("nearly right", text)


def _factor(exercise: Exercise, pairs: list[Pair], actual: Any, expected: Any) -> Hint | None:
    sizes = [pair.expected.size for pair in pairs]
    for name, quantity in [("", np.ones(len(pairs))), *_quantities(exercise, pairs)]:
        for power in (1, -1) if name else (1,):
            scaled = expected * np.repeat(quantity**power, sizes)
            usable = np.isfinite(scaled)
            if usable.mean() < 0.8 or not scaled[usable].any():
                continue
            largest = np.abs(scaled[usable]).argmax()
            constant = actual[usable][largest] / scaled[usable][largest]
            if constant and np.isfinite(constant) and agree(actual[usable] / constant, scaled[usable]):
                return _factor_hint(name, power, float(constant))
    return None


def _factor_hint(name: str, power: int, constant: float) -> Hint:
    times = _number(constant)
    if not name:
        text = f"is always {times} times the right one. Check the constant factors"
        log_base = any(abs(constant * np.log(base) - 1) < 1e-5 for base in (2, 10))
        return Hint(f"factor of {times}", f"{text}{': `np.log` is the natural logarithm' * log_base}.")
    if " over " in name and times == "1":
        right, used = name.split(" over ")[::power]
        return Hint(f"divides by {used}", f"is divided by {used}, where it should be divided by {right}.")
    also = "" if times == "1" else f", and then by {times}" if power > 0 else f", and multiplied by {times}"
    if power > 0:
        return Hint(
            f"times {name}", f"is the right one multiplied by {name}{also}. Check what you divide by, and where."
        )
    return Hint(
        f"divided by {name}", f"is the right one divided by {name}{also}. Check what you divide by, and how often."
    )


def _quantities(exercise: Exercise, pairs: list[Pair]) -> Iterator[tuple[str, Any]]:
    """Sizes and numbers among the arguments that vary from case to case, by the words for them."""
    sizes: dict[str, Any] = {}
    numbers: dict[str, Any] = {}
    for name, column in zip(exercise.parameters, zip(*(pair.args for pair in pairs), strict=False), strict=False):
        if all(isinstance(value, int | float) for value in column):
            numbers[f"`{name}`"] = np.array(column, dtype=float)
        elif all(isinstance(value, list) or np.ndim(value) == 1 for value in column):
            sizes[f"the length of `{name}`"] = np.array([len(value) for value in column], dtype=float)
        elif all(isinstance(value, np.ndarray) and value.ndim == 2 for value in column):
            sizes[f"the number of rows of `{name}`"], sizes[f"the number of columns of `{name}`"] = np.array(
                [value.shape for value in column], dtype=float
            ).T
    distinct = {
        values.tobytes(): (name, values) for name, values in reversed((sizes | numbers).items()) if np.ptp(values)
    }
    found = list(distinct.values())[::-1] if not exercise.is_class else []
    yield from found
    for name, values in found:
        yield f"the square of {name}", values**2
        yield f"the square root of {name}", np.sqrt(values)
        if name in sizes:
            yield f"m / (m − 1), where m is {name}", values / (values - 1)
            yield f"√(m / (m − 1)), where m is {name}", np.sqrt(values / (values - 1))
            yield from (
                (f"{name} over {other}", values / size) for other, size in found if other > name and other in sizes
            )


def _offset(actual: Any, expected: Any) -> Hint | None:
    offset = float(np.median(actual - expected))
    if abs(offset) > 1e-7 and agree(actual - offset, expected):
        amount = f"{_number(abs(offset))} too {'high' if offset > 0 else 'low'}"
        return Hint(amount, f"is always {amount}. Check what you start from, and each constant that you add.")
    return None


def _reordered(pairs: list[Pair]) -> Hint | None:
    if all(pair.expected.ndim for pair in pairs):
        for cause, reorder, text in _REORDERINGS:
            if all(agree(pair.actual, reorder(pair.expected)) for pair in pairs):
                return Hint(cause, text)
        longer = [pair for pair in pairs if len(pair.expected) > 2]
        if longer and all(agree(pair.actual[:-1], pair.expected[1:]) for pair in longer):
            return Hint("shifted early", "has each entry one place too early. Check what is recorded first.")
        if longer and all(agree(pair.actual[1:], pair.expected[:-1]) for pair in longer):
            return Hint("shifted late", "has each entry one place too late. Record it after the step, not before.")
    return None


def _one_part(exercise: Exercise, pairs: list[Pair], wrong: list[Pair]) -> Hint | None:
    if not all(pair.expected.ndim for pair in pairs):
        return None
    table = all(pair.expected.ndim == 2 for pair in pairs)
    for axis, word in ((1, "column"), (0, "row")) if table else ((0, "entry"),):
        telling = [pair for pair in wrong if pair.expected.shape[axis] > 2]
        if len(telling) < 3:
            continue
        for name, index in _PARTS:
            wide = [pair for pair in wrong if pair.expected.shape[axis] > max(index, 0)]
            if len(wide) == len(wrong) and all(agree(*(np.delete(x, index, axis) for x in pair[1:])) for pair in wide):
                return Hint(
                    f"{name} {word} wrong", f"is right except for its {name} {word}. Check how that one is treated."
                )
        # In a fit, a right intercept says little about the rest.
        if not table and not exercise.has_objective and all(agree(*(x[0] for x in pair[1:])) for pair in pairs):
            return Hint(
                "only the first entry right",
                "is right in its first entry only. Is something carried over from one to the next?",
            )
    return None


def _number(value: float) -> str:
    fraction = Fraction(value).limit_denominator(12)
    return str(fraction) if abs(fraction - value) <= 1e-6 * abs(value) else f"{value:.4g}"
