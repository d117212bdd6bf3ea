"""Grades with the author's checks, where the reference is only its recorded answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...authoring.running import run_author_files
from ...judge.author_code import provide_declarations
from ...model.result import Result
from ...suite.suite import Check, Exercise, Suite
from .recorded_reference import RecordedReference


class WatchedChecks:
    """Gives `suite` its checks, and notes each property that asks the reference for something unrecorded."""

    def __init__(self, suite: Suite, files: dict[str, bytes], reference: RecordedReference) -> None:
        self.suite, self.reference = suite, reference
        self.unanswered: set[int] = set()
        self.declared = run_author_files(suite.name, files, reference.module)
        self.declared.checks[:] = [
            replace(check, function=partial(self._watched, key, check.function)) if check.function else check
            for key, check in enumerate(self.declared.checks)
        ]
        provide_declarations(suite, self.declared)

    def grade(self, grade_with: Callable[[Suite], Result]) -> Result:
        """A property that could not be answered compares with the recorded answers instead, as in a self-check."""
        self.unanswered.clear()
        result = grade_with(self.suite)
        if not self.unanswered:
            return result
        exercises = [replace(e, checks=[self._answerable(check) for check in e.checks]) for e in self.suite.exercises]
        return grade_with(replace(self.suite, exercises=exercises))

    def properties(self) -> list[tuple[Exercise, Check]]:
        """Those that are run from the author's file."""
        return [(e, check) for e in self.suite.exercises for check in e.checks if check.inputs and not check.source]

    def _answerable(self, check: Check) -> Check:
        return replace(check, inputs=[]) if check.key in self.unanswered else check

    def _watched(self, key: int, function: Callable[..., Any], /, *args: Any, **inputs: Any) -> Any:
        before = self.reference.missed
        try:
            return function(*args, **inputs)
        finally:
            if self.reference.missed > before:
                self.unanswered.add(key)
