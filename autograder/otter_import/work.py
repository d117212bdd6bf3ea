"""Turns an attempt into the folder and the cells that Otter would run."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..intake.archives import unpack
from ..intake.errors import UnreadableError
from ..intake.notebooks import read_notebook
from ..intake.paths import base_name, shown, suffix
from ..intake.reading import read_attempt, read_code
from ..intake.text import to_text
from ..model.limits import Limits
from ..model.submission import Attempt
from .assignment import Assignment
from .package import Config

# Like Otter's own names for them, these are ones that no notebook uses.
NUMPY, RANDOM, NOTEBOOK = "np_0TT3R0", "random_0TT3R0", "notebook_0TT3R0"


@dataclass(frozen=True)
class Work:
    file: str
    cells: list[tuple[str, str]]
    """Each cell's label and source."""
    files: dict[str, bytes]
    """Everything in the folder that the cells run in."""
    notes: list[str]

    @cached_property
    def code(self) -> list[str]:
        """The cells, and the Python files that they may import."""
        modules = (to_text(data) for path, data in self.files.items() if suffix(path) == ".py")
        return [*(source for _, source in self.cells), *modules]


def read_work(attempt: Attempt, assignment: Assignment, limits: Limits) -> Work:
    """Raises UnreadableError or LimitError."""
    if attempt.problem:
        raise UnreadableError(attempt.problem)
    unpacked, config = unpack(attempt.files, limits), assignment.package.config
    main, notes = _otters_choice(unpacked.files), list[str]()
    is_whole = not (unpacked.refused or attempt.left_out)
    code = read_code(main, unpacked.files[main]) if main and is_whole else None
    if code is None:
        # Otter gives no result here, so the usual rules choose a file, or say why there is none.
        submission = read_attempt(attempt, assignment.name, assignment.variables, limits)
        if submission.problem:
            raise UnreadableError(submission.problem)
        main, notes = submission.file, [note for note in submission.notes if "graded too" not in note]
        code = read_code(main, unpacked.files[main])
    assert code
    if code.size > limits.code_kb * 1024:
        raise UnreadableError(f"{shown(main)} holds more code than the limit of {limits.code_kb} KB (`code_kb`).")
    if code.is_notebook:
        cells = _notebook_cells(unpacked.files[main], main, config)
    else:
        cells = [(cell.label, cell.source) for cell in code.cells]
    folder = main.removesuffix(base_name(main))
    own = {path.removeprefix(folder): data for path, data in unpacked.files.items() if path.startswith(folder)}
    seeded = [(label, _seeded(source, config)) for label, source in cells]
    files = _with_support(own, assignment.package.files)
    return Work(main, [(label, source) for label, source in seeded if source.strip()], files, notes)


def _otters_choice(files: dict[str, bytes]) -> str:
    top = [path for path in files if "/" not in path and path != "__init__.py"]
    found = [path for path in top if suffix(path) == ".ipynb"] or [path for path in top if suffix(path) == ".py"]
    return found[0] if len(found) == 1 else ""


def _notebook_cells(data: bytes, path: str, config: Config) -> list[tuple[str, str]]:
    notebook = read_notebook(data, path)
    name = _otter_settings(notebook.metadata).get("assignment_name")
    if config.assignment_name and name != config.assignment_name:
        found = f"is for the assignment {shown(str(name))}" if name else "does not say which assignment it is for"
        raise UnreadableError(
            f"{shown(path)} {found}, and this is {shown(config.assignment_name)}. "
            "Put your answers in the notebook that was handed out."
        )
    cells = []
    for number, cell in enumerate(notebook.cells, 1):
        label, settings, tags = f"cell {number}", _otter_settings(cell.metadata), cell.tags
        if "otter_ignore" in tags or settings.get("ignore"):
            continue
        if cell.kind == "code" and "skip-execution" not in tags:
            cells.append((label, cell.source))
        if (tests := settings.get("tests")) and isinstance(tests, list):
            cells.append((label, "".join(f"{NOTEBOOK}().check({str(test)!r})\n" for test in tests)))
    return cells


def _otter_settings(metadata: dict[str, Any]) -> dict[str, Any]:
    settings = metadata.get("otter")
    return settings if isinstance(settings, dict) else {}


def _seeded(source: str, config: Config) -> str:
    """Otter seeds by adding lines to a cell, which also changes how IPython reads it, so the same is done here."""
    if config.seed is None or source.startswith("%%"):
        return source
    if config.seed_variable is None:
        return f"{NUMPY}.random.seed({config.seed}); {RANDOM}.seed({config.seed})\n{source}"
    return f"{config.seed_variable} = {config.seed}\n{source}"


def _with_support(own: dict[str, bytes], support: dict[str, bytes]) -> dict[str, bytes]:
    """A support file replaces the student's of that name, but a support folder gives way to theirs."""
    # The tests that were handed out are not the ones that count.
    kept = {path: data for path, data in own.items() if not path.startswith("tests/")}
    own_tops = {path.partition("/")[0] for path in kept}
    added = {path: data for path, data in support.items() if "/" not in path or path.partition("/")[0] not in own_tops}
    # A disk cannot hold both `a` and `a/b`.
    folders = {path[:end] for path in kept for end, letter in enumerate(path) if letter == "/"}
    return {path: data for path, data in (kept | added).items() if path not in folders}
