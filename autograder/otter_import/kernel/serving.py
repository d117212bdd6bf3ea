"""The life of a worker that runs a notebook."""

import builtins
import os
import pickle
import random
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy

from ...wire import frames
from .checking import Checker, Notebook, otter
from .shell import act_as_kernel, start_shell
from .steps import Steps
from .warming import avoid_unreadable_files, load_what_a_kernel_has, warm_new_libraries

_ANY_SIZE = 1 << 34
_FOLDER = "submission"
_SAMPLE_TEST = """OK_FORMAT = True
test = {"name": "sample", "suites": [{"type": "doctest", "cases": [{"code": ">>> 1 / 0"}]}]}"""


class Kernel:
    """Each public method answers the judge's request of that name."""

    def __init__(self) -> None:
        self.judge: int | None = None
        self.folder = ""
        self.steps = Steps(self._announce, lambda file: file.startswith(("<ipython-input", self.folder)))
        self.shell: Any = start_shell(self.steps)
        vars(otter).update(Notebook=Notebook)
        load_what_a_kernel_has()
        avoid_unreadable_files()
        self._rehearse()

    def lay_out(self, files: dict[str, bytes], tests: dict[str, str], seconds: float, skipped: list[str]) -> object:
        self.folder = os.path.abspath(_FOLDER)
        for name, data in {"__init__.py": b"", **files}.items():
            path = Path(self.folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        os.chdir(self.folder)
        libraries = next(index for index, entry in enumerate([*sys.path, "-packages"]) if entry.endswith("-packages"))
        sys.path.insert(libraries, "")
        sys.path.append(self.folder)
        sys.path_importer_cache.pop("", None)
        sys.dont_write_bytecode = True
        # A support file may have our package's name.
        for name in [name for name in sys.modules if name.partition(".")[0] == "autograder"]:
            del sys.modules[name]
        act_as_kernel(self.shell)
        _fix_chance()
        Notebook.checker = Checker(tests, self.steps)
        self.steps.begin(seconds, skipped)
        return {}

    def describe(self, question: str) -> object:
        try:
            return {"question": Notebook.checker.describe(question)}
        except Exception as error:
            return {"problem": f"{type(error).__name__}: {error}"}

    def prepare(self, numpy_name: str, random_name: str, notebook_name: str, draws: bool) -> object:
        """Otter's own first cells leave these names behind, and a notebook may lean on that."""
        names = {numpy_name: numpy, random_name: random, notebook_name: Notebook}
        self.shell.user_ns.update(names, sys=sys, logging=otter.logging)
        self.shell.display_formatter.draws = draws
        if not draws and (agg := sys.modules.get("matplotlib.backends.backend_agg")):
            agg.FigureCanvasAgg.draw_idle = lambda *_, **__: None
        return {}

    def run(self, name: str, source: str) -> object:
        return self._progress(self.shell.run_notebook_cell(name, source))

    def finish(self, question: str) -> object:
        error = None
        if question not in Notebook.checker.checked:
            try:
                with self.steps.step("end"):
                    Notebook.checker.check(question, self.shell.user_ns)
            except Exception as raised:
                error = raised
        return self._progress(error)

    def _progress(self, error: BaseException | None) -> object:
        checker = Notebook.checker
        outcomes, checker.outcomes = checker.outcomes, {}
        return {
            "outcomes": outcomes,
            "stopped": self.steps.stopped[:100],
            "error": _kind(error) if error else "",
            "module": error.name or "" if isinstance(error, ModuleNotFoundError) else "",
            "ran_command": self.shell.ran_command,
        }

    def _announce(self, step: str) -> None:
        if self.judge is not None:
            frames.send(self.judge, frames.to_json({"at": step}).encode())
            frames.receive(self.judge, _ANY_SIZE)

    def _rehearse(self) -> None:
        """Running a cell and a test loads much that importing does not."""
        self.steps.seconds = float("inf")
        test = Checker({"sample": _SAMPLE_TEST}, self.steps).check("sample", {})
        self.shell.display_formatter.format(test)
        self.shell.run_cell("%time pass")
        self.shell.find_line_magic("matplotlib")


def _kind(error: BaseException) -> str:
    """A built-in name only, since the error's words could repeat a hidden test. The sandbox's refusal comes first."""
    cause: BaseException | None = error
    for _ in range(10):
        if isinstance(cause, PermissionError):
            return "PermissionError"
        cause = cause and (cause.__cause__ or cause.__context__)
    names: list[str] = [kind.__name__ for kind in type(error).__mro__ if kind is vars(builtins).get(kind.__name__)]
    return names[0]


def _fix_chance() -> None:
    """Work that sets no seed still gets the same score on every run."""
    entropy = random.Random("entropy")
    numpy.random.bit_generator.randbits = entropy.getrandbits  # type: ignore[attr-defined]
    random.seed(entropy.getrandbits(64))
    numpy.random.seed(entropy.getrandbits(32))


@cache
def prepare() -> Kernel:
    """Makes the clean parent an idle kernel, ready to be forked."""
    os.register_at_fork(before=warm_new_libraries)
    return Kernel()


def serve(judge: int, _peer: int) -> None:
    kernel = prepare()
    kernel.judge = judge
    while True:
        try:
            request, arguments = pickle.loads(frames.receive(judge, _ANY_SIZE)[1])
        except EOFError:
            return
        reply: Any = getattr(kernel, request)(*arguments)
        frames.send(judge, frames.to_json(reply).encode())
