"""Picks the file to grade among several. docs/files.md states the rule."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ..model.submission import Cell
from .outline import Binding, Progress, outline
from .paths import base_name, suffix

_SUPERSEDED = re.compile(r"(?<![a-z])(?:old|backup|bak|copy|draft|checkpoint|scratch|orig(?:inal)?)(?![a-z])")
# Canvas and browsers rename a second `helpers.py`, which would break its import.
_RENAMED = re.compile(r"(?:-\d+|-[0-9a-f-]{36}| ?\(\d+\))$")
_MAX_IMPORT_DEPTH = 8


@dataclass(eq=False)
class Candidate:
    path: str
    cells: list[Cell]
    is_notebook: bool
    own: dict[str, Progress] = field(default_factory=dict)
    """The graded names that the file itself defines."""
    reached: dict[str, Progress] = field(default_factory=dict)
    """Those, and the ones that it imports from the other files."""

    @property
    def worked(self) -> set[str]:
        return _done(self.reached)

    @property
    def own_work(self) -> set[str]:
        return _done(self.own)

    @property
    def size(self) -> int:
        return sum(len(cell.source) for cell in self.cells)


def _done(names: dict[str, Progress]) -> set[str]:
    return {name for name, progress in names.items() if progress is Progress.DONE}


def stem(path: str) -> str:
    return _RENAMED.sub("", base_name(path).partition(".")[0])


def module_name(path: str) -> str:
    """What imports the file at a relative path. Empty if nothing can."""
    if suffix(path) != ".py" or base_name(path).count(".") > 1:
        return ""
    parts = [*path.split("/")[:-1], stem(path)]
    if parts[-1] == "__init__":
        parts.pop()
    return ".".join(parts) if all(part.isidentifier() for part in parts) else ""


def seen_from(main: str, paths: Iterable[str]) -> list[tuple[str, str]]:
    """Each path, with its form relative to the nearest folder that it shares with `main`. Nearest first."""
    folders = main.split("/")[:-1]
    found = []
    for path in paths:
        parts = path.split("/")
        shared = 0
        while shared < min(len(folders), len(parts) - 1) and parts[shared] == folders[shared]:
            shared += 1
        # Of `helpers.py` and `helpers-1.py`, the shorter name is the one that Python would import.
        found.append((-shared, len(path), path, "/".join(parts[shared:])))
    return [(path, relative) for _, _, path, relative in sorted(found)]


def survey(candidates: Sequence[Candidate], wanted: Collection[str]) -> None:
    """Fills in what each candidate defines and reaches."""
    bindings = {each: [b for cell in each.cells for b in outline(cell.source, wanted)] for each in candidates}
    by_stem: dict[str, list[Candidate]] = {}
    for each in candidates:
        if suffix(each.path) == ".py" and not each.is_notebook:
            name = stem(each.path)
            by_stem.setdefault(base_name(each.path.rpartition("/")[0]) if name == "__init__" else name, []).append(each)
    visited: set[Candidate] = set()

    def imported(importer: Candidate, binding: Binding, depth: int) -> dict[str, Progress]:
        sources = {each.path: each for each in by_stem.get(binding.module.rpartition(".")[2], [])[:8]}
        if not sources or depth > _MAX_IMPORT_DEPTH:
            return {}
        source = sources[seen_from(importer.path, sources)[0][0]]
        visit(source, depth + 1)
        if binding.name == "*":
            return source.reached
        return {binding.name: source.reached.get(binding.name, Progress.DONE)}

    def visit(candidate: Candidate, depth: int) -> None:
        if candidate in visited:
            return
        visited.add(candidate)
        for binding in bindings[candidate]:
            if binding.module:
                candidate.reached.update(imported(candidate, binding, depth))
            # `cost = cost(X, y, theta)` uses the work, and adds none.
            elif not (binding.assigned and candidate.reached.get(binding.name)):
                candidate.own[binding.name] = candidate.reached[binding.name] = binding.progress

    for each in candidates:
        visit(each, 0)


def ranked(candidates: Sequence[Candidate], assignment: str) -> list[Candidate]:
    """Surveyed candidates, best first."""

    def rank(each: Candidate) -> tuple[object, ...]:
        return (
            -len(each.worked),
            -sum(progress is Progress.STARTED for progress in each.reached.values()),
            bool(_SUPERSEDED.search(each.path.lower())),
            not each.own_work,
            not (each.own_work and each.reached.keys() - each.own.keys()),
            -len(each.reached),
            stem(each.path).lower() != assignment.lower(),
            not each.is_notebook,
            each.path.count("/"),
            each.path,
        )

    return sorted(candidates, key=rank)
