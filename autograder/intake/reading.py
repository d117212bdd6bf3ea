"""Turns the files of an attempt into the source text that the judge loads."""

import re
from collections.abc import Sequence

from ..model.limits import Limits
from ..model.submission import Attempt, Cell, Submission
from .archives import Unpacked, unpack
from .choosing import Candidate, module_name, ranked, seen_from, survey
from .errors import LimitError, UnreadableError
from .notebooks import looks_like_json, looks_like_notebook, read_notebook
from .paths import base_name, shown, suffix
from .text import as_source, to_text, wrong_kind

CODE_SUFFIXES = (".py", ".ipynb")
# These show saved outputs, and no graded function reads them.
_DOCUMENT_SUFFIXES = (".pdf", ".html", ".htm", ".doc", ".docx", ".odt", ".rtf", ".pages")
_DISGUISES = (".txt", ".json", ".zip", ".text", ".pyw", "")
_DEFINES_SOMETHING = re.compile(r"^(?:def \w+ ?\(|class \w+ ?[(:])", re.MULTILINE)
_HANDOUT_TOOLS = ("selfcheck.py", "submit.py", "conftest.py")
_CODE_FILES_AT_LIMIT = 8
_MAX_LISTED = 5
_REMEDY = "Hand in the notebook (.ipynb) or the script (.py) itself."


def read_attempt(attempt: Attempt, assignment: str, wanted: Sequence[str], limits: Limits) -> Submission:
    """Bad input never raises: it gives a submission with a `problem`."""
    if attempt.problem:
        return Submission(attempt.student, problem=attempt.problem)
    try:
        unpacked = unpack(attempt.files, limits)
        unpacked.refused += attempt.left_out
        return _submission(attempt.student, unpacked, assignment, frozenset(wanted), limits)
    except (LimitError, UnreadableError) as error:
        return Submission(attempt.student, problem=str(error))


def read_code(path: str, data: bytes) -> Candidate | None:
    """A notebook or script, by its content. None for other files, and UnreadableError if only the name is right."""
    named_as_code = suffix(path) in CODE_SUFFIXES
    if looks_like_json(data) if suffix(path) == ".ipynb" else looks_like_notebook(data):
        try:
            cells = enumerate(read_notebook(data, path).cells, 1)
        except UnreadableError:
            if named_as_code or b'"cell_type"' in data:
                raise
            return None
        return Candidate(path, [Cell(c.source, f"cell {n}") for n, c in cells if c.kind == "code"], is_notebook=True)
    if not named_as_code and suffix(path) not in _DISGUISES:
        return None
    if kind := wrong_kind(data):
        if named_as_code or suffix(path) == ".zip":
            raise UnreadableError(f"{shown(path)} is really {kind}. {_REMEDY}")
        return None
    source = as_source(to_text(data))
    if suffix(path) == ".py" or _DEFINES_SOMETHING.search(source) or (named_as_code and "=" in source):
        return Candidate(path, [Cell(source, base_name(path))], is_notebook=False)
    if named_as_code or suffix(path) == ".zip":
        raise UnreadableError(_not_code(path, data))
    return None


def _submission(
    student: str, unpacked: Unpacked, assignment: str, wanted: frozenset[str], limits: Limits
) -> Submission:
    candidates, others = _sort_files(unpacked, limits)
    with_code = [each for each in candidates if any(cell.source.strip() for cell in each.cells)]
    if len(with_code) > 1 or unpacked.refused:
        survey(with_code, wanted)
        tools = (*_HANDOUT_TOOLS, f"test_{assignment}.py")
        dropped = {each for each in with_code if base_name(each.path) in tools and not each.own_work}
        candidates = [each for each in candidates if each not in dropped]
        with_code = ranked([each for each in with_code if each not in dropped], assignment)
    # Grading the skeleton that lies beside a damaged file would turn lost work into a quiet zero.
    if not with_code or (unpacked.refused and not with_code[0].worked):
        raise UnreadableError(" ".join(_some(unpacked.refused)) or _nothing_to_grade(candidates, others))

    main, *rest = with_code
    parts = _further_parts(main, rest)
    cells = [_labelled(cell, part) for part in reversed(parts) for cell in part.cells]
    notes = _choice_notes(main, parts, rest) + _some(unpacked.refused)
    scripts = {each.path: each.cells[0].source for each in candidates if not each.is_notebook and each is not main}
    modules: dict[str, str] = {}
    for path, relative in seen_from(main.path, scripts):
        if name := module_name(relative):
            modules.setdefault(name, scripts[path])
    return Submission(student, main.path, cells + main.cells, modules, _data(main.path, others), notes)


