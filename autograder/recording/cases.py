"""Draws one check's cases and runs them against the reference."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..authoring.callables import plain
from ..authoring.declarations import DeclaredCheck
from ..authoring.drawing import draw
from ..authoring.strategies import Size
from ..model.errors import CourseError
from ..suite.conform import conform
from ..suite.expected import Tolerance
from ..suite.student import SAME_OBJECT, Student
from ..suite.suite import Recording, Stored
from ..wire.answers import Answers
from ..wire.calls import Call
from ..wire.frames import to_json
from ..wire.values import Other

_SHARES: dict[Size, float] = {"small": 0.25, "halves": 0.08, "large": 0.03}
_SMALL = ("small", "halves", "shrinking")


@dataclass
class Case:
    inputs: Stored
    size: Size
    calls: list[Call] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)
    returned: Any = None

    @property
    def digest(self) -> bytes:
        return _digest(self.inputs)

    @property
    def difficulty(self) -> tuple[bool, bool, int, float]:
        numbers = np.abs(np.nan_to_num(self.inputs.numbers))
        # Rows of zeros are the smallest inputs, but show a reader the least.
        return self.size not in _SMALL, self.size == "halves", len(numbers), float(np.where(numbers, numbers, 3).sum())


class Reference:
    """One exercise's reference, behind the same `student` that a submission will be."""

    def __init__(self, name: str, function: Any) -> None:
        self.name, self.function = name, function
        self.is_class = isinstance(function, type)
        names = dir(function) if self.is_class else []
        self.methods = [name for name in names if not name.startswith("__") and callable(getattr(function, name))]

    def run(self, function: Callable[..., Any] | None, drawn: Any, size: Size) -> Case:
        """`function` is a property or a plot. Without one, `drawn` holds the arguments of a single call."""
        if function is None and not isinstance(drawn, tuple):
            raise CourseError(
                f"its strategy must give a tuple of arguments, not {type(drawn).__name__}. Use st.tuples."
            )
        case = Case(_stored(plain(drawn), "An input"), size)
        objects: list[Any] = []
        student = Student(self.name, self.methods, lambda call: self._perform(call, case, objects))
        if function is None:
            getattr(student, self.name)(*case.inputs.fresh())
        else:
            case.returned = function(student, **case.inputs.fresh())
        if not case.calls:
            raise CourseError(f"it never calls `student.{self.name}`, so no answer could fail it.")
        if all(isinstance(value, Other) for value in case.values):
            raise CourseError(
                f"it builds a `{self.name}` but reads nothing from it, so any class would pass. "
                "Use @check, and assert on a method's answer or an attribute."
            )
        return case

    def _perform(self, call: Call, case: Case, objects: list[Any]) -> Any:
        stored = _stored(plain(tuple(call)), "An argument")
        case.calls.append(Call(*stored.fresh()))
        args, kwargs, attribute, target = stored.fresh()
        value = getattr(objects[target], attribute) if attribute else self.function
        value = value if args is None else value(*args, **kwargs)
        objects.append(value)
        if attribute and args is not None and (value is None or value is objects[target]):
            case.values.append(SAME_OBJECT)
            return SAME_OBJECT
        if self.is_class and isinstance(value, self.function):
            case.values.append(Other(self.name))
            return case.values[-1]
        answer = _stored(value, "The reference's answer")
        case.values.append(answer.fresh())
        return conform(answer.fresh(), case.values[-1])


def draw_cases(declared: DeclaredCheck, reference: Reference, count: int, label: str, seen: set[bytes]) -> list[Case]:
    """Skips inputs in `seen`, which grows. Fewer than `count` come back where the strategy runs out."""
    cases: list[Case] = []

    def take(size: Size, drawn: Any) -> bool:
        if _digest(_stored(plain(drawn), "An input")) in seen:
            return False
        cases.append(reference.run(declared.function, drawn, size))
        seen.add(cases[-1].digest)
        return True

    for size in (*_SHARES, "medium"):
        wanted = round(_SHARES[size] * count) if size in _SHARES else count - len(cases)
        if size == "large" and declared.function is None and not declared.edge:
            wanted = max(wanted, min(2, count - len(cases) - 1))
        draw(declared.strategy, size, label, wanted, lambda drawn, size=size: take(size, drawn))  # type: ignore[misc]
    return cases


def recording_of(cases: list[Case], tolerance: Tolerance) -> Recording:
    calls: list[tuple[Any, ...]] = []
    starts = [0]
    for case in cases:
        calls += [tuple(call._replace(target=call.target + starts[-1])) for call in case.calls]
        starts.append(len(calls))
    values = [value for case in cases for value in case.values]
    small = sum(case.size in _SMALL for case in cases)
    return Recording(Stored.of(calls), Stored.of(values), Answers.of(values), tolerance, starts, small)


def _digest(stored: Stored) -> bytes:
    return hashlib.sha256(to_json(stored.form).encode() + stored.numbers.tobytes()).digest()


def _stored(value: Any, what: str) -> Stored:
    stored = Stored.of(value)
    if '{"other":' in (form := to_json(stored.form)):
        kind = form.split('{"other":"')[1].split('"')[0]
        raise CourseError(f"{what} holds a {kind}. Use numbers, strings, arrays, lists, tuples, dicts and None.")
    return stored
