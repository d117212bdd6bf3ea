"""Takes in an autograder.zip under a name that no other assignment in the gradebook has."""

from pathlib import Path

import msgspec

from ..gradebook.attempts import counting_attempts
from ..gradebook.database import Gradebook
from ..intake.entries import Collection
from ..intake.paths import base_name, shown, suffix
from ..intake.stored import StoredFile
from ..model.limits import MB
from .assignment import Assignment, Options, checked_name, kept_assignment, kept_names, name_for
from .package import CONFIG, MOST_MB, OtterError, read_package

_REMEDY = "Pass --name with a new name for this one, or use another --out."


def import_assignment(path: Path, out: Path, name: str | None) -> Assignment:
    package, source = read_package(path), str(path.resolve())
    chosen = checked_name(name) if name else name_for(path, package.config)
    kept = kept_assignment(out, chosen)
    if kept is None:
        return Assignment(chosen, source, package, Options())
    if kept.package == package:
        return msgspec.structs.replace(kept, source=source)
    # Another assignment's tests must never be taken for a correction, and regrade the earlier class.
    if not (name or package.config.assignment_name or _same_place(kept.source, source)):
        raise OtterError(
            f"{out} already holds an assignment `{chosen}`, from {kept.source}. If this zip corrects that one, pass "
            f"--name {chosen}. Otherwise, pass --name with a new name."
        )
    return Assignment(chosen, source, package, kept.options)


def refuse_native_namesake(book: Gradebook, name: str) -> None:
    if name not in kept_names(book.folder) and counting_attempts(book, name):
        raise OtterError(f"{book.folder} already holds work for the course's own assignment `{name}`. {_REMEDY}")


def set_aside_packages(collection: Collection, assignment: Assignment) -> None:
    """An autograder.zip among the submissions is nobody's work, and its token must not be stored with theirs."""
    own_name = Path(assignment.source).name

    def is_package(file: StoredFile) -> bool:
        name = base_name(file.path)
        is_named_so = name == own_name or ("autograder" in name.lower() and suffix(name) == ".zip")
        return is_named_so and CONFIG.encode() in file.peek(MOST_MB * MB)

    for entry in list(collection.entries):
        if packages := [file for file in entry.files if is_package(file)]:
            collection.notices += [f"{shown(file.path)} was ignored: it is Otter's package." for file in packages]
            entry.files = [file for file in entry.files if file not in packages]
            if not entry.files:
                collection.entries.remove(entry)


def _same_place(one: str, other: str) -> bool:
    """`otter assign` puts the time in a zip's name, so only the folder stays the same."""
    return Path(one).parent == Path(other).parent
