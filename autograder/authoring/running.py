"""Runs an assignment's reference, checks and mistakes from their bytes, so that a suite needs no course folder."""

import builtins
import linecache
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from hypothesis import assume
from hypothesis.errors import UnsatisfiedAssumption

from ..model.errors import CourseError
from .callables import SOURCE
from .declarations import Declarations, collecting


def run_author_files(name: str, files: dict[str, bytes], reference: ModuleType | None = None) -> Declarations:
    """Data files lie beside `__file__` while the modules are imported, and not afterwards.

    `reference`, if given, is imported in place of reference.py.
    """
    solution, checks = f"solutions/{name}/reference.py", f"assignments/{name}/checks.py"
    for required in (checks,) if reference else (solution, checks):
        if required not in files:
            raise CourseError(f"{required} is missing. `autograder new NAME` shows what an assignment needs.")
    with tempfile.TemporaryDirectory(prefix="autograder-") as folder, author_errors():
        for path, content in files.items():
            if not path.endswith(".py"):
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_bytes(content)
        modules = _Modules(name, files, folder)
        modules.loaded["reference"] = reference or modules.run("reference", solution)
        declarations = Declarations(modules.loaded["reference"])
        token = collecting.set(declarations)
        try:
            modules.run("checks", checks)
            if (mistakes := f"solutions/{name}/mistakes.py") in files:
                modules.run("mistakes", mistakes)
        finally:
            collecting.reset(token)
    return declarations


@contextmanager
def author_errors(doing: str = "") -> Iterator[None]:
    """Reports an exception at the author's own line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename.startswith(("assignments/", "solutions/"))]
        if isinstance(error, CourseError) and not own and not doing:
            raise
        what = str(error) if isinstance(error, CourseError) else f"{type(error).__name__}: {error}"
        where = f"\n  {own[-1].filename}, line {own[-1].lineno}: {own[-1].line}" if own else ""
        if isinstance(error, SyntaxError):
            what, where = f"SyntaxError: {error.msg}", f"\n  {error.filename}, line {error.lineno}"
        raise CourseError(f"{doing}{what}{where}") from error


def _assume(condition: object) -> bool:
    """Hypothesis's own warns outside one of its tests, which is where the judge replays a property."""
    if not condition:
        raise UnsatisfiedAssumption
    return True


class _Modules:
    """Every assignment has its own `checks` and `reference`, so they stay out of sys.modules."""

    def __init__(self, name: str, files: dict[str, bytes], folder: str) -> None:
        self.files, self.folder = files, folder
        self.search = [f"assignments/{name}", f"solutions/{name}", "assignments"]
        self.loaded: dict[str, ModuleType] = {}

    def run(self, name: str, path: str) -> ModuleType:
        source = decode_source(self.files[path])
        linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
        module = self.loaded[name] = ModuleType(name)
        own_builtins = vars(builtins) | {"__import__": self._import}
        vars(module).update({"__builtins__": own_builtins, "__file__": str(Path(self.folder, path)), SOURCE: source})
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        if vars(module).get("assume") is assume:
            vars(module)["assume"] = _assume
        return module

    def _import(self, name: str, *args: Any, **kwargs: Any) -> ModuleType:
        if name in self.loaded:
            return self.loaded[name]
        for path in (f"{folder}/{name}.py" for folder in self.search):
            if path in self.files:
                return self.run(name, path)
        return builtins.__import__(name, *args, **kwargs)