def _sort_files(unpacked: Unpacked, limits: Limits) -> tuple[list[Candidate], dict[str, bytes]]:
    candidates, others = [], {}
    limit = limits.code_kb * 1024
    total = 0
    for path, data in sorted(unpacked.files.items()):
        try:
            candidate = read_code(path, data)
            if candidate is None:
                others[path] = data
            elif candidate.size > limit:
                raise UnreadableError(
                    f"{shown(path)} holds more code than the limit of {limits.code_kb} KB (`code_kb`). "
                    "Take out any pasted data."
                )
            else:
                candidates.append(candidate)
                total += candidate.size
        except UnreadableError as error:
            unpacked.refused.append(str(error))
        if total > limit * _CODE_FILES_AT_LIMIT:
            raise LimitError(
                f"The files hold more than {_CODE_FILES_AT_LIMIT} times the limit of {limits.code_kb} KB of code "
                "(`code_kb`). Hand in your own code alone."
            )
    return candidates, others


def _further_parts(main: Candidate, rest: list[Candidate]) -> list[Candidate]:
    """Files with work on names that the chosen file never mentions, as in part1.py and part2.py."""
    parts = []
    bound = set(main.reached)
    for each in rest:
        if each.own_work - bound:
            parts.append(each)
            bound |= each.reached.keys()
    return parts


def _labelled(cell: Cell, part: Candidate) -> Cell:
    return Cell(cell.source, f"{base_name(part.path)}, {cell.label}") if part.is_notebook else cell


def _choice_notes(main: Candidate, parts: list[Candidate], rest: list[Candidate]) -> list[str]:
    notes = []
    if rivals := [each for each in rest if each.own and each not in parts]:
        tied = any(each.worked == main.worked for each in rivals)
        reason = "by the order of preference for equal work" if tied else "as it holds the most work"
        listed = ", ".join(_some([shown(each.path) for each in rivals]))
        notes.append(f"{shown(main.path)} was graded, {reason}. Also handed in: {listed}.")
    notes += [f"{shown(part.path)} was graded too, for what {shown(main.path)} does not define." for part in parts]
    graded = main.worked.union(*(part.worked - main.reached.keys() for part in parts))
    for each in rivals[:_MAX_LISTED]:
        if missed := sorted(each.own_work - graded):
            notes.append(
                f"{shown(each.path)} has work on {', '.join(_some([shown(name) for name in missed]))}, which is blank "
                f"in {shown(main.path)} and so was not graded. Keep all your answers in one file."
            )
    return notes


def _data(main: str, others: dict[str, bytes]) -> dict[str, bytes]:
    data: dict[str, bytes] = {}
    for path, relative in seen_from(main, others):
        if suffix(path) not in _DOCUMENT_SUFFIXES:
            data.setdefault(relative, others[path])
    # A zip can hold both `a` and `a/b`, and a disk cannot.
    folders = {path[:end] for path in data for end, letter in enumerate(path) if letter == "/"}
    return {path: content for path, content in data.items() if path not in folders}


def _nothing_to_grade(candidates: list[Candidate], others: dict[str, bytes]) -> str:
    causes = [
        f"{shown(each.path)} {'has no code in its cells' if each.is_notebook else 'is empty'}. "
        "Save your work, and upload it again."
        for each in candidates
    ]
    causes = causes or [_not_code(path, data) for path, data in list(others.items())[:_MAX_LISTED]]
    said = " ".join(_some([cause.removesuffix(f" {_REMEDY}") for cause in causes]))
    return said if candidates else f"{said or 'The submission is empty: it holds no files.'} {_REMEDY}"


def _not_code(path: str, data: bytes) -> str:
    what = (wrong_kind(data) or "not Python code") if to_text(data[:1024]).strip() else "empty"
    return f"{shown(path)} is {what}. {_REMEDY}"


def _some(items: list[str]) -> list[str]:
    return items if len(items) <= _MAX_LISTED else [*items[:_MAX_LISTED], f"({len(items) - _MAX_LISTED} more)"]
