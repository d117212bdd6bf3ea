"""Stands in for `reference` in an author's checks, and holds its answers but none of its code."""

import json
from collections import defaultdict
from functools import partial
from types import ModuleType
from typing import Any, NoReturn, Self

import numpy as np

from ...authoring.callables import plain
from ...model.errors import CourseError
from ...suite.suite import Stored
from ...wire.frames import to_json
from ...wire.values import TooLarge

# A check computes its arguments anew, and another machine may round them differently.
_ROUNDING = 1e-11


class Unrecorded(Exception):
    """A check asked the reference something that only its code could answer."""


class RecordedReference:
    """Given the real module, it records what checks ask of it. Otherwise it answers from those records."""

    def __init__(self, real: ModuleType | None = None) -> None:
        self.real = real
        self.functions: set[str] = set()
        self.constants: dict[str, Stored] = {}
        self.calls: dict[str, dict[bytes, tuple[Stored, Stored]]] = defaultdict(dict)
        """Calls with their answers, by the call's form and then its numbers."""
        self.asked = 0
        self.missed = 0
        """How many of the requests in `asked` had no record."""
        self.module = ModuleType("reference")
        vars(self.module)["__getattr__"] = self._attribute

    def dump(self) -> bytes:
        pairs = [pair for alike in self.calls.values() for pair in alike.values()]
        fields = {"functions": sorted(self.functions), "constants": self.constants, "calls": pairs}
        return json.dumps(fields, default=lambda stored: [stored.form, stored.numbers.tolist()]).encode()

    @classmethod
    def load(cls, data: bytes) -> Self:
        def stored(fields: list[Any]) -> Stored:
            return Stored(fields[0], np.array(fields[1], dtype=float))

        fields, reference = json.loads(data), cls()
        reference.functions = set(fields["functions"])
        reference.constants = {name: stored(value) for name, value in fields["constants"].items()}
        for call, answer in fields["calls"]:
            reference._keep(stored(call), stored(answer))
        return reference

    def _attribute(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if self.real and callable(getattr(self.real, name)):
            self.functions.add(name)
        if name in self.functions:
            return partial(self._call, name)
        if not self.real:
            return self.constants[name].fresh() if name in self.constants else self._miss(name)
        value = getattr(self.real, name)
        if stored := _as_data(value):
            self.constants[name] = stored
        return value

    def _call(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        self.asked += 1
        call = _as_data((name, args, kwargs), with_functions=True)
        if call and (known := self._answer_to(call)):
            return known.fresh()
        if not self.real:
            self._miss(name)
        self.missed += 1
        value = getattr(self.real, name)(*args, **kwargs)
        answer, after = _as_data(value), _as_data((name, args, kwargs), with_functions=True)
        # A record could not repeat a change to the arguments.
        if call and answer and after and (call.form, call.numbers.tobytes()) == (after.form, after.numbers.tobytes()):
            self._keep(call, answer)
        return value

    def _keep(self, call: Stored, answer: Stored) -> None:
        self.calls[to_json(call.form)][call.numbers.tobytes()] = call, answer

    def _answer_to(self, call: Stored) -> Stored | None:
        alike = self.calls[to_json(call.form)]
        if same := alike.get(call.numbers.tobytes()):
            return same[1]
        if self.real or not alike:
            return None
        nearest, answer = min(alike.values(), key=lambda pair: _distance(call, pair[0]))
        return answer if _distance(call, nearest) <= _ROUNDING else None

    def _miss(self, name: str) -> NoReturn:
        self.missed += 1
        raise Unrecorded(f"`reference.{name}` is used in a way that recorded values cannot stand in for")


def _distance(a: Stored, b: Stored) -> float:
    """The largest difference between their numbers, as a share of the largest number."""
    share = float(np.abs(a.numbers - b.numbers).max() / np.abs(a.numbers).max())
    return np.inf if np.isnan(share) else share


def _as_data(value: Any, *, with_functions: bool = False) -> Stored | None:
    """None for anything but plain data. The checks' own functions count as data in a call, as their text is shipped."""
    try:
        stored = Stored.of(plain(value) if with_functions else value)
    except (CourseError, TooLarge):
        return None
    return None if '{"other":' in to_json(stored.form) else stored
