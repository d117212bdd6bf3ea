"""Builds the namespace that holds a student's graded functions."""

import __future__

import ast
import builtins
import linecache
import re
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Any

from ..wire.requests import Load
from .imports import Importer, Inert, Refused, StandIn
from .output import Output
from .salvage import inner_definitions, one_at_a_time, plainer_definitions
from .slicing import IMPORTS, Statement, needed_statements
from .statements import Broken, split_cell, written_file
from .timer import TimeLimit, Timer

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
# Annotations are never evaluated, so one that names a missing library costs nothing.
_FLAGS = __future__.annotations.compiler_flag
_MOST_NOTES = 30
_ABSENT = object()


class Loader:
    def __init__(self, request: Load, timer: Timer, output: Output, announce: Callable[[str], None]) -> None:
        """`announce` is told where each statement is that might stop the worker, before it runs."""
        self.request, self.timer, self.announce = request, timer, announce
        self.sources: dict[str, tuple[str, str]] = {}
        """By code file name: the label that reports use, and the text."""
        self.notes: list[str] = []
        self.missing: dict[str, str] = {}
        """Why a name, or its latest version, was not defined."""
        self.variables: dict[str, str] = {}
        """Where each top-level name that holds data was set."""
        self.skipped: list[str] = []
        self.definitions: list[str] = []
        self.module_sources = request.modules | dict(filter(None, (written_file(text) for _, text in request.cells)))
        self.modules: dict[str, ModuleType] = {}
        self.builtins = vars(builtins) | {
            "__import__": Importer(request.packages, request.solvers, self._sibling),
            "print": output.print,
            "input": lambda *_: "",
            "exit": _exit,
            "quit": _exit,
            "breakpoint": Inert(),
            "display": Inert(),
            "help": Inert(),
            "get_ipython": Inert(),
        }
        self.seconds_left = request.limits.cpu_seconds

    def load(self) -> dict[str, Any]:
        namespace = {"__name__": "__main__", "__file__": "submission.py", "__builtins__": self.builtins}
        self._execute(self.request.cells, namespace, [*self.request.functions, *self.request.variables])
        if len(self.notes) > _MOST_NOTES:
            self.notes[_MOST_NOTES:] = [f"There are {len(self.notes) - _MOST_NOTES} more notes like these."]
        return namespace

    def adopt(self, namespace: dict[str, Any]) -> dict[str, Any]:
        """For functions that are already defined: notes their source, so that errors can point into it."""
        for name in self.request.functions:
            if code := getattr(namespace.get(name), "__code__", None):
                self.sources[code.co_filename] = "your code", "".join(linecache.getlines(code.co_filename))
        return namespace

    def where(self, file: str, line: int) -> str:
        return f"{self.sources[file][0]}, line {line}"

    def line(self, file: str, number: int) -> str:
        lines = self.sources[file][1].split("\n", number)
        return lines[number - 1].strip()[:200] if 0 < number <= len(lines) else ""

    def innermost(self, trace: TracebackType | None) -> tuple[str, int, str] | None:
        """The file, line and function of the last student frame in a traceback."""
        found = None
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename in self.sources:
                name = found[2] if found and code.co_name.startswith("<") else code.co_name
                found = code.co_filename, trace.tb_lineno or code.co_firstlineno, name
            trace = trace.tb_next
        return found

    def _sibling(self, name: str) -> ModuleType | None:
        path = next((p for p in (name, *self.module_sources) if p in self.module_sources and _ends(p, name)), None)
        if path is None:
            return None
        if path not in self.modules:
            module = self.modules[path] = ModuleType(f"submitted.{path}")
            # Dataclasses look their module up there.
            sys.modules[module.__name__] = module
            label, source = path.replace(".", "/") + ".py", self.module_sources[path]
            vars(module).update(__builtins__=self.builtins, __file__=label)
            others = [text for other, text in self.module_sources.items() if other != path]
            words = set(re.findall(r"\w+", "\n".join([*others, *(text for _, text in self.request.cells)])))
            words |= {*self.request.functions, *self.request.variables}
            self._execute([(label, source)], vars(module), words)
        return self.modules[path]

    def _execute(self, cells: list[tuple[str, str]], namespace: dict[str, Any], wanted: Collection[str]) -> None:
        statements = [statement for label, source in cells for statement in self._read(label, source)]
        wanted = [name for s in statements for name in s.names.binds | s.names.writes_later if name in wanted]
        needed = needed_statements(statements, wanted, {path.rpartition(".")[2] for path in self.module_sources})
        defined: dict[str, list[str]] = {}
        failures = [(s, error) for s in needed if (error := self._run(s, namespace, defined))]
        for statement in needed:
            for inner in inner_definitions(statement):
                if inner.names.binds.isdisjoint(namespace):
                    self._run(inner, namespace, defined)
        last = {s.node.name: s for s in needed if isinstance(s.node, _DEFINITIONS)}
        for statement, error in failures:
            binds = statement.names.binds
            counts = any(last.get(name) is statement for name in binds)
            # Cells are often run out of order, so a name that was missing then may be there now.
            again = isinstance(error, NameError) and (counts or not binds or not binds <= namespace.keys())
            attempts = [statement] * again + (list(plainer_definitions(statement)) if counts else [])
            if all(self._run(attempt, namespace, defined) for attempt in attempts):
                self._note_failure(statement, error, namespace)
        for name in self.request.functions:
            if len(places := defined.get(name, [])) > 1:
                self.notes.append(f"`{name}` is defined {len(places)} times. The last one ({places[-1]}) was graded.")

    def _read(self, label: str, source: str) -> list[Statement]:
        file = f"<{label}>" if f"<{label}>" not in self.sources else f"<{label} {len(self.sources)}>"
        self.sources[file] = label, source
        statements: list[Statement] = []
        for node in split_cell(source):
            if isinstance(node, ast.Return):
                above = getattr(statements[-1].node, "name", "") if statements else ""
                self._note_broken(file, Broken(node.lineno, "'return' is not indented", above))
            elif isinstance(node, Broken):
                self._note_broken(file, node)
            elif not (isinstance(node, ast.ImportFrom) and node.module == "__future__"):
                statements += one_at_a_time(node, file)
                if isinstance(node, _DEFINITIONS):
                    self.definitions.append(node.name)
                    self.missing.pop(node.name, None)
        return statements

    def _note_broken(self, file: str, broken: Broken) -> None:
        problem = f"{self.where(file, broken.line)} has a syntax error ({broken.message})"
        if line := self.line(file, broken.line).replace("`", "'"):
            problem += f": `{line}`"
        self.notes.append(f"Not loaded: {problem}")
        if broken.name and not (broken.assigns and broken.name in self.definitions):
            self.missing[broken.name] = problem

    def _note_failure(self, statement: Statement, error: BaseException, namespace: dict[str, Any]) -> None:
        file, line = statement.file, statement.node.lineno
        if isinstance(error, SyntaxError):
            self._note_broken(file, Broken(error.lineno or line, error.msg, getattr(statement.node, "name", "")))
            return
        if isinstance(error, Refused):
            cause = f"uses `{error.module}`, which graded code does not have"
        elif isinstance(error, TimeLimit):
            cause = "did not finish"
        else:
            cause = f"raised {type(error).__name__}: {message_of(error)}"
        problem = f"{self.where(file, line)} {cause}"
        self.notes.append(f"Not loaded: {problem}")
        self.missing |= dict.fromkeys(statement.names.binds - namespace.keys(), problem)

    def _run(
        self, statement: Statement, namespace: dict[str, Any], defined: dict[str, list[str]]
    ) -> BaseException | None:
        node, where = statement.node, self.where(statement.file, statement.node.lineno)
        if where in self.request.skip:
            return TimeLimit()
        is_definition = isinstance(node, _DEFINITIONS)
        before = {} if is_definition else dict(namespace)
        if _might_stop_worker(statement):
            self.announce(where)
            self._provide_data()
        error = self._evaluate(statement, namespace, where)
        if isinstance(node, _DEFINITIONS):
            if error is None:
                defined.setdefault(node.name, []).append(where)
        else:
            self._keep_what_matters(before, namespace, statement, defined)
            if not isinstance(node, IMPORTS):
                self.variables |= dict.fromkeys(statement.names.binds, where)
        return error

    def _evaluate(self, statement: Statement, namespace: dict[str, Any], where: str) -> BaseException | None:
        timer, limit = self.timer, self.request.limits.cpu_seconds
        nested = timer.running
        if not nested:
            # Even with the allowance spent, each later statement gets a moment, so that constants are still set.
            allowance = limit if isinstance(statement.node, IMPORTS) else max(min(limit / 4, self.seconds_left), 0.05)
            timer.start(allowance, allowance)
        try:
            code = compile(ast.Module([statement.node], []), statement.file, "exec", _FLAGS, dont_inherit=True)
            try:
                timer.running = True
                exec(code, namespace)
            finally:
                timer.running = nested
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if isinstance(error, TimeLimit):
                self.skipped.append(where)
                timer.start(timer.seconds, timer.call_seconds)
                self.seconds_left -= limit / 4
            return error.with_traceback(None)
        return None

    def _keep_what_matters(
        self, before: dict[str, Any], namespace: dict[str, Any], statement: Statement, defined: dict[str, list[str]]
    ) -> None:
        """Undoes `cost = cost(X, y, theta)`, `sum = 0`, `del cost`, and imports that hide the student's own work."""
        for name, old in before.items():
            new = namespace.get(name, _ABSENT)
            if new is old:
                continue
            own = callable(old) and (name in defined or name in self.request.functions)
            hidden_by_data = callable(old) and not callable(new) and (own or self._is_called(name))
            # `import expit as sigmoid` is meant as an answer. NumPy's `gradient` only shares a name with one.
            imported = isinstance(statement.node, IMPORTS) and all(a.asname != name for a in statement.node.names)
            if isinstance(new, StandIn) or hidden_by_data or (own and imported and not self.is_students(new)):
                namespace[name] = old
        for name in statement.names.binds & self.builtins.keys():
            if name in namespace and not callable(namespace[name]) and self._is_called(name):
                del namespace[name]
        if statement.names.star:
            # NumPy's own `gradient` is no answer to an exercise of that name.
            for name in self.request.functions:
                if name in namespace and name not in before and not self.is_students(namespace[name]):
                    del namespace[name]

    def _is_called(self, name: str) -> bool:
        called = re.compile(rf"(?<![\w.]){name}\s*\(|(?:map\s*\(|filter\s*\(|key\s*=)\s*{name}\b")
        return any(called.search(text) for _, text in self.sources.values())

    def is_students(self, value: Any) -> bool:
        return str(getattr(value, "__module__", "")).partition(".")[0] in ("__main__", "submitted")

    def _provide_data(self) -> None:
        """Puts files that were handed out or in into the scratch folder, once a statement might open them."""
        data = self.request.data
        for path in [path for path in data if any(Path(path).name in text for _, text in self.sources.values())]:
            for place in {Path(path), Path(Path(path).name)}:
                try:
                    place.parent.mkdir(parents=True, exist_ok=True)
                    place.write_bytes(data[path])
                except OSError as error:
                    self.notes.append(f"The file `{path}` could not be used: {error.strerror}.")
            del data[path]


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:400]
    except Exception:
        return ""


def _might_stop_worker(statement: Statement) -> bool:
    node = statement.node
    if isinstance(node, ast.FunctionDef):
        return bool(statement.names.reads) or not all(isinstance(value, ast.Constant) for value in node.args.defaults)
    return not isinstance(node, IMPORTS) and not isinstance(getattr(node, "value", None), ast.Constant)


def _ends(path: str, name: str) -> bool:
    """Students move files about, so `helpers` also finds lib/helpers.py."""
    return path == name or path.endswith("." + name)


def _exit(code: object = None) -> None:
    raise SystemExit(code)
