"""Checks a notebook's functions as they stand, or a script as it is saved."""

import re
import sys
from pathlib import Path
from typing import Any

from ..judge.judge import judge
from ..judge.local import LocalWorkers
from ..model.result import Result
from ..model.submission import Cell, Submission
from ..reports.text import exercise_text, result_text
from ..suite.suite import Suite

_HANDED_OUT = re.compile(r"selfcheck|submit|conftest|test_.*")


class Checker:
    def __init__(self, suite: Suite, folder: Path) -> None:
        self.suite, self.folder = suite, folder
        self.test_ids = {exercise.name: exercise.name for exercise in suite.exercises}
        self.test_ids |= {c.name if "choice" in c.name else f"choice_{c.name}": c.name for c in suite.choices}

    def check(self, *exercises: Any) -> None:
        """Prints feedback on the exercises named, or on all of them."""
        names = [getattr(exercise, "__name__", exercise) for exercise in exercises]
        if unknown := [name for name in names if name not in self.suite.order]:
            print(f"There is no exercise {unknown[0]!r}. Choose from: {', '.join(self.suite.order)}.")
            return
        result = self.result_in(sys._getframe(1).f_globals, names)
        if not names:
            print(result_text(result))
            return
        for exercise in result.exercises:
            print(exercise_text(exercise))
        for written in result.written:
            print(f"{written.name}: {'answered' if written.answer else 'not answered yet'}. A person marks it.")

    def result_in(self, namespace: dict[str, Any], names: list[str]) -> Result:
        """From the cells that have been run, where Jupyter keeps them, so that the grader's own rules apply."""
        shell = namespace["get_ipython"]() if "get_ipython" in namespace else None
        history = getattr(getattr(shell, "history_manager", None), "input_hist_raw", [])
        text = "\n".join(history)
        present = [name for name in names or self.suite.order if name in namespace]
        if not history or not all(re.search(rf"\b(def|class|as)\s+{name}\b|\b{name}\s*=", text) for name in present):
            return judge(self.suite, Submission("you"), LocalWorkers(namespace), only=names)
        cells = [Cell(source, f"In [{number}]") for number, source in enumerate(history)]
        result = judge(self.suite, Submission("you", cells=cells, modules=self._modules()), LocalWorkers(), only=names)
        # Cells that were since corrected, and definitions that were run again, are no news.
        result.notes = []
        return result

    def failure_in_script(self, name: str) -> str:
        """Feedback on one exercise of the saved script. Empty if it passes."""
        modules = self._modules()
        file = f"{self.suite.name}.py"
        if self.suite.name not in modules:
            return f"There is no {file} in {self.folder}."
        submission = Submission("you", file, [Cell(modules.pop(self.suite.name), file)], modules)
        result = judge(self.suite, submission, LocalWorkers(), only=[name])
        (exercise,) = result.exercises
        return "" if exercise.status in ("passed", "unchecked") else "\n".join([exercise_text(exercise), *result.notes])

    def _modules(self) -> dict[str, str]:
        paths = [*self.folder.glob("*.py"), *self.folder.glob("[!._]*/*.py")]
        return {
            ".".join(path.relative_to(self.folder).with_suffix("").parts): path.read_text("utf-8-sig", "replace")
            for path in paths
            if not _HANDED_OUT.fullmatch(path.stem)
        }
