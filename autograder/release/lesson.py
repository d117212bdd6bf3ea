"""Joins lesson.md and the reference into the parts from which both skeletons are written."""

import ast
import re
import textwrap
from dataclasses import dataclass
from importlib.util import decode_source
from typing import Literal

from ..authoring.declarations import Declarations
from ..authoring.running import run_author_files
from ..course.course import Course
from ..model.errors import CourseError
from ..recording.cache import author_files
from ..recording.validation import validate
from ..suite.suite import handed_out

_PIECES = re.compile(r"^```python[ \t]*\n(?P<code>.*?)^```[ \t]*$|^\{\{\s*(?P<name>\w+)\s*\}\}[ \t]*$", re.M | re.S)
_MARKER = re.compile(r"^[ \t]*#+\s*(BEGIN|END) SOLUTION.*$", re.M | re.I)
SOLUTION = re.compile(r"^([ \t]*)#+\s*BEGIN SOLUTION[^\n]*\n(.*?)^[ \t]*#+\s*END SOLUTION[^\n]*", re.M | re.S | re.I)


@dataclass(frozen=True)
class Part:
    kind: Literal["text", "demo", "imports", "answer"]
    text: str
    name: str = ""
    """For an answer: its exercise or question."""


@dataclass(frozen=True)
class Lesson:
    name: str
    parts: list[Part]
    data: dict[str, bytes]
    """The files that are handed out beside it."""


def lesson_of(course: Course, name: str, *, solved: bool = False) -> Lesson:
    assignment, files = course.assignment(name), author_files(course, name)
    declared = run_author_files(name, files)
    validate(assignment, declared)
    reference = _Reference(f"solutions/{name}/reference.py", files, declared, solved)
    path = course.root / "assignments" / name / "lesson.md"
    text = path.read_text(encoding="utf-8-sig") if path.is_file() else f"# {assignment.title}\n"
    parts: list[Part] = []
    unplaced = list(assignment.exercises)
    at = 0
    for piece in _PIECES.finditer(text):
        parts.append(Part("text", text[at : piece.start()].strip()))
        at = piece.end()
        if piece["name"] is None:
            parts.append(Part("demo", piece["code"].rstrip()))
        elif piece["name"] in unplaced:
            unplaced.remove(piece["name"])
            parts += reference.parts_for(piece["name"])
        else:
            known = ", ".join(assignment.exercises)
            why = "twice" if piece["name"] in assignment.exercises else f"but the exercises are {known}"
            raise CourseError(f"assignments/{name}/lesson.md places `{piece['name']}` {why}.")
    parts.append(Part("text", text[at:].strip()))
    parts += [part for exercise in unplaced for part in reference.parts_for(exercise)]
    parts = [part for part in parts if part.text]
    parts.insert(parts[0].kind == "text", Part("imports", reference.preamble(list(assignment.exercises))))
    return Lesson(name, parts, handed_out(name, files))


class _Reference:
    def __init__(self, path: str, files: dict[str, bytes], declared: Declarations, solved: bool) -> None:
        self.path, self.declared, self.solved = path, declared, solved
        self.source = decode_source(files[path])
        self.lines = self.source.split("\n")
        self.nodes = ast.parse(self.source).body
        markers = [marker.upper() for marker in _MARKER.findall(self.source)]
        if markers != ["BEGIN", "END"] * (len(markers) // 2):
            raise CourseError(f"{path}: each `### BEGIN SOLUTION` needs its own `### END SOLUTION`.")

    def preamble(self, exercises: list[str]) -> str:
        """The imports outside any solution and, in a solved lesson, the private helpers too."""
        if self.solved:
            answers = [*self.declared.choices, *exercises]
            return "\n".join(ast.unparse(node) for node in self.nodes if _name(node) not in answers)
        visible = ast.parse(self._blanked(self.source)).body
        return "\n".join(ast.unparse(node) for node in visible if isinstance(node, ast.Import | ast.ImportFrom))

    def parts_for(self, name: str) -> list[Part]:
        if choice := self.declared.choices.get(name):
            options = "\n".join(f"- **{letter}**: {text}" for letter, text in choice.options.items())
            key = repr(getattr(self.declared.reference, name)) if self.solved else "None"
            answer = f'{name} = {key}  # TODO: one letter in quotes, such as "a"'
            return [Part("text", f"**Question.** {choice.question}\n\n{options}"), Part("answer", answer, name)]
        if question := self.declared.written.get(name):
            answer = f'# TODO: write your answer between the quotes. A person marks it.\n{name} = r"""\n\n"""'
            return [Part("text", f"**Written question.** {question}"), Part("answer", answer, name)]
        source = self._definition(name)
        if not SOLUTION.search(source):
            raise CourseError(
                f"{self.path}: `{name}` has no `### BEGIN SOLUTION` block, so it would be handed out whole."
            )
        return [Part("answer", source if self.solved else self._blanked(source), name)]

    def _definition(self, name: str) -> str:
        nodes = [n for n in self.nodes if isinstance(n, ast.FunctionDef | ast.ClassDef) and n.name == name]
        if not nodes:
            raise CourseError(f"{self.path}: `{name}` must be a top-level `def` or `class`.")
        node = nodes[-1]
        start, end = min(part.lineno for part in (node, *node.decorator_list)) - 1, node.end_lineno or 0
        # The closing marker is a comment, which lies past the last statement.
        while len(_MARKER.findall("\n".join(self.lines[start:end]))) % 2:
            end += 1
        return "\n".join(self.lines[start:end])

    def _blanked(self, source: str) -> str:
        todo = "# TODO: replace the next line with your code.\nraise NotImplementedError"
        return SOLUTION.sub(lambda block: textwrap.indent(todo, block[1]), source)


def _name(node: ast.stmt) -> str:
    target = node.targets[0] if isinstance(node, ast.Assign) else node
    return getattr(target, "id", "") or getattr(target, "name", "")
