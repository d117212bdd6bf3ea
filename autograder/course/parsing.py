"""Reads grading.yaml, and reports a mistake with its key and what is allowed."""

import dataclasses
import difflib
import math
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import inspect

from ..model.errors import CourseError
from .settings import Settings

_OPTIONAL = {"due", "late", "timezone", "title", "limits", "portal"}


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """Leaves every scalar as text, so that YAML's guesses (`no`, `010`, `23:59`) change nothing."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        mapping = super().construct_mapping(node, deep)
        return {key: value for key, value in mapping.items() if key not in _OPTIONAL or value not in ("", "null", "~")}


def read_settings(path: Path) -> Settings:
    try:
        raw = yaml.load(path.read_bytes(), _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        what = f"{getattr(error, 'problem', '')}, in line {mark.line + 1} or just above it" if mark else str(error)
        advice = "Indent with spaces, not tabs, and put a space after each colon."
        raise CourseError(f"{path.name} is not valid YAML: {what}. {advice}") from None
    _check(raw or {}, inspect.type_info(Settings), "")
    settings = msgspec.convert(raw, Settings, strict=False)
    for name, value in dataclasses.asdict(settings.limits).items():
        if value <= 0:
            raise bad_setting(f"limits.{name}", value, "a number above 0")
    for name in settings.assignments:
        if not name.isidentifier():
            raise bad_setting("assignments", name, "a name of letters, digits and underscores, such as week_1")
    return settings


def bad_setting(key: str, value: object, allowed: str) -> CourseError:
    return CourseError(f"grading.yaml: {f'`{key}`' if key else 'the file'} holds {value!r}. Allowed: {allowed}.")


def _check(value: Any, kind: inspect.Type, key: str) -> None:
    """msgspec would find the same faults, but names neither a mapping's keys nor the alternatives."""
    if isinstance(kind, inspect.UnionType):
        nested = [option for option in kind.types if isinstance(option, inspect.StructType)]
        _check(value, nested[0] if nested and isinstance(value, dict) else kind.types[0], key)
    elif isinstance(kind, inspect.StructType | inspect.DataclassType):
        _check_fields(value, {field.name: field for field in kind.fields}, key)
    elif isinstance(kind, inspect.DictType):
        if not isinstance(value, dict) or len(value) < (kind.min_length or 0):
            raise bad_setting(key, value, "one or more `name: value` lines")
        for name, item in value.items():
            _check(item, kind.value_type, f"{key}.{name}")
    elif isinstance(kind, inspect.ListType):
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise bad_setting(key, value, "a list of names, such as [numpy, scipy.special]")
    elif isinstance(kind, inspect.LiteralType):
        if value not in kind.values:
            raise bad_setting(key, value, ", ".join(map(str, kind.values)))
    elif isinstance(kind, inspect.IntType | inspect.FloatType):
        _check_number(value, kind, key)
    elif not isinstance(value, str) or not value:
        raise bad_setting(key, value, "text")


def _check_fields(value: Any, fields: dict[str, inspect.Field], key: str) -> None:
    if not isinstance(value, dict):
        raise bad_setting(key, value, f"the keys {', '.join(fields)}")
    prefix = f"{key}." if key else ""
    for name, item in value.items():
        if name not in fields:
            near = difflib.get_close_matches(name.lower(), fields, n=1)
            guess = f" Did you mean `{near[0]}`?" if near else ""
            raise CourseError(f"grading.yaml: `{prefix}{name}` is not a setting.{guess} Allowed: {', '.join(fields)}.")
        _check(item, fields[name].type, prefix + name)
    for name, field in fields.items():
        if field.required and name not in value:
            raise CourseError(f"grading.yaml: `{prefix}{name}` is missing, and is required.")


def _check_number(value: Any, kind: inspect.IntType | inspect.FloatType, key: str) -> None:
    whole = isinstance(kind, inspect.IntType)
    bounds = [(kind.gt, "above"), (kind.ge, "at least"), (kind.le, "at most")]
    allowed = ", ".join(
        ["a whole number" if whole else "a number"] + [f"{w} {b:,.0f}" for b, w in bounds if b is not None]
    )
    try:
        number = msgspec.convert(value, int if whole else float, strict=False)
    except msgspec.ValidationError:
        raise bad_setting(key, value, allowed) from None
    too_low = (kind.gt is not None and number <= kind.gt) or (kind.ge is not None and number < kind.ge)
    if not math.isfinite(number) or too_low or (kind.le is not None and number > kind.le):
        raise bad_setting(key, value, allowed)
