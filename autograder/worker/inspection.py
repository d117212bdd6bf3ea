"""What a failing function leans on: other exercises, the notebook's variables, and state of its own."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .imports import StandIn
from .loader import Loader


def inspect_function(start: Any, namespace: dict[str, Any], loader: Loader) -> dict[str, list[str]]:
    """`mentions` errs on the side of more, since a follow-through that was not needed changes nothing."""
    mentions: set[str] = set()
    variables: dict[str, str] = {}
    state: set[str] = set()
    seen = set()
    pending = [start]
    graded = {id(namespace[name]): name for name in loader.request.functions if name in namespace}
    while pending:
        value = pending.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if id(value) in graded:
            mentions.add(graded[id(value)])
        if not (isinstance(value, FunctionType) and value.__code__.co_filename in loader.sources):
            pending += _inside(value, loader)
            continue
        defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        if any(isinstance(default, list | dict | set) for default in defaults):
            state.add("a list or dict given as a default argument")
        pending += defaults + _closure(value)
        scopes = [value.__globals__, *map(vars, loader.modules.values())]
        for code in _codes(value.__code__):
            mentions.update(code.co_names)
            pending += [scope[name] for scope in scopes for name in code.co_names if name in scope]
            if value is start or id(value) not in graded:
                _note_globals(code, value.__globals__, loader, variables, state)
    return {
        "mentions": sorted(mentions.intersection(loader.request.functions)),
        "variables": list(variables),
        "places": list(variables.values()),
        "state": sorted(state),
        "ignored": _ignored_parameters(start),
    }


def _ignored_parameters(function: Any) -> list[str]:
    """The positions of parameters that are never read, or are overwritten first."""
    if not isinstance(function, FunctionType) or not {"locals", "vars", "eval"}.isdisjoint(function.__code__.co_names):
        return []
    code = function.__code__
    read, overwritten, branched = set(code.co_cellvars), set(), False
    for step in dis.get_instructions(code):
        branched |= "JUMP" in step.opname or step.opname == "FOR_ITER"
        if step.opname == "STORE_FAST" and not branched and step.argval not in read:
            overwritten.add(step.argval)
        elif "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    parameters = code.co_varnames[: code.co_argcount]
    return [str(place) for place, name in enumerate(parameters) if name not in read or name in overwritten]


def _note_globals(
    code: CodeType, scope: dict[str, Any], loader: Loader, variables: dict[str, str], state: set[str]
) -> None:
    if loader.variables.keys().isdisjoint(code.co_names):
        return
    steps = list(dis.get_instructions(code))
    stored = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    for step in steps:
        name = step.argval
        if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL") and name in loader.variables:
            value = scope.get(name)
            if name in stored or isinstance(value, list | dict | set):
                state.add(f"`{name}`")
            if name not in stored and not callable(value) and not isinstance(value, ModuleType | StandIn):
                variables[name] = loader.variables[name]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _closure(function: FunctionType) -> list[Any]:
    contents = []
    for cell in function.__closure__ or ():
        try:
            contents.append(cell.cell_contents)
        except ValueError:
            continue
    return contents


def _inside(value: Any, loader: Loader) -> list[Any]:
    """The functions that a class, an instance, a table or a wrapper such as np.vectorize may hold."""
    if isinstance(value, dict):
        return list(value.values())[:100]
    if isinstance(value, list | tuple):
        return list(value[:100])
    if isinstance(value, ModuleType | StandIn) or (isinstance(value, type) and not loader.is_students(value)):
        return []
    if isinstance(value, type):
        return [*vars(value).values(), *value.__bases__]
    wrapped = [getattr(value, name, None) for name in ("__wrapped__", "__func__", "func", "pyfunc", "fget")]
    return [type(value), *filter(callable, wrapped)]
