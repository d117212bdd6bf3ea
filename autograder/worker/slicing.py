"""Chooses the top-level statements that the graded functions need. In doubt, it chooses more."""

import ast
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from .names import Names

# With these, the text no longer shows which names are used.
_DYNAMIC = {"exec", "eval", "globals", "vars", "locals", "setattr"}
_DYNAMIC_WRITES = _DYNAMIC - {"eval"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ALWAYS = "<always>"
IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(slots=True)
class Statement:
    node: ast.stmt
    names: Names
    file: str


def needed_statements(
    statements: list[Statement], wanted: Collection[str], siblings: Collection[str]
) -> list[Statement]:
    """`siblings` are modules that were handed in: unlike a library's, their state is the student's to set up."""
    changeable = _changeable(statements, siblings)
    reach = _Reach(statements)
    touching: dict[str, list[int]] = defaultdict(list)
    for index, statement in enumerate(statements):
        names = statement.names
        reads, writes = reach.of(names.reads)
        if not reads.isdisjoint(_DYNAMIC_WRITES):
            return statements
        for name in names.binds | names.alters | writes | (reads & changeable):
            touching[name].append(index)
        if names.star or names.makes_folder:
            touching[_ALWAYS].append(index)
    chosen = set()
    needed: set[str] = set()
    pending = [_ALWAYS, *wanted]
    while pending:
        name = pending.pop()
        if name in _DYNAMIC:
            return statements
        if name not in needed:
            needed.add(name)
            for index in touching.get(name, ()):
                chosen.add(index)
                names = statements[index].names
                # What it binds or alters may now be another way to reach a needed list or array.
                pending += names.reads | names.reads_later | names.alters | (names.binds & changeable)
    return [statements[index] for index in sorted(chosen)]


def _changeable(statements: list[Statement], siblings: Collection[str]) -> set[str]:
    """Names whose object a mere use could change: not functions, libraries, numbers or strings."""
    names: set[str] = set()
    for statement in statements:
        node = statement.node
        if isinstance(node, IMPORTS):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
            if any(module.rpartition(".")[2] in siblings for module in modules):
                names |= statement.names.binds
        elif isinstance(node, ast.ClassDef):
            if any(isinstance(part, ast.Assign) and not _is_constant(part.value) for part in node.body):
                names.add(node.name)
        elif not isinstance(node, _DEFINITIONS):
            value = getattr(node, "value", None)
            if not (isinstance(node, ast.Assign | ast.AnnAssign) and _is_constant(value)):
                names |= statement.names.binds - _imported_inside(node)
    # `cost = cost(X, y, theta)` does not make every use of the function worth running.
    names -= {s.node.name for s in statements if isinstance(s.node, ast.FunctionDef) and not s.names.reads}
    return names.union(*(statement.names.writes_later for statement in statements))


def _imported_inside(node: ast.stmt) -> set[str]:
    imports = [part for part in getattr(node, "body", ()) if isinstance(part, IMPORTS)]
    return {alias.asname or alias.name.partition(".")[0] for part in imports for alias in part.names}


def _is_constant(node: ast.AST | None) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_constant(node.left) and _is_constant(node.right)
    if isinstance(node, ast.Tuple):
        return all(map(_is_constant, node.elts))
    return _is_constant(node.operand) if isinstance(node, ast.UnaryOp) else isinstance(node, ast.Constant | ast.Lambda)


class _Reach:
    """What reading some names may read and write in turn, through the functions behind them."""

    def __init__(self, statements: list[Statement]) -> None:
        self.reads: dict[str, set[str]] = defaultdict(set)
        self.writes: dict[str, set[str]] = defaultdict(set)
        for statement in statements:
            names = statement.names
            for name in names.binds | names.alters:
                # An alias or an instance leads on to whatever it was made from.
                self.reads[name] |= names.reads_later | names.reads
                self.writes[name] |= names.writes_later

    def of(self, names: set[str]) -> tuple[set[str], set[str]]:
        reads, writes = set(names), set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if name in self.reads:
                writes |= self.writes[name]
                pending += self.reads[name] - reads
                reads |= self.reads[name]
        return reads, writes
