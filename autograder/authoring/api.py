"""The author's public names. docs/authoring.md is their manual."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from hypothesis import strategies as st

from ..model.errors import CourseError
from ..suite.conform import close
from ..suite.expected import Tolerance
from ..suite.objective import Objective
from .declarations import DeclaredCheck, DeclaredChoice, DeclaredMistake, DeclaredPlot, ExerciseOptions, current
from .strategies import arrays, columns, counts, numbers, one_of, rows

__all__ = [
    "arrays",
    "check",
    "choice",
    "close",
    "columns",
    "counts",
    "exercise",
    "matches_reference",
    "mistake",
    "numbers",
    "one_of",
    "plot",
    "rows",
    "written",
]

Function = TypeVar("Function", bound=Callable[..., Any])


def exercise(
    name: str,
    *,
    formula: str = "",
    iterates: bool = False,
    rtol: float = Tolerance.rtol,
    atol: float = Tolerance.atol,
    exact_zeros: bool = False,
    minimises: Objective | None = None,
    changes_arguments: bool = False,
) -> None:
    """Options for all of one exercise's checks. `minimises` is called as `objective(answer, *arguments)`."""
    tolerance = Tolerance(rtol, atol, exact_zeros)
    current().options[name] = ExerciseOptions(formula, iterates, tolerance, minimises, changes_arguments)


def matches_reference(
    name: str,
    arguments: st.SearchStrategy[tuple[Any, ...]],
    *,
    title: str = "Gives the right answer",
    weight: float = 6,
    edge: bool = False,
    cases: int | None = None,
    rtol: float | None = None,
    atol: float | None = None,
) -> None:
    """A check that `name` returns what the reference does, for tuples of arguments drawn from a strategy."""
    _declare(DeclaredCheck(name, title, arguments, weight, edge, cases, rtol=rtol, atol=atol), {"arguments": arguments})


def check(
    name: str,
    /,
    *,
    weight: float = 1,
    edge: bool = False,
    cases: int | None = None,
    shared: bool = False,
    **inputs: st.SearchStrategy[Any],
) -> Callable[[Function], Function]:
    """A property: a function of `student` and the drawn inputs that asserts. Its docstring is its title."""

    def declare(function: Function) -> Function:
        strategy = st.fixed_dictionaries(inputs) if all(map(_is_strategy, inputs.values())) else st.nothing()
        _declare(DeclaredCheck(name, _title(function), strategy, weight, edge, cases, function, shared=shared), inputs)
        return function

    return declare


def plot(name: str, *, x_label: str, y_label: str, log_x: bool = False) -> Callable[[Function], Function]:
    """A picture for the report: a function of `student` that returns x, and y with a column per curve."""

    def declare(function: Function) -> Function:
        current().plots.append(DeclaredPlot(name, _title(function), x_label, y_label, log_x, function))
        return function

    return declare


def mistake(name: str, *, hint: str) -> Callable[[Function], Function]:
    """A known wrong version of `name`. A student whose answers are the same gets the hint."""

    def declare(function: Function) -> Function:
        mistakes = current().mistakes
        if any(other.name == function.__name__ for other in mistakes):
            raise CourseError(f"Two mistakes are called `{function.__name__}`. Rename one.")
        mistakes.append(DeclaredMistake(name, function.__name__, hint))
        return function

    return declare


def choice(name: str, question: str, *, hints: dict[str, str] | None = None, **options: str) -> None:
    """A question with options a, b, c… The reference sets `name` to the right letter."""
    if len(options) < 2 or not all(len(letter) == 1 and letter.islower() for letter in options):
        raise CourseError(f'`{name}` needs two or more options, given as a="...", b="...".')
    current().choices[name] = DeclaredChoice(question, options, hints or {})


def written(name: str, question: str) -> None:
    """A question that a person marks."""
    current().written[name] = question


def _declare(declared: DeclaredCheck, strategies: dict[str, Any]) -> None:
    for label, strategy in strategies.items():
        if not _is_strategy(strategy):
            raise CourseError(f"`{label}` is {strategy!r}, but must be a Hypothesis strategy. For one value: st.just.")
    if declared.weight <= 0 or (declared.cases is not None and declared.cases < 1):
        raise CourseError(f'The weight and the cases of "{declared.title}" must be above 0.')
    current().checks.append(declared)


def _is_strategy(value: object) -> bool:
    return isinstance(value, st.SearchStrategy)


def _title(function: Callable[..., Any]) -> str:
    if not function.__doc__:
        raise CourseError(f"`{function.__name__}` needs a docstring, which is the title that students see.")
    return " ".join(inspect.cleandoc(function.__doc__).split("\n\n")[0].split()).removesuffix(".")
