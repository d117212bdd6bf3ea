"""Runs Otter's own test classes, and gives a notebook the `otter.Notebook` that it expects.

The tests stay in memory, so that no notebook meets the hidden ones among its files.
"""

import ast
import builtins
import doctest
import importlib
import importlib.util
import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any, ClassVar

from .steps import Steps

_LONGEST_MESSAGE = 4000
_RAN_OUT = "It ran out of time, and was stopped."
_LOST = "It ended Python or had to be stopped, and gave no answer."


def _load_otter() -> Any:
    """Only its test classes, since the whole of Otter takes a second to import."""
    spec = importlib.util.find_spec("otter")
    assert spec
    otter = sys.modules["otter"] = importlib.util.module_from_spec(spec)
    vars(otter).update(__version__=importlib.import_module("otter.version").__version__)
    importlib.import_module("otter.logging")
    importlib.import_module("otter.test_files")
    return otter


otter = _load_otter()


class Checker:
    def __init__(self, tests: dict[str, str], steps: Steps) -> None:
        self.tests, self.steps = tests, steps
        self.checked: dict[str, str] = {}
        """The step that last checked each question."""
        self.outcomes: dict[str, list[tuple[bool, str, float]]] = {}
        """Of the checks that the judge has not heard of yet."""

    def load(self, question: str) -> Any:
        """Otter runs a test file twice for each check, which shows if the file draws random numbers."""
        source, path = self.tests[question], f"tests/{question}.py"
        code = compile(source, path, "exec")
        names: dict[str, Any] = {}
        exec(code, names)
        if "OK_FORMAT" not in names:
            raise ValueError("it does not set OK_FORMAT")
        if not names["OK_FORMAT"]:
            return otter.test_files.ExceptionTestFile.from_string(source, path)
        exec(code, names := {})
        return otter.test_files.OKTestFile.from_spec(names["test"], path)

    def describe(self, question: str) -> dict[str, Any]:
        test = self.load(question)
        cases = [
            {
                "name": str(case.name),
                "points": float(case.points),
                "hidden": bool(case.hidden),
                "success_message": str(case.success_message or ""),
                "failure_message": str(case.failure_message or ""),
            }
            for case in test.test_cases
        ]
        variables = sorted({name for case in test.test_cases for name in _variables(case.body)} - vars(builtins).keys())
        return {
            "name": str(test.name),
            "cases": cases,
            "all_or_nothing": bool(test.all_or_nothing),
            "variables": variables,
        }

    def check(self, question: str, namespace: dict[str, Any]) -> Any:
        if question not in self.tests:
            raise FileNotFoundError(f"Test {question} does not exist")
        test, outer = self.load(question), self.steps.current
        # A statement that checks in an endless loop has to run out of time like any other.
        again = self.checked.get(question) == outer
        test.test_case_results = [
            self._run(test, case, f"{outer}/{question}/{number}", namespace, again)
            for number, case in enumerate(test.test_cases)
        ]
        self.checked[question] = outer
        self.outcomes[question] = [
            (bool(each.passed), _shortened(each.message), float(each.test_case.points))
            for each in test.test_case_results
        ]
        return test

    def _run(self, test: Any, case: Any, step: str, namespace: dict[str, Any], again: bool) -> Any:
        alone, problem = copy(test), _LOST
        alone.test_cases = [case]
        if step not in self.steps.skipped and step not in self.steps.stopped:
            with self.steps.part_of_current() if again else self.steps.step(step):
                try:
                    alone.run(namespace)
                except (Exception, SystemExit, KeyboardInterrupt) as error:
                    problem = f"It was ended by {type(error).__name__}."
        if step in self.steps.stopped:
            problem = _RAN_OUT
        elif alone.test_case_results:
            return alone.test_case_results[0]
        return otter.test_files.TestCaseResult(case, problem, False)


class Notebook:
    """Otter's class of that name, as it behaves during grading."""

    checker: ClassVar[Checker]

    def __init__(self, nb_path: str | None = None, tests_dir: str = "", tests_url_prefix: str | None = None) -> None:
        # Otter reads the file, so a renamed notebook has no `grader`, and all its questions are checked at the end.
        if nb_path:
            os.stat(nb_path)

    def check(self, question: str, global_env: dict[str, Any] | None = None) -> Any:
        return self.checker.check(question, sys._getframe(1).f_globals if global_env is None else global_env)

    def run_plugin(self, *_: Any, **__: Any) -> None:
        raise PermissionError("Otter's plugins are not run here.")

    def export(self, *_: Any, **__: Any) -> None:
        """Does nothing during grading."""

    check_all = to_pdf = add_plugin_files = export


def _variables(body: Any) -> Iterator[str]:
    if not isinstance(body, str):
        yield from inspect.signature(body.test_func).parameters.keys() - {"env"}
        return
    with suppress(SyntaxError):
        tree = ast.parse("".join(example.source for example in doctest.DocTestParser().get_examples(body)))
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        yield from {name.id for name in names} - {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _shortened(message: str) -> str:
    """The end of a traceback says the most."""
    half = _LONGEST_MESSAGE // 2
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]}\n…\n{message[-half:]}"
