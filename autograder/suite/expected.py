"""Compares a batch of answers with recorded ones, by value and in one step where the shapes agree."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..wire.answers import Answers
from ..wire.values import Numbers, Other
from .conform import Mismatch, conform, holds_floats

# An entry that should be 0 comes out as rounding error on the scale of its array's largest.
_SHARE_OF_LARGEST = 1e-3
_ROUNDING = 1e-12
_MOST_LAYOUTS = 4


@dataclass(frozen=True)
class Tolerance:
    rtol: float = 1e-6
    atol: float = 1e-9
    exact_zeros: bool = False


@dataclass
class Comparison:
    numbers: Numbers
    """The answers laid out as the expected ones are, with NaN for a call in `misshapen`."""
    misshapen: list[int]
    """Calls that raised, or gave another kind or shape of value."""
    wrong: list[int]


class Expected:
    def __init__(self, answers: Answers, values: list[Any], tolerance: Tolerance) -> None:
        self.answers, self.values, self.tolerance = answers, values, tolerance
        self.numbers = answers.numbers
        self.all_finite = bool(np.isfinite(self.numbers).all())
        self.sizes = np.abs(np.nan_to_num(self.numbers, posinf=0, neginf=0))

    @cached_property
    def allowed(self) -> Numbers:
        """How far each number may be off."""
        leaves = np.array([size for size in self.answers.layout[0] if size], dtype=np.intp)
        if not len(leaves):
            return self.sizes
        largest = np.repeat(np.maximum.reduceat(self.sizes, np.cumsum(leaves) - leaves), leaves)
        allowed: Numbers = self.tolerance.atol + self.tolerance.rtol * (self.sizes + _SHARE_OF_LARGEST * largest)
        whole = np.array([not holds_floats(value) for value in self.values])[self.answers.owners]
        allowed[whole] = np.minimum(allowed[whole], 1e-6)
        if self.tolerance.exact_zeros:
            allowed[self.numbers == 0] = 0
        return allowed

    def compare(self, actual: Answers) -> Comparison:
        numbers, misshapen = (actual.numbers, []) if self._same_layout(actual) else self._aligned(actual)
        return Comparison(numbers, misshapen, self._calls_off(numbers, self.allowed, misshapen))

    def matches(self, actual: Answers) -> bool:
        """Whether `compare` would find nothing wrong. It gives up early, as most comparisons with a mistake fail."""
        if len(actual.numbers) != len(self.numbers) or not self.within(actual.numbers, self.allowed).all():
            return False
        return not self.compare(actual).wrong

    def not_identical(self, comparison: Comparison) -> list[int]:
        """Calls whose answers differ from the recorded ones by more than the last digits."""
        return self._calls_off(comparison.numbers, _ROUNDING * self.sizes, comparison.misshapen)

    def within(self, numbers: Numbers, allowed: Numbers) -> NDArray[np.bool_]:
        """Needs NumPy's floating-point warnings off, as they are while the judge works."""
        close: NDArray[np.bool_] = np.abs(numbers - self.numbers) <= allowed
        if not self.all_finite:
            close |= ~np.isfinite(self.numbers) & (
                (numbers == self.numbers) | (np.isnan(numbers) & np.isnan(self.numbers))
            )
        return close

    def _same_layout(self, actual: Answers) -> bool:
        known = self.answers.known_layouts
        return not actual.errors and (actual.forms == self.answers.forms or any(actual.forms is f for f, _ in known))

    def _aligned(self, actual: Answers) -> tuple[Numbers, list[int]]:
        numbers, misshapen = self._align(actual)
        known = self.answers.known_layouts
        # Whether containers fit depends on their forms alone, and other students will use the same ones.
        fits = not misshapen and not actual.errors and actual.layout[1] == self.answers.layout[1]
        if fits and len(known) < _MOST_LAYOUTS and not any(isinstance(value, Other) for value in self.values):
            known.append((actual.forms, actual.layout))
        return numbers, misshapen

    def _calls_off(self, numbers: Numbers, allowed: Numbers, misshapen: list[int]) -> list[int]:
        close = self.within(numbers, allowed)
        if close.all():
            return misshapen
        return sorted({*self.answers.owners[~close].tolist(), *misshapen})

    def _align(self, actual: Answers) -> tuple[Numbers, list[int]]:
        numbers = np.full(len(self.numbers), np.nan)
        starts, misshapen = self.answers.layout[1], []
        for call, (form, wanted) in enumerate(zip(actual.forms, self.answers.forms, strict=True)):
            error, wanted_error = actual.error(call), self.answers.error(call)
            if error or wanted_error:
                if not (error and wanted_error and error.kind == wanted_error.kind):
                    misshapen.append(call)
            elif form == wanted:
                numbers[starts[call] : starts[call + 1]] = actual.numbers_of(call)
            elif not isinstance(self.values[call], Other):
                try:
                    numbers[starts[call] : starts[call + 1]] = self._reshaped(actual.value(call), call)
                except Mismatch:
                    misshapen.append(call)
        return numbers, misshapen

    def _reshaped(self, value: Any, call: int) -> Numbers:
        reshaped = Answers.of([conform(value, self.values[call])])
        if reshaped.forms[0] != self.answers.forms[call]:
            raise Mismatch
        return reshaped.numbers
