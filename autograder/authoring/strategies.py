"""Strategies that follow the recorder from small, readable cases to large ones.

Hypothesis favours repeated and extreme values, which hide index bugs and make sound methods disagree. So these take
one seed per case from it and spread their values evenly. While shrinking, Hypothesis chooses every value itself.
"""

import math
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

Size = Literal["shrinking", "small", "halves", "medium", "large"]
Item = TypeVar("Item")

_ROWS = {"medium": (4, 12), "large": (101, 140)}
_COLUMNS = {"medium": (1, 4), "large": (3, 6)}
_SMALL_ROWS, _SMALL_COLUMNS, _SMALL_NUMBER, _SMALL_COUNT = 3, 2, 4, 3


@dataclass(frozen=True)
class Stage:
    size: Size = "medium"
    salt: int = 0


_OUTSIDE_A_RECORDING = Stage()
stage: ContextVar[Stage] = ContextVar("stage", default=_OUTSIDE_A_RECORDING)

_generator = st.shared(
    st.binary(min_size=8, max_size=8).map(lambda seed: np.random.default_rng([stage.get().salt, *seed])),
    key="autograder",
)


def rows(least: int = 1, most: int | None = None) -> st.SearchStrategy[int]:
    """A number of rows: up to 3 in small cases, about 10 in most, and over 100 in a few."""
    return _extent(_ROWS, (1, _SMALL_ROWS), least, most)


def columns(least: int = 1, most: int | None = None) -> st.SearchStrategy[int]:
    """A number of features: 1 or 2 in small cases, up to 4 in most, and up to 6 in a few."""
    return _extent(_COLUMNS, (1, _SMALL_COLUMNS), least, most)


def counts(least: int, most: int) -> st.SearchStrategy[int]:
    """A whole number such as a degree or a count of steps. Small cases keep near `least`."""
    return _extent({"medium": (least, most), "large": (least, most)}, (least, least + _SMALL_COUNT - 1), least, most)


def numbers(low: float = -5, high: float = 5) -> st.SearchStrategy[float]:
    """A float in [low, high]. In small cases it is whole, where the range holds two or more whole numbers."""
    return arrays((), low, high).map(float)


@st.composite
def one_of(draw: st.DrawFn, values: Sequence[Item]) -> Item:
    """One of `values`, each as likely as the next."""
    return values[_whole(draw, 0, len(values) - 1)]


@st.composite
def arrays(
    draw: st.DrawFn, shape: int | tuple[int, ...], low: float = -5, high: float = 5, *, integers: bool = False
) -> NDArray[Any]:
    """Floats in [low, high], or int64 with `integers`. Small cases hold small whole numbers, others two decimals."""
    size = stage.get().size
    step = 1 if integers else _step(size, low, high)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    if size not in _ROWS and step >= 0.5:
        reach = int(_SMALL_NUMBER / step)
        middle = min(max(0, first), last)
        first, last = max(first, middle - reach), min(last, middle + reach)
    if size == "shrinking":
        count = int(np.prod(shape))
        whole = np.array(draw(st.lists(st.integers(first, last), min_size=count, max_size=count)), dtype=np.int64)
        whole = whole.reshape(shape)
    else:
        whole = draw(_generator).integers(first, last + 1, shape)
    return whole if integers else np.round(whole * float(step), 12)


def _step(size: Size, low: float, high: float) -> float:
    magnitude = 10.0 ** math.floor(math.log10(high - low)) if high > low else 1e-9
    if size in _ROWS:
        return min(0.01, magnitude / 100)
    if math.floor(high) - math.ceil(low) >= 1 and high - low > 1:
        return 0.5 if size == "halves" else 1
    return magnitude / 10


@st.composite
def _extent(
    draw: st.DrawFn, spans: dict[str, tuple[int, int]], small: tuple[int, int], least: int, most: int | None
) -> int:
    low, high = spans.get(stage.get().size, small)
    low, high = max(low, least), max(high, least + 1)
    return _whole(draw, low, high) if most is None else _whole(draw, min(low, most), min(high, most))


def _whole(draw: st.DrawFn, low: int, high: int) -> int:
    if stage.get().size == "shrinking":
        return draw(st.integers(low, high))
    return int(draw(_generator).integers(low, high + 1))
