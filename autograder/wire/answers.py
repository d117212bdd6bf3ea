"""What a function gave for a batch of calls."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .frames import text, texts, to_json
from .values import Form, Numbers, Packer, Unpacker, WireError, leaf_sizes

# Kinds of Raised that are the grader's own verdicts and not Python exceptions.
TIME_LIMIT = "time limit"
CRASH = "crash"
TOO_LARGE = "too large"
NOT_RUN = "not run"
SOLVER = "ready-made solver"
NOT_ALLOWED = "not allowed"
NOT_DATA = "not plain data"
# After one of these, the worker is not used again.
FATAL = (TIME_LIMIT, CRASH, TOO_LARGE, "MemoryError")


@dataclass(frozen=True)
class Raised:
    kind: str
    message: str
    where: str = ""
    line: str = ""
    function: str = ""
    """The student's innermost function or, at a time limit, the one that never returned."""
    explanation: str = ""
    """What the loader knows of the cause, such as why a name is missing."""


@dataclass
class Answers:
    forms: list[Form]
    """One per call. {"raised": i} points into `errors`."""
    numbers: Numbers
    errors: list[Raised] = field(default_factory=list)
    changed: dict[int, list[str]] = field(default_factory=dict)
    """By call: the positions or keywords of the arguments that it changed."""
    printed: str = ""
    seconds: float = 0

    @classmethod
    def of(cls, values: list[Any]) -> "Answers":
        """As a worker would have sent them."""
        packer = Packer(exact=False)
        forms = json.loads(to_json([packer.pack(value) for value in values]))
        return cls(forms, np.frombuffer(packer.numbers()))

    @classmethod
    def failure(cls, count: int, raised: Raised) -> "Answers":
        return cls([{"raised": 0}] * count, np.empty(0), [raised])

    @property
    def is_fatal(self) -> bool:
        return any(error.kind in FATAL for error in self.errors)

    @cached_property
    def layout(self) -> tuple[list[int], list[int]]:
        """The size of every array, and where each call's numbers start (with the total at the end)."""
        sizes: list[int] = []
        first_leaves = [0]
        for form in self.forms:
            leaf_sizes(form, sizes)
            first_leaves.append(len(sizes))
        starts = list(accumulate(sizes, initial=0))
        return sizes, [starts[leaf] for leaf in first_leaves]

    @cached_property
    def known_layouts(self) -> list[tuple[list[Form], tuple[list[int], list[int]]]]:
        """Other forms that have been found to hold these very numbers in the same order, each with its layout."""
        return []

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """The call that each number belongs to."""
        return np.repeat(np.arange(len(self.forms)), np.diff(self.layout[1]))

    def numbers_of(self, call: int) -> Numbers:
        starts = self.layout[1]
        return self.numbers[starts[call] : starts[call + 1]]

    def value(self, call: int) -> Any:
        return Unpacker(self.numbers, self.layout[1][call]).unpack(self.forms[call])

    def error(self, call: int) -> Raised | None:
        form = self.forms[call]
        return self.errors[form["raised"]] if type(form) is dict and "raised" in form else None


def read_parts(head: dict[str, Any], body: bytes, wanted: Sequence[tuple[int, Answers | None]]) -> list[Answers]:
    """The answers to the first few batches. `wanted` has each batch's `count` and `like`."""
    parts, seconds = head.get("parts"), head.get("seconds")
    if type(parts) is not list or not 0 < len(parts) <= len(wanted) or type(seconds) is not float:
        raise WireError("a reply lacks a part")
    read, start = [], 0
    for part, (count, like) in zip(parts, wanted, strict=False):
        if type(part) is not dict or type(size := part.get("size")) is not int or not 0 <= size <= len(body) - start:
            raise WireError("a reply has the wrong length")
        read.append(read_answers(part, body[start : start + size], count, like))
        start += size
    # The whole is what the judge could check from outside.
    read[-1].seconds += max(0, seconds - sum(answers.seconds for answers in read))
    return read


def read_answers(head: dict[str, Any], body: bytes, count: int, like: Answers | None = None) -> Answers:
    """Raises WireError unless the reply holds `count` sound answers. Forms equal to `like`'s need no checking."""
    forms, errors, changed, seconds = (head.get(key) for key in ("forms", "errors", "changed", "seconds"))
    if not (type(forms) is type(errors) is list and type(changed) is dict and type(seconds) is float and seconds >= 0):
        raise WireError("a reply lacks a part")
    if len(forms) != count or len(body) % 8 or len(errors) > count:
        raise WireError("a reply has the wrong length")
    if not all(call.isascii() and call.isdigit() and len(call) < 9 and int(call) < count for call in changed):
        raise WireError("a reply names a call that was not made")
    answers = Answers(
        forms,
        np.frombuffer(body),
        [_raised(error) for error in errors],
        {int(call): texts(names) for call, names in changed.items()},
        text(head.get("printed"), 1 << 20),
        seconds,
    )
    known = [(like.forms, like.layout), *like.known_layouts] if like and not like.errors else []
    if match := next((pair for pair in known if pair[0] == forms), None):
        answers.forms, answers.layout = match
    elif any(type(f) is dict and "raised" in f and f["raised"] not in range(len(errors)) for f in forms):
        raise WireError("a reply points to no error")
    if answers.layout[1][-1] != len(answers.numbers):
        raise WireError("a reply's numbers do not fit its shapes")
    return answers


def _raised(fields: Any) -> Raised:
    if len(parts := texts(fields)) != 6:
        raise WireError("a reply has a malformed error")
    return Raised(*parts)
