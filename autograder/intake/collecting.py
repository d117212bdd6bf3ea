"""Finds who handed in what, in files, class folders and learning systems' downloads."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from ..model.errors import AutograderError
from ..model.limits import Limits
from .downloads import recognise_download
from .entries import Collection, Entry, safe_ids
from .errors import UnreadableError
from .paths import shown, suffix
from .plain import Task, as_class, doubts, is_class, owner, sort_strays
from .stored import StoredFile, by_top_name, inside, list_file, list_folder, list_zip
from .trees import recognise_gradescope, recognise_nbgrader

__all__ = ["Collection", "Entry", "collect"]

_MAX_WRAPPERS = 8


def collect(
    paths: Sequence[Path], assignment: str, limits: Limits, wanted: Sequence[str] = (), *, skip: Sequence[Path] = ()
) -> Collection:
    """Passes over the folders in `skip`, such as the results, wherever they lie.

    Raises AutograderError only for a path that cannot be opened, or a download whose own index is unusable.
    """
    skipped = {path.resolve() for path in skip}
    paths = [path for path in paths if path.resolve() not in skipped]
    task = Task(assignment, frozenset(wanted), limits)
    found: list[Collection] = []
    loose: dict[Path, list[StoredFile]] = {}
    for path in dict.fromkeys(path.absolute() for path in paths):
        try:
            if path.is_dir():
                collection, own = _folder(path, task, skip, alone=len(paths) == 1)
            else:
                collection, own = _zipped_class(path, task), [list_file(path)]
        except OSError as error:
            raise AutograderError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
        if collection:
            found.append(collection)
        if not (collection and collection.entries):
            loose.setdefault(path.parent, []).extend(own)
    for parent, files in loose.items():
        found.append(recognise_download(files, task) or _named_files(files, parent, task, several=len(loose) > 1))
    return _merge([*found, *(sort_strays(each.strays, task) for each in found)], limits)


def _folder(path: Path, task: Task, skip: Sequence[Path], *, alone: bool) -> tuple[Collection | None, list[StoredFile]]:
    """The class that a folder holds, or else its files as one student's."""
    name = path.resolve().name
    files = list_folder(path, skip)
    own = [StoredFile(f"{name}/"), *(file.at(f"{name}/{file.path}") for file in files)]
    if recognise_download(own, task):
        return None, own
    if len(files) == 1 and suffix(files[0].path) == ".zip":
        only = path / files[0].path
        if (
            only.is_file()
            and not only.is_symlink()
            and (collection := _zipped_class(only, task))
            and collection.entries
        ):
            return collection, []
    if collection := _class_within(files, name, task):
        return collection, []
    # Among several paths, as from class/*, a folder is more likely a student's.
    if is_class(files, name, task, by_default=alone):
        return as_class(files, task), []
    return Collection(notices=doubts(files, name, task)), own


def _zipped_class(path: Path, task: Task) -> Collection | None:
    """The class that a zip holds. No entries if it is one student's, which is then left packed."""
    if suffix(path.name) != ".zip":
        return None
    try:
        files, unsafe = list_zip(path)
    except UnreadableError:
        return Collection(notices=[f"{shown(path.name)} is not a readable zip. If it is a download, fetch it again."])
    name = owner(path.name)
    collection = _class_within(files, name, task)
    if not (collection and collection.system) and recognise_download([list_file(path)], task):
        return None
    if collection is None and is_class(files, name, task, by_default=False):
        collection = as_class(files, task)
    if collection is None:
        return Collection(notices=doubts(files, path.name, task))
    collection.notices += [f"{shown(entry)} was ignored: it points outside the zip." for entry in unsafe]
    return collection


def _class_within(files: list[StoredFile], name: str, task: Task) -> Collection | None:
    """A system's download, here or inside folders that only wrap it, or a plain class inside such folders."""
    for depth in range(_MAX_WRAPPERS):
        collection = recognise_gradescope(files) or recognise_download(files, task)
        if collection := collection or recognise_nbgrader(files, name, task):
            return collection
        tops = [top for top in by_top_name(files) if top.endswith("/") or suffix(top) not in (".csv", ".md")]
        if len(tops) != 1 or not tops[0].endswith("/"):
            return as_class(files, task) if depth and is_class(files, name, task, by_default=False) else None
        name = tops[0][:-1]
        files = inside(files, name)
    return None


def _named_files(files: list[StoredFile], parent: Path, task: Task, *, several: bool) -> Collection:
    collection = as_class(files, task, named=True)
    # In class/*/hw1.py it is the folders that tell students apart.
    if several and all(task.is_generic(entry.student) for entry in collection.entries):
        return Collection(entries=[Entry(parent.resolve().name, files)])
    return collection


def _merge(found: list[Collection], limits: Limits) -> Collection:
    systems = {collection.system for collection in found if collection.entries} - {""}
    merged = Collection(next(iter(systems)) if len(systems) == 1 else "")
    ids = safe_ids(entry.student for collection in found for entry in collection.entries)
    for collection in found:
        merged.notices += collection.notices
        for entry in collection.entries:
            if collection.system:
                entry.origin.update(system=collection.system, id=entry.student)
            elif ids[entry.student] != entry.student:
                entry.origin["id"] = entry.student
            entry.student, entry.limits = ids[entry.student], limits
            merged.entries.append(entry)
        untimed = sum(entry.submitted_at is None for entry in collection.entries)
        if collection.system and untimed:
            which = "" if untimed == len(collection.entries) else f" for {untimed} of its attempts"
            merged.notices.append(
                f"This {collection.system.capitalize()} download has no submission times{which}, "
                "so lateness cannot be worked out."
            )
    attempts = Counter(entry.student for entry in merged.entries)
    unordered = {
        entry.student for entry in merged.entries if entry.submitted_at is None and attempts[entry.student] > 1
    }
    merged.notices += [
        f"{shown(student)} has {attempts[student]} attempts with no times to order them by, so the last found counts."
        for student in sorted(unordered)
    ]
    merged.entries.sort(
        key=lambda entry: (entry.student, 0 if entry.student in unordered else _age(entry.submitted_at))
    )
    merged.notices = list(dict.fromkeys(merged.notices))
    return merged


def _age(time: datetime | None) -> float:
    return 0 if time is None else time.replace(tzinfo=time.tzinfo or UTC).timestamp()
