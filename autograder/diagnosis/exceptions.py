"""Plain explanations of common exceptions, at the student's own line."""

import re
import tomllib
from functools import cache
from pathlib import Path

from ..suite.suite import Exercise, Suite
from ..wire.answers import CRASH, NOT_ALLOWED, SOLVER, Raised
from .evidence import Hint

_IMPORTS = {"np": "import numpy as np", "numpy": "import numpy", "math": "import math", "scipy": "import scipy.special"}


def is_decisive(error: Raised) -> bool:
    """Whether the exception says all there is to say, so that no other explanation is worth seeking."""
    return error.kind in (SOLVER, NOT_ALLOWED, "NameError", "NotImplementedError", CRASH)


def explain_exception(error: Raised, suite: Suite, exercise: Exercise) -> Hint | None:
    hint = _particular(error, suite, exercise) or _common(error)
    return Hint(hint.cause, f"In {error.where}: {hint.text}") if hint and error.where else hint


def _common(error: Raised) -> Hint | None:
    for entry in _table():
        if re.fullmatch(f"_?{entry['kind']}", error.kind) and (
            found := re.search(entry.get("message", ""), error.message)
        ):
            return Hint(entry["cause"], entry["text"].format(*found.groups()))
    return None


@cache
def _table() -> list[dict[str, str]]:
    return list(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["error"])


def _particular(error: Raised, suite: Suite, exercise: Exercise) -> Hint | None:
    module = re.sub(r"[^\w.]", "", error.message)[:80]
    if error.kind == SOLVER:
        return Hint(
            "ready-made solver", f"`{module}` is a ready-made solver. This exercise is to write the method yourself."
        )
    if error.kind == NOT_ALLOWED:
        allowed = ", ".join(f"`{package}`" for package in suite.packages)
        text = (
            f"It uses `{module}`. Graded functions may use {allowed}, the standard library, and files that you hand in."
        )
        return Hint("package not allowed", text)
    if error.kind == "NameError" and (named := re.search(r"'(\w+)'", error.message)):
        return _undefined(named[1], error, suite)
    if error.kind == "TypeError" and not error.where and "argument" in error.message and not exercise.is_class:
        signature = f"{exercise.name}({', '.join(exercise.parameters)})"
        return Hint(
            "changed signature", f"It must accept the call `{signature}`. Put the `def` line back as it was given."
        )
    return None


def _undefined(name: str, error: Raised, suite: Suite) -> Hint:
    if error.explanation == "variable":
        text = (
            f"It reads `{name}`, a variable set outside the function, which is not there when it is graded. "
            "Work it out from the arguments, inside the function."
        )
        return Hint("uses a notebook variable", text)
    if error.explanation:
        return Hint("helper not loaded", f"It needs `{name}`, which was never defined, because {error.explanation}")
    if name in _IMPORTS:
        return Hint("missing import", f"`{name}` is not imported. Add `{_IMPORTS[name]}` to what you hand in.")
    if name in suite.order:
        return Hint("missing function", f"It calls `{name}`, which is not in what you handed in.")
    text = (
        f"`{name}` is not defined. Check its spelling and its import. If it is a variable of your notebook, "
        "work it out from the arguments, inside the function."
    )
    return Hint("undefined name", text)
