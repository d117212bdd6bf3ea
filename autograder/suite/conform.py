"""Any right way earns full marks: puts an answer into the containers that the reference used."""

from typing import Any

import numpy as np

from ..wire.values import Other

_NUMBERS = (int, float, np.ndarray, np.generic)


class Mismatch(Exception):
    """The answer has another shape, or is another kind of thing."""


def conform(actual: Any, expected: Any) -> Any:
    """A list may stand for an array or a tuple, a one-element array for a number, and floats for labels."""
    if isinstance(expected, _NUMBERS):
        return _as_numbers(actual, np.asarray(expected), isinstance(expected, np.ndarray))
    if isinstance(expected, list | tuple):
        if not _is_sequence(actual) or len(actual) != len(expected):
            raise Mismatch
        if type(actual) is np.ndarray and actual.ndim == 1 and all(type(item) is float for item in expected):
            return type(expected)(actual)
        return type(expected)(map(conform, actual, expected))
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            raise Mismatch
        return {key: conform(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, Other) or type(actual) is type(expected):
        return actual
    raise Mismatch


def holds_floats(value: Any) -> bool:
    if isinstance(value, dict):
        return holds_floats(list(value.values()))
    if isinstance(value, list | tuple):
        return any(map(holds_floats, value))
    return isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _as_numbers(actual: Any, expected: Any, as_array: bool) -> Any:
    if isinstance(actual, list | tuple):
        if expected.ndim and len(actual) == len(expected):
            actual = np.array([conform(*pair) for pair in zip(actual, expected, strict=True)], dtype=float)
        elif len(actual) == 1 and expected.size == 1:
            return _as_numbers(actual[0], expected, as_array)
    if not isinstance(actual, _NUMBERS):
        raise Mismatch
    if type(actual) is int and not expected.shape:
        return actual
    try:
        array = np.asarray(actual, dtype=float)
    except OverflowError:
        raise Mismatch from None
    if array.shape != expected.shape:
        if array.size != expected.size or array.size > 1:
            raise Mismatch
        array = array.reshape(expected.shape)
    if expected.dtype.kind != "f" and np.isfinite(array).all() and (array.astype(expected.dtype) == array).all():
        array = array.astype(expected.dtype)
    return array if as_array else array[()]


def close(actual: Any, expected: Any, *, rtol: float = 1e-6, atol: float = 1e-8) -> bool:
    """Whether two numbers or arrays agree, allowing for rounding. NaN and infinity agree with nothing."""
    # Strictly less than infinity, or an infinite `expected` would allow any difference.
    gap = np.abs(np.subtract(actual, expected))
    return bool(((gap <= atol + rtol * np.abs(expected)) & (gap < np.inf)).all())
