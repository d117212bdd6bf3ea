"""Runs an assignment's known mistakes as submissions, so that their recorded answers are a student's answers."""

import ast
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..judge.local import LocalWorkers
from ..judge.program import Program
from ..judge.trial import Trial
from ..model.errors import CourseError
from ..model.submission import Cell, Submission
from ..suite.suite import Exercise, Suite


class MistakeSubmissions:
    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.modules = suite.solution_modules()
        lines = self.modules.get("mistakes", "").split("\n")
        for node in ast.parse("\n".join(lines)).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                for decorator in node.decorator_list:
                    if isinstance(decorator, ast.Call) and ast.unparse(decorator.func).endswith("mistake"):
                        for line in range(decorator.lineno - 1, decorator.end_lineno or 0):
                            lines[line] = ""
        self.modules["mistakes"] = "\n".join(lines)

    def submission(self, exercise: str, mistake: str) -> Submission:
        """The reference, with one exercise replaced."""
        cells = [
            Cell(self.modules["reference"], "reference.py"),
            Cell(f"from mistakes import {mistake} as {exercise}", mistake),
        ]
        return Submission(mistake, "mistakes.py", cells, self.modules)

    @contextmanager
    def trial(self, exercise: Exercise, mistake: str) -> Iterator[Trial]:
        # CPU time, so that a busy machine records the same suite.
        program = Program(self.suite, self.submission(exercise.name, mistake), LocalWorkers(clock=time.thread_time))
        try:
            if notes := program.load().notes:
                raise CourseError(f"The mistake `{mistake}` does not load as a submission would. {notes[0]}")
            yield Trial(self.suite, exercise, program, exercise.cpu_seconds)
        finally:
            program.close()
