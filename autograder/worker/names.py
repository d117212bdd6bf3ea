"""Which global names a top-level statement reads, binds and alters, as far as its text shows."""

import ast
from dataclasses import dataclass, field
from typing import Any

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NEVER_NODES = {"ctx", "op", "ops", "attr", "arg", "type_comment", "conversion", "annotation", "returns"}
_FIELDS: dict[type, list[str]] = {}


@dataclass(slots=True)
class Names:
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)
    """The `a` of `a.b = ...` and `a[0] = ...`."""
    reads_later: set[str] = field(default_factory=set)
    """Read when a function that it defines is called."""
    writes_later: set[str] = field(default_factory=set)
    """Bound with `global`, or altered, when a function that it defines is called."""
    star: bool = False
    makes_folder: bool = False


def names_in(statement: ast.stmt) -> Names:
    names = Names()
    _visit([statement], names)
    return names


def _visit(pending: list[Any], names: Names) -> None:
    binds, reads = names.binds, names.reads
    while pending:
        node = pending.pop()
        kind = type(node)
        if kind is ast.Name:
            (reads if type(node.ctx) is ast.Load else binds).add(node.id)
        elif kind is ast.Constant or node is None or kind is str or kind is int or kind is bool:
            pass
        elif kind is list:
            pending += node
        elif kind is ast.Call:
            names.makes_folder |= getattr(node.func, "attr", "") in ("mkdir", "makedirs")
            pending += (node.func, node.args, node.keywords)
        elif kind is ast.BinOp:
            pending += (node.left, node.right)
        elif kind is ast.Attribute or kind is ast.Subscript:
            if type(node.ctx) is not ast.Load:
                names.alters.add(_root(node))
            pending += (node.value, node.slice) if kind is ast.Subscript else (node.value,)
        elif kind in _FUNCTIONS:
            pending += _function(node, names)
        elif kind is ast.ClassDef or kind in _COMPREHENSIONS:
            _inner_scope(node, names)
        else:
            _note_bindings(node, names)
            pending += _children(node)


def _children(node: Any) -> list[Any]:
    kind = type(node)
    if kind not in _FIELDS:
        _FIELDS[kind] = [name for name in getattr(kind, "_fields", ()) if name not in _NEVER_NODES]
    return [getattr(node, name, None) for name in _FIELDS[kind]]


def _note_bindings(node: Any, names: Names) -> None:
    kind = type(node)
    if kind is ast.alias:
        names.star |= node.name == "*"
        names.binds.add(node.asname or node.name.partition(".")[0])
    elif kind is ast.AugAssign and type(node.target) is ast.Name:
        names.reads.add(node.target.id)
    elif kind is ast.Global:
        names.writes_later.update(node.names)
    elif kind in (ast.ExceptHandler, ast.MatchAs, ast.MatchStar) and node.name:
        names.binds.add(node.name)


def _function(node: Any, names: Names) -> list[Any]:
    """Notes what the body does later, and returns the parts that run at once."""
    inner = Names()
    _visit([node.body], inner)
    spec = node.args
    parameters = {a.arg for a in (*spec.posonlyargs, *spec.args, *spec.kwonlyargs, spec.vararg, spec.kwarg) if a}
    local = (inner.binds | parameters) - inner.writes_later
    names.reads_later |= (inner.reads | inner.reads_later) - local
    names.writes_later |= inner.writes_later | (inner.alters - local)
    if type(node) is ast.Lambda:
        return [spec.defaults, spec.kw_defaults]
    names.binds.add(node.name)
    return [spec.defaults, spec.kw_defaults, node.decorator_list]


def _inner_scope(node: Any, names: Names) -> None:
    inner = Names()
    _visit(_children(node), inner)
    if type(node) is ast.ClassDef:
        names.binds.add(node.name)
    else:
        targets = Names()
        _visit([generator.target for generator in node.generators], targets)
        inner.reads -= targets.binds
        names.binds |= inner.binds - targets.binds
        _visit([node.generators[0].iter], inner)
    names.reads |= inner.reads
    names.alters |= inner.alters
    names.reads_later |= inner.reads_later
    names.writes_later |= inner.writes_later


def _root(node: Any) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
