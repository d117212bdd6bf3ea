"""Shows a failing call: as aligned text to read, and as a snippet to paste and run."""

from typing import Any

import numpy as np

from ..diagnosis.evidence import Failure
from ..model.result import CodeError, Counterexample
from ..suite.expected import Tolerance
from ..suite.suite import Exercise
from ..wire.answers import NOT_ALLOWED, SOLVER, TIME_LIMIT, TOO_LARGE, Raised
from ..wire.formula import Formula
from ..wire.values import Other

_MOST_ROWS, _MOST_ITEMS, _MOST_CHARACTERS = 12, 12, 1500
_ROUNDING_NOISE = 1e-12
_MESSAGES = {
    TIME_LIMIT: "It was still running when its time ran out.",
    TOO_LARGE: "What it returned is too large, or nested too deeply, to be checked.",
    "MemoryError": "It asked for more memory than is allowed.",
}


def counterexample(exercise: Exercise, failure: Failure, tolerance: Tolerance | None = None) -> Counterexample:
    inputs: dict[str, Any] = {}
    expressions: list[str] = []
    objects: dict[int, str] = {}
    for index, call in enumerate(failure.calls):
        names = [] if call.attribute else exercise.parameters
        labels = [
            _label(names[place] if place < len(names) else "data", value, inputs)
            for place, value in enumerate(call.args or ())
        ]
        labels += [f"{key}={_label(key, value, inputs)}" for key, value in call.kwargs.items()]
        callee = f"{objects.get(call.target, 'model')}.{call.attribute}" if call.attribute else exercise.name
        expression = callee if call.args is None else f"{callee}({', '.join(labels)})"
        is_used = any(later.attribute and later.target == index for later in failure.calls)
        if is_used or (not call.attribute and index < len(failure.calls) - 1):
            objects[index] = f"model{len(objects) + 1 if objects else ''}"
            expression = f"{objects[index]} = {expression}"
        expressions.append(expression)
    lines = ["import numpy as np", *(line for name, value in inputs.items() for line in _assignment(name, value))]
    # Only where 0 would be accepted, so that what is shown as expected is a right answer.
    noise = min(tolerance.atol, _ROUNDING_NOISE) if tolerance else 0
    has_expected = failure.has_expected and not isinstance(failure.expected, Other)
    return Counterexample(
        call="; ".join(expressions),
        inputs={name: shown(value) for name, value in inputs.items()},
        snippet="\n".join([*lines, *expressions[:-1], f"print({expressions[-1]})"]),
        expected=shown(_zeroed(failure.expected, noise)) if has_expected else "",
        actual="" if failure.error else _shown_beside(failure.actual, failure.expected),
        error=code_error(failure.error) if failure.error else None,
        detail=failure.detail[:_MOST_CHARACTERS],
    )


def code_error(error: Raised) -> CodeError:
    message = error.message or _MESSAGES.get(error.kind, "")
    if error.kind in (SOLVER, NOT_ALLOWED):
        message = f"Graded functions may not use {error.message}."
    return CodeError(error.kind, message, error.where, error.line)


def _label(name: str, value: Any, inputs: dict[str, Any]) -> str:
    """A name for `value` among `inputs`, which it joins."""
    for label, other in inputs.items():
        if isinstance(value, np.ndarray) and label.startswith("data") and np.array_equal(other, value):
            return label
    label = name if name not in inputs else f"{name}{len(inputs)}"
    inputs[label] = value
    return label


def _zeroed(value: Any, noise: float) -> Any:
    """A solver's 3.7e-17 is the 0 that a student gets by hand."""
    if isinstance(value, list | tuple):
        items = [_zeroed(item, noise) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict):
        return {key: _zeroed(item, noise) for key, item in value.items()}
    if isinstance(value, float | np.floating | np.ndarray) and np.asarray(value).dtype.kind == "f":
        return np.where(np.abs(value) < noise, 0.0, value)
    return value


def _shown_beside(actual: Any, expected: Any) -> str:
    """With more digits, where the usual ones would make a wrong answer look right."""
    usual = shown(actual)
    return shown(actual, digits=12) if usual == shown(expected) else usual


def shown(value: Any, digits: int = 6) -> str:
    text = _shown(value, digits)
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"


def _shown(value: Any, digits: int) -> str:
    if isinstance(value, float | np.floating):
        return f"{value + 0.0:.{digits}g}"
    if isinstance(value, np.ndarray):
        return _shown_array(value, digits)
    if isinstance(value, list | tuple):
        parts = [_shown(item, digits) for item in value[:_MOST_ITEMS]] + ["…"] * (len(value) > _MOST_ITEMS)
        joined = ", ".join(parts)
        joined = joined if "\n" not in joined else ",\n".join(parts).replace("\n", "\n ")
        return f"({joined})" if isinstance(value, tuple) else f"[{joined}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k!r}: {_shown(v, digits)}" for k, v in list(value.items())[:_MOST_ITEMS]) + "}"
    if isinstance(value, Formula):
        return "\n".join([value.source, *(f"with {name} = {_shown(v, digits)}" for name, v in value.constants.items())])
    return f"a value of type {ascii(value.kind)[1:-1]}" if isinstance(value, Other) else repr(value)


def _shown_array(array: Any, digits: int) -> str:
    if array.ndim == 0:
        return _shown(array.item(), digits)
    if array.ndim > 2 or not array.size:
        return f"an array of shape {array.shape}"
    cut = array.shape[-1] > _MOST_ITEMS or (array.ndim == 2 and len(array) > _MOST_ROWS)
    table = [[_shown(x, digits) for x in row] for row in np.atleast_2d(array)[:_MOST_ROWS, :_MOST_ITEMS].tolist()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    more = ", …" * (array.shape[-1] > _MOST_ITEMS)
    rows = ["[" + ", ".join(map(str.rjust, row, widths)) + more + "]" for row in table]
    text = rows[0] if array.ndim == 1 else "[" + ",\n ".join(rows + ["…"] * (len(array) > _MOST_ROWS)) + "]"
    return f"{text}  (shape {array.shape})" if cut else text


def _assignment(name: str, value: Any) -> list[str]:
    if not isinstance(value, Formula):
        return [f"{name} = {_literal(value)}"]
    lines = ["import math"] * ("math." in value.source)
    lines += [line for key, constant in value.constants.items() for line in _assignment(key, constant)]
    if value.def_name is None:
        return [*lines, f"{name} = {value.source}"]
    return [*lines, value.source] + [f"{name} = {value.def_name}"] * (name != value.def_name)


def _literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return (
            f"np.array({_literal(value.tolist())})" if value.size else f"np.zeros({value.shape}, {value.dtype.name!r})"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Formula):
        return value.source
    if isinstance(value, float):
        return repr(float(value)).replace("inf", "np.inf").replace("nan", "np.nan")
    return repr(value.item() if isinstance(value, np.generic) else value)
