"""Leads a worker through a notebook's cells and then its unchecked questions, and starts again round a crash."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ..wire import frames
from ..wire.requests import Worker, WorkerLost
from ..wire.values import WireError
from .assignment import Assignment
from .package import OtterError
from .work import NOTEBOOK, NUMPY, RANDOM, Work

_MOST_WORKERS = 30
# Drawing a figure costs more than most notebooks, and only these show whether it was drawn.
_SEES_DRAWING = re.compile(
    r"\bget_(?:facecolor|edgecolor|fc\b|ec\b|position|\w*extent|\w*bbox|offset_text|renderer)|renderer|buffer_rgba"
    r"|\.(?:stale|bbox|label1|offsetText|trans[A-Z]\w*|m..orTicks)\b"
)


class _Progress(msgspec.Struct):
    outcomes: dict[str, list[tuple[bool, str, float]]]
    stopped: list[str]
    error: str
    module: str
    ran_command: bool


@dataclass
class Run:
    outcomes: dict[str, list[tuple[bool, str]]] = field(default_factory=dict)
    """For each question that was checked, whether each case passed, and Otter's message."""
    errors: dict[str, str] = field(default_factory=dict)
    """The kind of error that ended a cell, by its label."""
    missing_modules: set[str] = field(default_factory=set)
    stopped: list[str] = field(default_factory=list)
    """Steps that ran out of time."""
    lost: dict[str, str] = field(default_factory=dict)
    """Steps that took their worker with them, and how."""
    ran_command: bool = False
    cut_short: bool = False


def run_work(work: Work, assignment: Assignment, start: Callable[[], Worker]) -> Run:
    deadline = time.monotonic() + assignment.options.wall_seconds
    run = Run()
    for _ in range(_MOST_WORKERS):
        run = Run(stopped=run.stopped, lost=run.lost)
        with closing(start()) as worker:
            guide = _Guide(worker, assignment, run)
            guide.prepare(work)
            try:
                guide.go_through(work, deadline)
                return run
            except WorkerLost as lost:
                run.lost[lost.at or guide.place] = lost.message
            except (WireError, msgspec.ValidationError):
                run.lost[guide.place] = "It disturbed the grader."
        if time.monotonic() > deadline:
            break
    run.cut_short = True
    return run


def ask(worker: Worker, assignment: Assignment, request: str, *arguments: object) -> dict[str, Any]:
    return worker.ask((request, arguments), assignment.options.step_seconds)[0]


class _Guide:
    def __init__(self, worker: Worker, assignment: Assignment, run: Run) -> None:
        self.worker, self.assignment, self.run = worker, assignment, run
        self.place = ""

    def prepare(self, work: Work) -> None:
        """No student code has run yet, so what goes wrong here is the grader's fault."""
        tests, seconds = self.assignment.package.tests, self.assignment.options.step_seconds
        ask(self.worker, self.assignment, "lay_out", work.files, tests, seconds, [*self.run.stopped, *self.run.lost])
        draws = any(map(_SEES_DRAWING.search, [*tests.values(), *work.code]))
        ask(self.worker, self.assignment, "prepare", NUMPY, RANDOM, NOTEBOOK, draws)

    def go_through(self, work: Work, deadline: float) -> None:
        for number, (label, source) in enumerate(work.cells):
            self.place = str(number)
            if time.monotonic() > deadline:
                self.run.cut_short = True
                break
            if self.place not in self.run.lost and (error := self._request("run", self.place, source)):
                self.run.errors[label] = error
        for question in self.assignment.questions:
            self.place = f"end/{question}"
            if question not in self.run.outcomes and self.place not in self.run.lost:
                self._request("finish", question)

    def _request(self, request: str, *arguments: object) -> str:
        progress = msgspec.convert(ask(self.worker, self.assignment, request, *arguments), _Progress)
        run, questions = self.run, self.assignment.questions
        for question, outcomes in progress.outcomes.items():
            if question not in questions:
                raise WireError("a reply does not fit the tests")
            if [points for _, _, points in outcomes] != [case.points for case in questions[question].cases]:
                raise OtterError(
                    f"The cases or points of tests/{question}.py change with the submission. Make them constant."
                )
            run.outcomes[question] = [(passed, frames.text(message, 5000)) for passed, message, _ in outcomes]
        run.stopped = list(dict.fromkeys([*run.stopped, *frames.texts(progress.stopped)]))
        run.ran_command |= progress.ran_command
        if progress.module.isidentifier():
            run.missing_modules.add(progress.module[:40])
        return frames.text(progress.error, 40)
