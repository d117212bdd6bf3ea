"""Splits a cell into top-level statements, so that a magic or a syntax error costs only the statement it is in."""

import ast
import re
import textwrap
from dataclasses import dataclass

_CELL_MAGIC = re.compile(r"\s*%%(\w+)([^\n]*)")
_PYTHON_CELL_MAGICS = {"time", "capture", "prun", "px", "debug"}
_MAGIC_LINE = re.compile(r"(\s*)(?:[\w, ]+=\s*)?[%!]|(\s*)\?|(\s*)[\w.*\[\]]+\?\??\s*$|(\s*)(?:pip3?|conda|cd|ls) \S")
_MAGIC_AFTER_CODE = re.compile(r";\s*[%!]")
_RUN = re.compile(r"%run\s+(?:-\w+\s+)*[\"']?(?:\./)?([\w/]+?)(?:\.py)?[\"']?(?:\s|$)")
_CONTINUES = re.compile(r"[\s#)\]}]|$|(?:else|elif|except|finally)\b")
_DEFINES = re.compile(r"^(?:async\s+)?(?:def|class)\s+(\w+)|\A(\w+)\s*=", re.MULTILINE)
_DEFINITION_STARTS = ("def ", "class ", "@", "async def ", "import ", "from ")
# Bounds the re-parsing of one broken statement, which is otherwise quadratic.
_MAX_REPAIRS = 60


@dataclass
class Broken:
    """A statement that is not Python."""

    line: int
    message: str
    name: str
    """What it meant to define, if that shows."""
    assigns: bool = False


def written_file(source: str) -> tuple[str, str] | None:
    """The module name and source that a `%%writefile` cell would create."""
    magic = _CELL_MAGIC.match(source)
    if magic and magic[1] in ("writefile", "file") and magic[2].strip().endswith(".py"):
        return magic[2].split()[-1].removesuffix(".py").replace("/", "."), source[magic.end() + 1 :]
    return None


def split_cell(source: str) -> list[ast.stmt | Broken]:
    """Line numbers are the cell's own."""
    if magic := _CELL_MAGIC.match(source):
        if magic[1] not in _PYTHON_CELL_MAGICS:
            return []
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    whole = _parse(source)
    if not isinstance(whole, SyntaxError):
        return list(whole)
    lines = _as_jupyter_reads(source).split("\n")
    starts = _statement_starts(lines)
    found: list[ast.stmt | Broken] = []
    at = 0
    while at < len(starts) - 1:
        statements, at = _statement_from(lines, starts, at)
        found += statements
    return found


def _parse(source: str) -> list[ast.stmt] | SyntaxError:
    try:
        return ast.parse(source).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("Python cannot read this: it is nested too deeply, or is not text")


def _as_jupyter_reads(source: str) -> str:
    """Jupyter accepts a cell that is indented as a whole, or pasted with its prompts."""
    if source.lstrip().startswith(">>>"):
        source = re.sub(r"^[ \t]*(?:>>>|\.\.\.)(?: |$)", "", source, flags=re.MULTILINE)
    indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", source)
    return re.sub(f"(?m)^{indent[1]}", "", source) if indent and indent[1] else source


def _statement_starts(lines: list[str]) -> list[int]:
    """Lines that could begin a top-level statement, and then the end. Some lie inside a string or a bracket."""
    starts, after_decorator = [0], False
    for number, line in enumerate(lines):
        if not _CONTINUES.match(line):
            if number and not after_decorator:
                starts.append(number)
            after_decorator = line.startswith("@")
    return [*starts, len(lines)]


