"""What can still be used of a top-level statement that did not run to its end."""

import ast
import copy
from collections.abc import Iterator

from .names import names_in
from .slicing import IMPORTS, Statement

_BLOCKS = (ast.If, ast.Try, ast.With)


def one_at_a_time(node: ast.stmt, file: str) -> list[Statement]:
    """Splits `import a, b`, so that a module that fails does not take the others with it."""
    several = isinstance(node, ast.Import) and len(node.names) > 1
    nodes = (
        [ast.copy_location(ast.Import([alias]), node) for alias in getattr(node, "names", ())] if several else [node]
    )
    return [Statement(each, names_in(each), file) for each in nodes]


def inner_definitions(statement: Statement) -> Iterator[Statement]:
    """Imports, definitions and plain constants in a block, which an earlier line of it may have cut off."""
    if isinstance(statement.node, _BLOCKS):
        for node in statement.node.body:
            for inner in one_at_a_time(node, statement.file):
                constant = isinstance(node, ast.Assign) and not inner.names.reads
                if constant or isinstance(node, (*IMPORTS, ast.FunctionDef, ast.ClassDef)):
                    yield inner
                yield from inner_definitions(inner)


def plainer_definitions(statement: Statement) -> Iterator[Statement]:
    """A function without its computed defaults, which the checks never rely on, and then without its decorators."""
    if isinstance(statement.node, ast.FunctionDef):
        node = copy.copy(statement.node)
        node.args = copy.copy(node.args)
        node.args.defaults = [_constant(default) for default in node.args.defaults]
        node.args.kw_defaults = [default and _constant(default) for default in node.args.kw_defaults]
        yield Statement(node, statement.names, statement.file)
        node = copy.copy(node)
        node.decorator_list = []
        yield Statement(node, statement.names, statement.file)


def _constant(default: ast.expr) -> ast.expr:
    computed = any(isinstance(part, ast.Name) for part in ast.walk(default))
    return ast.copy_location(ast.Constant(None), default) if computed else default
