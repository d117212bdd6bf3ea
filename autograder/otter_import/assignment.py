"""An Otter assignment as it is kept beside the gradebook, so that later commands need only its name."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import msgspec

from ..batch.files import write_file
from ..course.course import Course
from ..gradebook.database import Gradebook
from ..gradebook.rules import Rules
from ..model.result import Result
from .package import Config, OtterError, Package

_FOLDER = ".otter"
_ENDING = ".msgpack"
_NAME = re.compile(r"\w[\w.+-]{0,99}")
_OTTERS_ENDING = re.compile(r"(?:^|[-_ ])autograder(?:[-_ ][\d_T]+)?(?: ?\(\d+\))?$", re.IGNORECASE)


class Case(msgspec.Struct, frozen=True):
    name: str
    points: float
    hidden: bool
    success_message: str
    failure_message: str


class Question(msgspec.Struct, frozen=True):
    name: str
    cases: list[Case]
    all_or_nothing: bool
    variables: list[str]
    """The names that its tests take from the notebook."""

    @property
    def possible(self) -> float:
        return sum(case.points for case in self.cases)


class Options(msgspec.Struct, frozen=True):
    """What the command line said. Each holds until it is given again."""

    step_seconds: float = 30
    any_version: bool = False
    due: datetime | None = None

    @property
    def wall_seconds(self) -> float:
        """After this long no more of a notebook's cells run, and only its tests are left."""
        return 30 * max(self.step_seconds, 30)


class Assignment(msgspec.Struct, frozen=True):
    name: str
    source: str
    """Where its zip lay."""
    package: Package
    options: Options
    questions: dict[str, Question] = {}
    """By test file. Only running those tells, so this is empty until a worker has."""

    @property
    def max_score(self) -> float:
        possible = sum(question.possible for question in self.questions.values())
        return self.package.config.points_possible or possible

    @property
    def variables(self) -> list[str]:
        return sorted({name for question in self.questions.values() for name in question.variables})


@dataclass(frozen=True)
class OtterRules(Rules):
    config: Config = Config()

    def total(self, result: Result, gained: float) -> float:
        earned = sum(exercise.score for exercise in result.exercises) + gained
        possible = sum(exercise.max_score for exercise in result.exercises)
        return self.config.total(earned, possible) if gained else result.score


def rules_of(assignment: Assignment, course: Course | None) -> OtterRules:
    name = assignment.name
    rules = OtterRules(name, name, assignment.max_score, assignment.options.due, config=assignment.package.config)
    if course is None:
        return rules
    return replace(rules, late=course.settings.late, zone=course.zone, feedback=course.settings.feedback)


def name_for(path: Path, config: Config) -> str:
    """Otter's own name for it, else the zip's, else that of the nearest folder which says something."""
    places = (path.stem, *(folder.name for folder in path.resolve().parents))
    said = (config.assignment_name or "", *(_OTTERS_ENDING.sub("", place) for place in places if place != "dist"))
    names = (re.sub(r"[^\w.+-]+", "_", name).strip("_.+-")[:100] for name in said)
    return next(filter(None, names), "otter")


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise OtterError(f"{name!r} cannot name an assignment. Use letters, digits, `_` and `-`, as in hw01.")
    return name


def kept_names(out: Path) -> list[str]:
    return sorted(path.name.removesuffix(_ENDING) for path in (out / _FOLDER).glob(f"*{_ENDING}"))


def kept_assignment(out: Path, name: str) -> Assignment | None:
    if name not in kept_names(out):
        return None
    path = _place(out, name)
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=Assignment)
    except msgspec.DecodeError:
        raise OtterError(f"{path} is damaged. Grade from the autograder.zip again, with a new --name.") from None


def keep_assignment(book: Gradebook, assignment: Assignment) -> None:
    """Outside the assignment's own folder, which may be shared, since this holds the hidden tests."""
    write_file(book, _place(book.folder, assignment.name), msgspec.msgpack.encode(assignment))


def _place(out: Path, name: str) -> Path:
    return out / _FOLDER / f"{name}{_ENDING}"