def _statement_from(lines: list[str], starts: list[int], at: int) -> tuple[list[ast.stmt | Broken], int]:
    """The statement that begins at `starts[at]`, and the index in `starts` of the next one."""
    first, end = starts[at], at + 1
    chunk = lines[first : starts[end]]
    reported = None
    for _ in range(_MAX_REPAIRS):
        parsed = _parse("\n".join(chunk) + "\n")
        if not isinstance(parsed, SyntaxError):
            return [ast.increment_lineno(node, first) for node in parsed], end
        row = min(max(parsed.lineno or 1, 1), len(chunk)) - 1
        if _MAGIC_LINE.match(chunk[row]) and not _is_arithmetic(chunk, row):
            chunk[row] = _in_place_of_magic(chunk[row])
            continue
        if cut := _MAGIC_AFTER_CODE.search(chunk[row]):
            chunk[row] = chunk[row][: cut.start()]
            continue
        reported = reported or _broken(first + row + 1, parsed.msg, chunk)
        if chunk[row].startswith("@"):
            starts.insert(at + 1, first + row + 1)
            return [Broken(reported.line, reported.message, "")], at + 1
        if end == at + 1 and (above := _sound_above(chunk, row)):
            _restart_at(lines, starts, end, first + row)
            return [ast.increment_lineno(node, first) for node in above], end
        further = _further_end(parsed.msg, lines, starts, end)
        if further is None:
            break
        chunk += lines[starts[end] : starts[further]]
        end = further
    reported = reported or _broken(first + 1, "too many magic lines in one statement", chunk)
    return [*_definitions_inside(lines, first, starts[at + 1]), reported], at + 1


def _sound_above(chunk: list[str], row: int) -> list[ast.stmt]:
    """The statement above a stray line, if it is complete without that line."""
    above = _parse("\n".join(chunk[:row]) + "\n")
    if isinstance(above, SyntaxError) or not above:
        return []
    body = getattr(above[-1], "body", None)
    if body and len(chunk[row]) - len(chunk[row].lstrip()) >= body[0].col_offset:
        return []
    if isinstance(above[-1], ast.FunctionDef):
        return above if any(isinstance(node, ast.Return | ast.Raise) for node in ast.walk(above[-1].body[-1])) else []
    return above


def _restart_at(lines: list[str], starts: list[int], end: int, stray: int) -> None:
    """Reads the stray line, and what follows it up to the next statement, as if it began at the margin."""
    rest = _as_jupyter_reads("\n".join(lines[stray : starts[end]])).split("\n")
    lines[stray : starts[end]] = rest
    starts[end:end] = [stray + start for start in _statement_starts(rest)[:-1]]


def _is_arithmetic(chunk: list[str], row: int) -> bool:
    """A line that starts with % inside a bracket is a remainder."""
    above = _parse("\n".join(chunk[:row]) + "\n")
    return isinstance(above, SyntaxError) and "was never closed" in above.msg


def _further_end(message: str, lines: list[str], starts: list[int], end: int) -> int | None:
    """Where a statement that is cut off inside a string or a bracket might really end."""
    if end == len(starts) - 1:
        return None
    if "unterminated triple-quoted" in message:
        for index in range(end, len(starts) - 1):
            if any('"""' in line or "'''" in line for line in lines[starts[index] : starts[index + 1]]):
                return index + 1
    elif "never closed" in message or "EOF" in message or lines[starts[end] - 1].endswith("\\"):
        last = end
        while last < len(starts) - 1 and not lines[starts[last]].startswith(_DEFINITION_STARTS):
            last += 1
            if any(re.search(r"[)\]}]\s*(#.*)?$", line) for line in lines[starts[last - 1] : starts[last]]):
                break
        return last if last > end else None
    return None


def _definitions_inside(lines: list[str], first: int, end: int) -> list[ast.stmt | Broken]:
    """Sound functions under a stray line, or in a broken `if __name__ == "__main__":` block, still count."""
    if not any(lines[first:end]) or _DEFINES.match(lines[first]) or lines[first].startswith("@"):
        return []
    inner = textwrap.dedent("\n".join(lines[first + 1 : end]))
    if not re.search(r"(?m)^def ", inner):
        return []
    return [
        ast.increment_lineno(node, first + 1)
        for node in split_cell(inner)
        if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)
    ]


def _in_place_of_magic(line: str) -> str:
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    if code.startswith("%time "):
        return indent + code.removeprefix("%time ").lstrip()
    if not indent and (run := _RUN.match(code)):
        return f"from {run[1].replace('/', '.')} import *"
    if not indent and code.startswith("%pylab"):
        return "from pylab import *"
    return indent + "pass"


def _broken(line: int, message: str, chunk: list[str]) -> Broken:
    defines = _DEFINES.search("\n".join(chunk).lstrip())
    return Broken(line, message, (defines[1] or defines[2]) if defines else "", bool(defines and defines[2]))
