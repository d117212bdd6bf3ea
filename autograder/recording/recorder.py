"""Builds an assignment's graded suite, and its public one, from the author's files."""

import hashlib
import inspect
import re
import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from latex2mathml.converter import convert

from ..authoring.callables import source_of
from ..authoring.declarations import Declarations, DeclaredCheck, DeclaredMistake
from ..authoring.drawing import shrink
from ..authoring.running import author_errors, run_author_files
from ..course.course import Assignment, Course
from ..judge.trial import Trial
from ..model.errors import CourseError
from ..suite.objective import curvature
from ..suite.store import dump_suite
from ..suite.suite import Check, Choice, Exercise, Mistake, PlotSpec, Stored, Suite, Written
from .cases import Case, Reference, draw_cases, recording_of
from .mistakes import MistakeSubmissions
from .validation import validate

# By kind of check: the usual number of cases, and the number where one call iterates.
_CASES = {"reference": (100, 25), "property": (20, 6), "edge": (12, 6)}
_MOST_SHRINKING_CALLS = 60


class Recorder:
    def __init__(self, course: Course, assignment: Assignment, files: dict[str, bytes], seed: str) -> None:
        self.course, self.assignment, self.files, self.seed = course, assignment, files, seed
        self.declared: Declarations = run_author_files(assignment.name, files)
        validate(assignment, self.declared)
        self.seen: dict[int, set[bytes]] = {key: set() for key in range(len(self.declared.checks))}

    def graded(self) -> Suite:
        return self._record(public=False)

    def public(self) -> Suite:
        """Call it after `graded`, whose cases it avoids."""
        return self._record(public=True)

    def _record(self, *, public: bool) -> Suite:
        assignment, settings, declared = self.assignment, self.course.settings, self.declared
        points = {name: own.points for name, own in assignment.exercises.items()}
        choices = [
            Choice(name, points[name], choice.options, getattr(declared.reference, name), choice.hints)
            for name, choice in declared.choices.items()
        ]
        written = [Written(name, points[name], question) for name, question in declared.written.items()]
        suite = Suite(
            assignment.name, assignment.title, public, "", list(points), [], choices, written,
            settings.limits, settings.packages, settings.ready_made_solvers, self.files,
        )  # fmt: skip
        mistakes = MistakeSubmissions(suite)
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            for name in points:
                if name not in declared.choices and name not in declared.written:
                    suite.exercises.append(_ExerciseRecorder(self, name, suite).record(mistakes))
        if public:
            suite.files, suite.choices = {}, [replace(choice, key="", hints={}) for choice in choices]
        suite.fingerprint = hashlib.sha256(dump_suite(suite)).hexdigest()
        return suite


