"""A real but tiny grader, for tests of what is built round any grader. A submission is its own scores, as JSON."""

import json
import os
import time
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from autograder.batch.outputs import write_outputs
from autograder.batch.pool import LocalPool
from autograder.batch.running import grade_class
from autograder.gradebook.rules import Rules
from autograder.model.errors import ConfinementError
from autograder.model.result import CheckResult, ExerciseResult, Result, WrittenAnswer
from autograder.model.submission import Attempt

RULES = Rules("hw", "Homework", 10)


@dataclass(frozen=True)
class PlainGrader:
    """`cost` and `gradient` are worth 5 each, and a strict grader gives nothing for less than that."""

    strict: bool = False
    version: int = 1
    broken: bool = False
    unconfinable: bool = False

    @property
    def fingerprint(self):
        return f"{self.strict} {self.version}"

    @contextmanager
    def start(self):
        if self.unconfinable:
            raise ConfinementError("No confinement here.")
        yield self._grade

    def _grade(self, attempt):
        work = json.loads(attempt.files["work.json"])
        if self.broken:
            return Result(attempt.student, "hw", "Homework", 0, 10, "grader_fault", "secret_reference_line")
        if work.get("raises"):
            raise RuntimeError("a bug in the grader")
        if work.get("dies") or (work.get("dies_once") and _first_time(Path(work["dies_once"]))):
            os._exit(9)
        time.sleep(work.get("sleeps", 0))
        exercises = [self._exercise(name, work.get(name, 5)) for name in ("cost", "gradient")]
        written = [WrittenAnswer("why", "Why?", 2, work["why"])] if "why" in work else []
        score = sum(exercise.score for exercise in exercises)
        notes = [f"version {self.version}"]
        return Result(attempt.student, "hw", "Homework", score, 10, notes=notes, exercises=exercises, written=written)

    def _exercise(self, name, score):
        checks = [CheckResult("Matches the reference", score == 5, score, 5, 100)]
        if self.strict and score < 5:
            score = 0
            checks.append(CheckResult("Is exact", False, 0, 0, 100))
        hints = [] if score == 5 else ["Mind the sign."]
        return ExerciseResult(name, score, 5, "passed" if score == 5 else "failed", hints=hints, checks=checks)


@dataclass(frozen=True)
class Handed:
    attempt: Attempt

    @property
    def student(self):
        return self.attempt.student

    def load(self):
        return self.attempt


def work(student, at=None, origin=None, name="", **content):
    moment = datetime.fromisoformat(at) if at else None
    return Handed(Attempt(student, {"work.json": json.dumps(content).encode()}, name, moment, origin or {}))


def run(book, *arrivals, grader=None, rules=RULES, jobs=1, **options):
    outcome = grade_class(book, rules, grader or PlainGrader(), arrivals, LocalPool(jobs), **options)
    write_outputs(book, rules)
    return outcome


def report(book, student):
    return json.loads((book.folder / "hw" / "reports" / f"{student}.json").read_text())


def _first_time(marker):
    first = not marker.exists()
    marker.touch()
    return first
