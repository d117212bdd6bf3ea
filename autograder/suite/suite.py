"""What a suite holds."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from typing import Any, Literal

import numpy as np

from ..model.limits import Limits
from ..wire.answers import Answers
from ..wire.calls import Call, encode_batch
from ..wire.values import Form, Numbers, Packer, Unpacker
from .expected import Expected, Tolerance


@dataclass
class Stored:
    """Values packed exactly, and unpacked on first use."""

    form: Form
    numbers: Numbers

    @classmethod
    def of(cls, value: Any) -> "Stored":
        packer = Packer(exact=True)
        return cls(packer.pack(value), np.frombuffer(packer.numbers()))

    def fresh(self) -> Any:
        return Unpacker(self.numbers, trusted=True).unpack(self.form)

    @cached_property
    def value(self) -> Any:
        return self.fresh()


@dataclass
class Recording:
    """Calls in order, from small to large, with the reference's answers."""

    stored_calls: Stored
    stored_values: Stored
    answers: Answers
    tolerance: Tolerance
    case_starts: list[int]
    """The first call of each case, and then the number of calls."""
    small_cases: int = 0
    """How many of the first cases were drawn small enough to work by hand."""

    @cached_property
    def calls(self) -> list[Call]:
        return [Call(*fields) for fields in self.stored_calls.value]

    @cached_property
    def batch(self) -> bytes:
        return encode_batch(self.calls)

    @cached_property
    def expected(self) -> Expected:
        return Expected(self.answers, self.stored_values.value, self.tolerance)

    @property
    def cases(self) -> int:
        return len(self.case_starts) - 1

    def case_of(self, call: int) -> int:
        return bisect_right(self.case_starts, call) - 1

    def calls_of(self, case: int) -> range:
        return range(self.case_starts[case], self.case_starts[case + 1])


@dataclass
class Check:
    title: str
    weight: float
    edge: bool
    recording: Recording
    kind: Literal["reference", "property"] = "reference"
    key: int = -1
    """Its place among the author's declarations. A public suite has none."""
    inputs: list[Stored] = field(default_factory=list)
    """For a property whose code can be run: what was drawn for each case."""
    source: str = ""
    """The code of a property that its author shares with students."""
    curvature: Stored | None = None
    """In a public suite, for each call: the objective's shape near its minimum, which stands in for its formula."""


@dataclass
class Mistake:
    name: str
    hint: str
    answers: list[Answers]
    """One per check."""
    fails: list[int]
    """The checks on which it differs from the reference."""

    @cached_property
    def expected(self) -> dict[int, Expected]:
        """By check, filled in as comparisons need them."""
        return {}


@dataclass
class PlotSpec:
    title: str
    x_label: str
    y_label: str
    log_x: bool
    key: int
    recording: Recording
    curves: Stored
    """The reference's x and y."""


@dataclass
class Exercise:
    name: str
    points: float
    cpu_seconds: float
    parameters: list[str]
    checks: list[Check]
    """Ordinary ones first."""
    is_class: bool = False
    methods: list[str] = field(default_factory=list)
    guards_arguments: bool = False
    has_objective: bool = False
    formula: str = ""
    mistakes: list[Mistake] = field(default_factory=list)
    plots: list[PlotSpec] = field(default_factory=list)

    def argument_names(self, places: Iterable[str]) -> list[str]:
        """A worker names an argument by position or keyword, since a student may have renamed the parameter."""
        names = {str(place): name for place, name in enumerate(self.parameters)} | {n: n for n in self.parameters}
        return [names[place] for place in sorted(set(places)) if place in names]


@dataclass
class Choice:
    name: str
    points: float
    options: dict[str, str]
    key: str = ""
    """Empty in a public suite, as are the hints."""
    hints: dict[str, str] = field(default_factory=dict)


@dataclass
class Written:
    name: str
    points: float
    question: str


@dataclass
class Suite:
    name: str
    title: str
    public: bool
    fingerprint: str
    order: list[str]
    exercises: list[Exercise]
    choices: list[Choice]
    written: list[Written]
    limits: Limits
    packages: list[str]
    solvers: list[str]
    files: dict[str, bytes] = field(default_factory=dict)
    """The author's checks, data and reference by course-relative path. Empty in a public suite."""

    def solution_modules(self) -> dict[str, str]:
        """The source of `reference`, and of the modules beside it that it may import."""
        folder = f"solutions/{self.name}/"
        paths = [path for path in self.files if path.startswith(folder) and path.endswith(".py")]
        return {path[len(folder) : -3]: decode_source(self.files[path]) for path in paths}

    @property
    def max_score(self) -> float:
        return sum(e.points for e in self.exercises) + sum(choice.points for choice in self.choices if choice.key)


def handed_out(name: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """The data among an author's files that students get, by its path in the handout."""
    folder = f"assignments/{name}/"
    own = {path.removeprefix(folder): content for path, content in files.items() if path.startswith(folder)}
    return {path: data for path, data in own.items() if not path.endswith(".py") and not path.startswith("private/")}
