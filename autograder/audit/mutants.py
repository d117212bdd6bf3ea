"""Makes wrong versions of the reference, one small change each."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
_OPPOSITES = [("sum", "mean"), ("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"), ("ones", "zeros")]
_CALLS = dict(_OPPOSITES) | {b: a for a, b in _OPPOSITES} | {"median": "mean", "std": "var", "log": "log2"}


@dataclass(frozen=True)
class Mutant:
    function: str
    before: str
    after: str
    """The changed line, as `equivalent.yaml` names it."""
    source: str
    exercises: list[str]
    """Those that the change can affect most directly."""


def mutants_of(source: str, exercises: list[str]) -> list[Mutant]:
    module = ast.parse(source)
    definitions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    original = ast.unparse(module).split("\n")
    mutants = {}
    for name, definition in definitions.items():
        users = [name] if name in exercises else [e for e in exercises if name in _reached(e, definitions)]
        for _ in _each_change(definition.body):
            mutated = ast.unparse(module)
            changed = [pair for pair in zip(original, mutated.split("\n"), strict=True) if pair[0] != pair[1]]
            if changed and users:
                mutants[mutated] = Mutant(name, changed[0][0].strip(), changed[0][1].strip(), mutated, users)
    return list(mutants.values())


def _reached(start: str, definitions: dict[str, ast.FunctionDef | ast.ClassDef]) -> set[str]:
    reached, pending = set(), [start]
    while pending:
        name = pending.pop()
        if name in definitions and name not in reached:
            reached.add(name)
            pending += [node.id for node in ast.walk(definitions[name]) if isinstance(node, ast.Name)]
    return reached


def _each_change(holder: object) -> Iterator[None]:
    """Changes the tree in place, yields, and puts it back."""
    if isinstance(holder, list):
        slots = [(holder.__setitem__, index, item) for index, item in enumerate(holder)]
    elif isinstance(holder, ast.AST) and not isinstance(holder, ast.Raise | ast.Assert | ast.arguments):
        slots = [(holder.__setattr__, field, value) for field, value in ast.iter_fields(holder)]  # type: ignore[misc]
    else:
        return
    for put, key, node in slots:
        for replacement in _replacements(node):
            put(key, replacement)
            yield
            put(key, node)
        yield from _each_change(node)


def _replacements(node: object) -> list[ast.AST]:
    match node:
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(int(value)):
            return [ast.Constant(value + 1)]
        case ast.Constant(float(value)):
            return [ast.Constant(2 * value if value else 1.0)]
        case ast.UnaryOp(ast.USub() | ast.Not(), operand) | ast.Attribute(operand, "T"):
            return [operand]
        case ast.Call(ast.Name("abs") | ast.Attribute(_, "abs" | "sqrt"), [operand]):
            return [operand]
        case ast.Attribute(value, name) if name in _CALLS:
            return [ast.Attribute(value, _CALLS[name])]
        case ast.Slice(lower, upper) if lower or upper:
            return [_without(node, bound) for bound in ("lower", "upper") if getattr(node, bound)]
    return [operator() for operator in _OPERATORS.get(type(node), ())]


def _without(node: ast.Slice, bound: str) -> ast.Slice:
    wider = copy.copy(node)
    setattr(wider, bound, None)
    return wider
