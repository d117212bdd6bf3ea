"""Finds a condition on the arguments that separates the right answers from the wrong ones."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np

from ..suite.suite import Exercise
from .evidence import Hint, Sample

_LEAST_EACH_SIDE = 3
# A wrong method lands on the right answer now and then, with small whole numbers.
_MOST_LUCKY = 0.1
_FIXED_SIZE = "Take sizes from the arguments, and check each sum and its `axis`."

Condition = tuple[str, str, Any]


def right_only_when(exercise: Exercise, samples: list[Sample]) -> Hint | None:
    right = np.array([sample.right for sample in samples])
    if min(right.sum(), (~right).sum()) < _LEAST_EACH_SIDE or exercise.is_class:
        return None
    columns = dict(zip(exercise.parameters, zip(*(sample.args for sample in samples), strict=False), strict=False))
    fitting = [
        (right[~holds].sum(), -order, words, advice)
        for order, (words, advice, holds) in enumerate(_conditions(columns))
        if holds.sum() >= _LEAST_EACH_SIDE
        and right[holds].all()
        and right[~holds].sum() <= min(_MOST_LUCKY * (~holds).sum(), holds.sum())
    ]
    if not fitting:
        return None
    _, _, words, advice = min(fitting, key=lambda fit: (fit[0], -fit[1]))
    return Hint(f"right only when {words}", f"It is right only when {words}. {advice}")


def _conditions(columns: dict[str, Any]) -> Iterator[Condition]:
    lengths, counts = {}, {}
    for name, values in columns.items():
        if all(isinstance(value, int | float) for value in values):
            numbers = np.array(values)
            counts[name] = numbers
            yield f"`{name}` is 0", f"So the slip is in the part that uses `{name}`.", numbers == 0
            for special in np.unique(numbers)[:40]:
                if special and special == round(special, 1):
                    yield f"`{name}` is {special:g}", f"Check how `{name}` is used.", numbers == special
            yield f"`{name}` is 0 or 1", f"Check how `{name}` is used.", (numbers == 0) | (numbers == 1)
            yield f"`{name}` is not negative", "Check what happens to the sign.", numbers >= 0
        elif all(isinstance(value, np.ndarray | list | float) for value in values):
            lengths[name] = np.array([len(value) if not isinstance(value, float) else 1 for value in values])
            if not any(isinstance(value, list) for value in values):
                yield from _array_conditions(name, [np.asarray(value) for value in values])
    for (array, length), (number, count) in ((a, c) for a in lengths.items() for c in counts.items()):
        if count.dtype.kind == "i" and count.min() > 0:
            yield (
                f"`{number}` divides the length of `{array}` exactly",
                "Check the last, shorter part.",
                length % count == 0,
            )
            yield (
                f"`{number}` is at least the length of `{array}`",
                "Check what changes between parts.",
                count >= length,
            )
    for (first, a), (second, b) in permutations(lengths.items(), 2):
        if first < second:
            yield f"`{first}` and `{second}` have the same length", "Check which one each size comes from.", a == b


def _array_conditions(name: str, arrays: list[Any]) -> Iterator[Condition]:
    def where(test: Any) -> Any:
        return np.array([bool(test(array)) for array in arrays])

    rows = np.array([len(array) if array.ndim else 0 for array in arrays])
    table = all(array.ndim == 2 for array in arrays)
    one, many = ("row", "rows") if table else ("entry", "entries")
    if table:
        widths = np.array([array.shape[1] for array in arrays])
        for width in np.unique(widths):
            yield f"`{name}` has {width} column{'s' * int(width != 1)}", _FIXED_SIZE, widths == width
        yield f"`{name}` is square", "Rows and columns may be mixed up: check each transpose.", widths == rows
    yield f"`{name}` is a single number", "It must work entry by entry on an array too.", rows == 0
    yield f"`{name}` is an array", "It must work on a single number too.", rows > 0
    yield f"`{name}` has one {one}", f"Check how the {many} are combined.", rows == 1
    for count in np.unique(rows[rows > 1]):
        yield f"`{name}` has {count} {many}", _FIXED_SIZE, rows == count
    yield f"`{name}` has few {many}", "Look for a fixed size or limit.", rows <= 100
    for count in np.unique(rows[(rows > 1) & (rows < 100)]):
        yield f"`{name}` has at most {count} {many}", "Look for a fixed size or limit.", rows <= count
    yield f"`{name}` has no negative numbers", "Check what happens to the sign.", where(lambda a: (a >= 0).all())
    yield f"`{name}` holds whole numbers", "Look for `int` or `//`.", where(lambda a: (a == np.round(a)).all())
    yield f"`{name}[0]` is 0", "Check how the first entry is treated.", where(lambda a: a.ndim == 1 and not a[:1].any())