class _ExerciseRecorder:
    def __init__(self, recorder: Recorder, name: str, suite: Suite) -> None:
        self.recorder, self.name, self.suite = recorder, name, suite
        declared = recorder.declared
        self.options = declared.options_of(name)
        self.reference = Reference(name, getattr(declared.reference, name))
        own = [(key, check) for key, check in enumerate(declared.checks) if check.exercise == name]
        self.checks = dict(sorted(own, key=lambda item: (item[1].edge, item[1].function is not None)))
        self.cases: dict[int, list[Case]] = {}

    def record(self, submissions: MistakeSubmissions) -> Exercise:
        settings = self.recorder.assignment.exercises[self.name]
        self.cases = {key: cases for key in self.checks if (cases := self._draw(key))}
        given = [
            v
            for cases in self.cases.values()
            for call in cases[-1].calls
            for v in (*(call.args or ()), *call.kwargs.values())
        ]
        exercise = Exercise(
            self.name,
            settings.points,
            settings.cpu_seconds or self.suite.limits.cpu_seconds,
            list(inspect.signature(self.reference.function).parameters),
            [self._check(key) for key in self.cases],
            self.reference.is_class,
            self.reference.methods,
            not self.options.changes_arguments and any(isinstance(v, np.ndarray | list | dict) for v in given),
            self.options.minimises is not None,
            _mathml(self.options.formula),
        )
        if all(check.edge for check in exercise.checks):
            raise CourseError(f"`{self.name}` has too few different inputs for both graded and public cases.")
        self.suite.exercises.append(exercise)
        declared = [mistake for mistake in self.recorder.declared.mistakes if mistake.exercise == self.name]
        exercise.mistakes = [self._mistake(exercise, mistake, submissions) for mistake in declared]
        if any([self._add_small_case(exercise, mistake, submissions) for mistake in exercise.mistakes]):  # noqa: C419
            exercise.checks = [self._check(key) for key in self.cases]
            exercise.mistakes = [self._mistake(exercise, mistake, submissions) for mistake in declared]
        exercise.plots = [] if self.suite.public else self._plots()
        return self.suite.exercises.pop()

    def _label(self, key: int) -> str:
        """By title and not by position, so that adding a check leaves the other checks' cases as they were."""
        side = "public" if self.suite.public else "graded"
        return f"{self.recorder.seed}/{side}/{self.suite.name}/{self.name}/{self.checks[key].title}"

    def _draw(self, key: int) -> list[Case]:
        declared = self.checks[key]
        count = declared.cases or _CASES["edge" if declared.edge else _kind(declared)][self.options.iterates]
        if self.suite.public and self.options.minimises:
            # A student waits for a self-check, and each of these calls may take thousands of steps.
            count = -(-count // 2)
        with author_errors(f'The check "{declared.title}" of `{self.name}` fails on the reference itself: '):
            cases = draw_cases(declared, self.reference, count, self._label(key), self.recorder.seen[key])
        if not cases and not self.suite.public:
            raise CourseError(f'The check "{declared.title}" of `{self.name}` rejects every input that it draws.')
        return cases

    def _check(self, key: int) -> Check:
        declared, cases, options = self.checks[key], self.cases[key], self.options
        cases.sort(key=lambda case: case.difficulty)
        own = {name: value for name in ("rtol", "atol") if (value := getattr(declared, name)) is not None}
        recording = recording_of(cases, replace(options.tolerance, **own))
        check = Check(declared.title, declared.weight, declared.edge, recording, _kind(declared))
        check.source = source_of(declared.function) if declared.shared else ""
        if declared.function and (declared.shared or not self.suite.public):
            check.inputs = [case.inputs for case in cases]
        if not self.suite.public:
            check.key = key
        elif objective := options.minimises:
            pairs = zip(recording.calls, recording.stored_values.value, strict=True)
            with author_errors(f"The objective of `{self.name}` fails: "):
                zeros = options.tolerance.exact_zeros
                check.curvature = Stored.of(
                    [curvature(objective, v, c.args or (), exact_zeros=zeros) for c, v in pairs]
                )
        return check

    def _mistake(self, exercise: Exercise, declared: DeclaredMistake, submissions: MistakeSubmissions) -> Mistake:
        with submissions.trial(exercise, declared.name) as trial:
            answers = [trial.answers_to(check.recording) for check in exercise.checks]
        for own in answers:
            # A public suite must not hold a line of the mistake's source.
            own.errors = [replace(error, where="", line="", function="", explanation="") for error in own.errors]
            own.printed, own.seconds = "", 0
        pairs = enumerate(zip(exercise.checks, answers, strict=True))
        fails = [place for place, (check, own) in pairs if check.recording.expected.compare(own).wrong]
        return Mistake(declared.name, declared.hint, answers, fails)

    def _add_small_case(self, exercise: Exercise, mistake: Mistake, submissions: MistakeSubmissions) -> bool:
        """Where a known mistake fails only on a large case, Hypothesis shrinks one for it."""
        if not mistake.fails or exercise.checks[mistake.fails[0]].kind != "reference":
            return False
        place = mistake.fails[0]
        key, recording = list(self.cases)[place], exercise.checks[place].recording
        if recording.expected.compare(mistake.answers[place]).wrong[0] < recording.small_cases:
            return False
        seen = self.recorder.seen[key]
        with submissions.trial(exercise, mistake.name) as trial:
            drawn = shrink(
                self.checks[key].strategy,
                self._label(key),
                _MOST_SHRINKING_CALLS,
                lambda drawn: self._exposes(trial, drawn, recording.tolerance, seen),
            )
        if drawn is not None:
            self.cases[key].append(self.reference.run(None, drawn, "shrinking"))
            seen.add(self.cases[key][-1].digest)
        return drawn is not None

    def _exposes(self, trial: Trial, drawn: Any, tolerance: Any, seen: set[bytes]) -> bool:
        case = self.reference.run(None, drawn, "shrinking")
        recording = recording_of([case], tolerance)
        return case.digest not in seen and bool(recording.expected.compare(trial.answers_to(recording)).wrong)

    def _plots(self) -> list[PlotSpec]:
        plots = []
        for key, plot in enumerate(self.recorder.declared.plots):
            if plot.exercise == self.name:
                with author_errors(f'The plot "{plot.title}" fails on the reference itself: '):
                    case = self.reference.run(plot.function, {}, "medium")
                    x, y = (np.asarray(values, dtype=float) for values in case.returned)
                    curves = Stored.of((x, y.reshape(len(x), -1)))
                recording = recording_of([case], self.options.tolerance)
                plots.append(PlotSpec(plot.title, plot.x_label, plot.y_label, plot.log_x, key, recording, curves))
        return plots


def _kind(declared: DeclaredCheck) -> Any:
    return "property" if declared.function else "reference"


def _mathml(latex: str) -> str:
    """Reports forbid style attributes."""
    with author_errors(f"The formula {latex!r} is not LaTeX that can be typeset: "):
        return re.sub(r' style="[^"]*"', "", convert(latex, display="block")) if latex else ""
