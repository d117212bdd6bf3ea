"""The skeleton as a Python file."""

import textwrap

from .lesson import Lesson, Part

_CLOSING = """## Checking and handing in

In this folder, `pytest` checks every exercise, and `pytest -k NAME` checks one. `python {name}.py` runs the examples.
Hand in this file. README.md has the details."""


def build_script(lesson: Lesson) -> str:
    parts = [*lesson.parts, Part("text", _CLOSING.format(name=lesson.name))]
    return "\n\n\n".join(_written(part) for part in parts if part.text) + "\n"


def _written(part: Part) -> str:
    if part.kind == "text":
        return "\n".join(f"# {line}".rstrip() for line in part.text.split("\n"))
    if part.kind == "demo":
        return 'if __name__ == "__main__":\n' + textwrap.indent(part.text, "    ")
    return part.text
