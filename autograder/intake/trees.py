"""Recognises the two layouts that come with files of their own: Gradescope's export and nbgrader's tree."""

import re
from datetime import datetime
from typing import Any

from ..model.errors import AutograderError
from ..model.limits import MB
from .entries import Collection, Entry
from .paths import shown, suffix
from .plain import Task, words
from .stored import StoredFile, by_top_name, inside
from .text import to_text

_METADATA = "submission_metadata.yml"
_MAX_METADATA_BYTES = 256 * MB
# Scores, test output and history make up nearly all of the file, and YAML is slow to parse.
_UNUSED_BLOCK = re.compile(r"^  :(?:results|history):.*\n(?:(?:   |  - ).*\n|\n)*+|^\.\.\.[ \t]*$", re.MULTILINE)


def recognise_gradescope(files: list[StoredFile]) -> Collection | None:
    metadata = next((file for file in files if file.path == _METADATA), None)
    if metadata is None:
        return None
    collection = Collection("gradescope")
    tops = by_top_name(file for file in files if file is not metadata)
    for key, record in _records(metadata).items():
        own = inside(tops.pop(f"{key}/", []), key) + tops.pop(key, []) + tops.pop(f"{key}.pdf", [])
        members = [_fields(person) for person in _fields(record).get("submitters") or []]
        if not members:
            collection.notices.append(f"{shown(key)} has no submitter, so it was graded under that name.")
        for member in members or [{}]:
            sid, email, name = (_scalar(member.get(part)) for part in ("sid", "email", "name"))
            origin = {"sid": sid, "email": email, "submission": key, "group": key if len(members) > 1 else ""}
            origin = {part: value for part, value in origin.items() if value}
            time = _time(_scalar(_fields(record).get("created_at")))
            student = sid or email or (f"{name} {key}" if name else key)
            collection.entries.append(Entry(student, own, name, time, origin))
    _part_shared_ids(collection)
    collection.notices += [f"{shown(top)} was ignored: {_METADATA} does not list it." for top in tops]
    return collection


def recognise_nbgrader(files: list[StoredFile], folder: str, task: Task) -> Collection | None:
    """Takes a course's folder, or its `submitted` folder under any name."""
    if any(file.path.startswith("submitted/") for file in files):
        rest = [top for top in by_top_name(files) if top.endswith("/") and top != "submitted/"]
        # Anything else makes `submitted` one student among others.
        if all(top[:-1] in ("source", "release", "autograded", "feedback") or task.is_generic(top) for top in rest):
            files, folder = inside(files, "submitted"), "submitted"
    rows = [(file.path.split("/", 2), file) for file in files if not file.is_folder]
    deep = [(parts, file) for parts, file in rows if len(parts) == 3]
    stamped = 2 * len({parts[0] for parts, _ in deep if parts[2] == "timestamp.txt"}) >= len({p[0] for p, _ in deep})
    shallow = [file.path for parts, file in rows if len(parts) < 3]
    if (
        not deep
        or not (stamped or folder == "submitted")
        or any(suffix(p) in (".py", ".ipynb", ".zip") for p in shallow)
    ):
        return None
    chosen = _nbgrader_assignment({parts[1] for parts, _ in deep}, deep, task)
    entries: dict[str, Entry] = {}
    for (student, assignment, path), file in deep:
        if assignment == chosen:
            entry = entries.setdefault(student, Entry(student, []))
            if path == "timestamp.txt":
                entry.submitted_at = _time(to_text(file.peek(200)))
            elif not path.startswith("feedback/"):
                entry.files.append(file.at(path))
    absent = sorted({parts[0] for parts, _ in deep} - entries.keys())
    notices = [f"{shown(student)} has no folder {shown(chosen)}, and so no submission." for student in absent]
    notices += [f"{shown(path)} was ignored: it is in no assignment's folder." for path in shallow]
    return Collection("nbgrader", list(entries.values()), notices)


def _nbgrader_assignment(names: set[str], rows: list[tuple[list[str], StoredFile]], task: Task) -> str:
    fitting = [name for name in names if len(names) == 1 or words(name) == words(task.assignment)]
    if not fitting and task.wanted:
        samples = {name: [file for parts, file in rows if parts[1] == name][:10] for name in names}
        fitting = [name for name in names if len(task.defined_in(samples[name])) * 2 > len(task.wanted)]
    if len(fitting) != 1:
        raise AutograderError(
            f"This nbgrader tree holds {', '.join(map(shown, sorted(names)))}, and it is not clear which is "
            f"`{task.assignment}`. Give its folders that name, or the assignment theirs."
        )
    return fitting[0]


def _records(metadata: StoredFile) -> dict[str, Any]:
    import yaml  # Only Gradescope's export needs it.

    text = to_text(metadata.peek(_MAX_METADATA_BYTES)).replace("\r\n", "\n")
    try:
        # The base loader leaves every value as text, so an id keeps its leading zeros.
        records = yaml.load(_UNUSED_BLOCK.sub("", text), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        records = None
    if not isinstance(records, dict):
        raise AutograderError(f"{_METADATA} is damaged, and it alone says whose work is whose. Export it again.")
    return records


def _part_shared_ids(collection: Collection) -> None:
    """Student ids are typed in by people, so two accounts can have the same one."""
    emails: dict[str, set[str]] = {}
    for entry in collection.entries:
        emails.setdefault(entry.student, set()).add(entry.origin.get("email", ""))
    for entry in collection.entries:
        if len(emails[entry.student]) > 1 and "email" in entry.origin:
            collection.notices.append(
                f"Several students have the id {shown(entry.student)}, so e-mail is used instead."
            )
            entry.student = entry.origin["email"]
            entry.origin.pop("sid", None)


def _fields(record: object) -> dict[str, Any]:
    return {key.lstrip(":"): value for key, value in record.items()} if isinstance(record, dict) else {}


def _scalar(value: object) -> str:
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(
            re.sub(r" ?(?:UTC|GMT|Z)$", "Z", text.strip()).replace(" +", "+").replace(" -", "-")
        )
    except ValueError:
        return None
