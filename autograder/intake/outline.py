"""Which graded names a file holds work on, told from its text alone.

Python's parser can be made to exhaust the stack or memory, so it only ever sees student code inside the worker.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum

_STRING_OR_COMMENT = re.compile(
    r'''#[^\n]*+|"""(?:[^"\\]++|\\.?|"(?!""))*+(?:""")?|"(?:[^"\\\n]++|\\.?)*+"?'''
    r"""|'''(?:[^'\\]++|\\.?|'(?!''))*+(?:''')?|'(?:[^'\\\n]++|\\.?)*+'?""",
    re.DOTALL,
)
_DEFINITION = re.compile(r"(?:async\s++)?(?:def|class)\s++(\w++)")
_ASSIGNMENT = re.compile(r"(\w++)\s*+(?::[^=]*+)?=(?!=)\s*+(.*)")
_IMPORT = re.compile(r"from\s++\.*+([\w.]++)\s++import\b(.*)")
_NOT_WORK = re.compile(r'pass|\.\.\.|return(?: None)?|[rR]?"x?"|@.*|')
_NO_ANSWER = re.compile(r'None|\.\.\.|[rR]?""|')


class Progress(IntEnum):
    BLANK = 0
    STARTED = 1
    """It has code, and still ends in `raise NotImplementedError`, as a skeleton with given lines does too."""
    DONE = 2


@dataclass(frozen=True)
class Binding:
    """A definition, an assignment, or an import of `name` (which may be "*") from `module`."""

    name: str
    progress: Progress = Progress.BLANK
    module: str = ""
    assigned: bool = False


def outline(source: str, wanted: Collection[str]) -> Iterator[Binding]:
    """The bindings of the wanted names (or of any name, if none is wanted), in order."""
    statements = _statements(source)
    position = 0
    while position < len(statements):
        indent, text = statements[position]
        position += 1
        bindings = []
        if found := _DEFINITION.match(text):
            start = position
            while position < len(statements) and statements[position][0] > indent:
                position += 1
            bindings = [Binding(found[1], _progress([text, *(line for _, line in statements[start:position])]))]
        elif found := _IMPORT.match(text):
            names = [words[-1] for part in found[2].strip(" ()").split(",") if (words := part.split())]
            bindings = [Binding(name, module=found[1]) for name in names]
        elif indent == 0 and wanted and (found := _ASSIGNMENT.match(text)):
            progress = Progress.BLANK if _NO_ANSWER.fullmatch(found[2]) else Progress.DONE
            bindings = [Binding(found[1], progress, assigned=True)]
        yield from (binding for binding in bindings if not wanted or binding.name in wanted or binding.name == "*")


def _blank_out(found: re.Match[str]) -> str:
    if found[0][0] == "#":
        return ""
    return '"x"' if found[0].strip("\"' \n") else '""'


def _statements(source: str) -> list[tuple[int, str]]:
    """Logical lines with their indents. A definition always starts one, so an unclosed bracket hides nothing."""
    statements: list[tuple[int, list[str]]] = []
    depth = 0
    for line in _STRING_OR_COMMENT.sub(_blank_out, source).replace("\\\n", " ").split("\n"):
        if not (text := line.strip()):
            continue
        if depth > 0 and not _DEFINITION.match(text):
            statements[-1][1].append(text)
        else:
            depth = 0
            statements.append((len(line) - len(line.lstrip()), [text]))
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
    return [(indent, " ".join(parts)) for indent, parts in statements]


def _progress(block: list[str]) -> Progress:
    has_code = unfinished = returned = False
    for text in block:
        if _DEFINITION.match(text):
            returned = False
            text = "" if text.endswith(":") else text.partition("):")[2].strip() or text
        if text.startswith("raise NotImplementedError"):
            unfinished = unfinished or not returned
        elif not _NOT_WORK.fullmatch(text):
            has_code = True
            returned = returned or text.startswith("return")
    if not has_code:
        return Progress.BLANK
    return Progress.STARTED if unfinished else Progress.DONE
