"""Adds an assignment to the text of grading.yaml, leaving its comments and layout as they are."""

import re
from contextlib import suppress
from typing import Any

import yaml

from ..model.errors import CourseError


def with_assignment(settings: bytes, name: str, entry: str) -> bytes:
    """`entry` is the assignment's own settings, as YAML indented by two spaces."""
    with suppress(UnicodeError, yaml.YAMLError):
        text = settings.decode()
        wanted = _plain(text)
        wanted["assignments"] = {**wanted["assignments"], name: _plain(entry)}
        changed = _inserted(text, name, entry)
        # YAML has many layouts, and the seed and the points are at stake.
        if _plain(changed) == wanted:
            return changed.encode()
    raise CourseError(
        "grading.yaml could not be extended safely, so nothing was written. Save it as UTF-8, with each assignment "
        "on lines of its own under `assignments:`, and try again."
    )


def _plain(text: str) -> Any:
    return yaml.load(text, yaml.BaseLoader)


def _inserted(text: str, name: str, entry: str) -> str:
    root = yaml.compose(text, yaml.BaseLoader)
    assert isinstance(root, yaml.MappingNode)
    key, listed = next(pair for pair in root.value if pair[0].value == "assignments")
    if listed.flow_style and (listed.value or root.flow_style):
        end = listed.value[-1][1].end_mark.index if listed.value else listed.end_mark.index - 1
        inline = yaml.safe_dump({name: yaml.safe_load(entry)}, default_flow_style=True, sort_keys=False, width=10**6)
        return text[:end] + ", " * bool(listed.value) + inline.strip()[1:-1] + text[end:]

    margin = key.start_mark.column
    if listed.value:
        step, end = listed.value[0][0].start_mark.column - margin, _end_of(listed)
    else:
        step, end = 2, len(text[: listed.start_mark.index].rstrip(" "))
        text = text[:end] + text[listed.end_mark.index :]
    # The rest of the last line, and the indented comments under it, stay with the assignment that they are about.
    rest = re.compile(rf"[^\r\n]*(?:\s*\n {{{margin + 1},}}#[^\r\n]*)*").match(text, end)
    assert rest
    lines = [f"{name}:", *(f"  {line}" for line in entry.splitlines())]
    indented = [" " * (margin + step * (1 + _indent(line) // 2)) + line.lstrip() for line in lines]
    newline = "\r\n" if "\r\n" in text else "\n"
    added = newline * (1 + bool(listed.value)) + newline.join(indented)
    return text[: rest.end()] + added + (text[rest.end() :] or newline)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _end_of(node: yaml.Node) -> int:
    """Where its last value ends. A block's own end mark lies past the comments on whatever comes next."""
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        key, value = node.value[-1]
        # An alias has the marks of its anchor, further up.
        return max(_end_of(key), _end_of(value))
    end: int = node.end_mark.index
    # A folded or literal text takes in its last line break.
    return end - (node.end_mark.column == 0)
