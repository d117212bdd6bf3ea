"""What an assignment's files declared, collected while they run."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from hypothesis.strategies import SearchStrategy

from ..model.errors import CourseError
from ..suite.expected import Tolerance
from ..suite.objective import Objective


@dataclass
class ExerciseOptions:
    formula: str = ""
    iterates: bool = False
    tolerance: Tolerance = field(default_factory=Tolerance)
    minimises: Objective | None = None
    changes_arguments: bool = False


@dataclass
class DeclaredCheck:
    exercise: str
    title: str
    strategy: SearchStrategy[Any]
    """Draws a tuple of arguments or, for a property, a dict of its inputs."""
    weight: float
    edge: bool
    cases: int | None
    function: Callable[..., Any] | None = None
    rtol: float | None = None
    atol: float | None = None
    shared: bool = False


@dataclass
class DeclaredPlot:
    exercise: str
    title: str
    x_label: str
    y_label: str
    log_x: bool
    function: Callable[..., Any]


@dataclass
class DeclaredMistake:
    exercise: str
    name: str
    hint: str


@dataclass
class DeclaredChoice:
    question: str
    options: dict[str, str]
    hints: dict[str, str]


@dataclass
class Declarations:
    reference: ModuleType
    options: dict[str, ExerciseOptions] = field(default_factory=dict)
    checks: list[DeclaredCheck] = field(default_factory=list)
    plots: list[DeclaredPlot] = field(default_factory=list)
    mistakes: list[DeclaredMistake] = field(default_factory=list)
    choices: dict[str, DeclaredChoice] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)

    def options_of(self, exercise: str) -> ExerciseOptions:
        return self.options.get(exercise) or ExerciseOptions()


collecting: ContextVar[Declarations] = ContextVar("collecting")


def current() -> Declarations:
    try:
        return collecting.get()
    except LookupError:
        raise CourseError(
            "Checks and mistakes are run by `autograder`, not directly. Try `autograder audit`."
        ) from None
