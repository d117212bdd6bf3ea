"""Turns a lambda or function that a check passes as an argument into plain data."""

import ast
import inspect
import math
import textwrap
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ..model.errors import CourseError
from ..wire.formula import Formula

SOURCE = "__source__"
"""The global under which each of an author's modules holds its own text."""


def plain(value: Any) -> Any:
    """`value`, with every function inside it replaced by a Formula."""
    if type(value) in (tuple, list):
        return type(value)(map(plain, value))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, np.ufunc):
        return Formula(f"np.{value.__name__}", {})
    return _formula(value) if isinstance(value, FunctionType) else value


def source_of(function: Any) -> str:
    """Without its decorators."""
    if SOURCE not in function.__globals__ or function.__globals__["__name__"] == "reference":
        raise CourseError(
            f"`{function.__name__}` cannot be passed to student code, which could read it. "
            "Write the function out in checks.py."
        )
    return _source(function.__code__, function.__globals__[SOURCE])


def _formula(function: FunctionType) -> Formula:
    source = source_of(function)
    if function.__defaults__ or function.__kwdefaults__:
        raise CourseError(f"A function that is passed as an argument cannot have default values: {source}")
    constants = {}
    scope = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    for name in _free_names(function.__code__, source):
        value = scope.get(name, function)
        if isinstance(value, ModuleType):
            if (name, value) not in (("np", np), ("numpy", np), ("math", math)):
                raise CourseError(f"A function that is passed as an argument may use np and math, not `{name}`.")
        elif value is not function:
            constants[name] = plain(value)
    return Formula(source, constants)


@cache
def _free_names(code: CodeType, source: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(source)))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)} | {*code.co_varnames, *code.co_cellvars}
    return sorted({node.id for node in nodes if isinstance(node, ast.Name)} - own)


@cache
def _source(code: CodeType, text: str) -> str:
    spots = [(line, column) for line, _, column, end in code.co_positions() if line and column is not None and end]
    holders = [
        node
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and getattr(node, "name", "<lambda>") == code.co_name
        and min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]) == code.co_firstlineno
        and (node.lineno, node.col_offset) <= max(spots) <= (node.end_lineno or 0, node.end_col_offset or 0)
    ]
    node = holders[0]
    if isinstance(node, ast.Lambda):
        return ast.unparse(node)
    return textwrap.dedent("\n".join(text.split("\n")[node.lineno - 1 : node.end_lineno]))
