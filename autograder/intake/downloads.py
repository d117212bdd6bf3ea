"""Recognises the bulk downloads of Canvas, Moodle, Blackboard and Brightspace by their entry names."""

import os.path
import re
from collections.abc import Callable
from datetime import datetime
from functools import partial

from .entries import Collection, Entry
from .paths import shown
from .plain import Task
from .stored import StoredFile, by_top_name
from .text import to_text

_CANVAS = re.compile(
    r"(?P<name>[^/\s.]*?)(?P<late>_LATE|[-_]late)?_(?!20\d\d_\d\d?_\d\d?(?!\d))(?P<id>[1-9]\d*)_"
    r"(?:(?P<file_id>[1-9]\d*)_(?P<file>[^/]+)|(?P<typed>text|link)\.html)"
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]{5})_"
    r"(?:(?P<file_id>\d+)_(?P<file>[^/]+)|(?P<typed>text|link)\.html)"
)
# Team_7 gives team_7_4821_90113_hw1.py, where 7 is not the user.
_CANVAS_NUMBERED_GROUP = re.compile(
    r"(?P<name>[^/\s._]+_(?P<number>\d{1,2}))(?P<late>_LATE)?_(?P<id>[1-9]\d*)_(?P<file_id>[1-9]\d{2,})_(?P<file>[^/]+)"
)
_MOODLE = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_?/|_)(?P<file>.*)", re.DOTALL
)
_BLACKBOARD = re.compile(r"(?P<who>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>[^/]+))")
_RECEIPT_NAME = re.compile(r"[^:\n]*: *(?P<name>.*) \((?P<username>[^()\n]+)\)\s*\n")
_RECEIPT_FILE = re.compile(r"\t[^:\n]*: (.+?)\r?\n\t[^:\n]*: (.+?)\r?$", re.MULTILINE)
_BRIGHTSPACE = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+)(?: - |_)(?P<name>[^/]+?)(?: ?- |_)"
    r"(?P<date>(?:[^\W\d_]+\.? \d{1,2},?|\d{1,2}\.? [^\W\d_]+\.?,?) \d{4}) "
    r"(?P<time>\d{1,2}[:_.]?\d\d)(?: ?(?P<half>[AaPp])[Mm])?(?:/| ?- |_)(?P<file>.*)"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MAX_RECEIPT_BYTES = 4_000_000

_Matches = list[tuple[re.Match[str], StoredFile]]


def recognise_download(files: list[StoredFile], task: Task) -> Collection | None:
    """A download is one where at least half of the top-level names have a system's shape."""
    systems: list[tuple[str, Callable[[str], re.Match[str] | None], Callable[[_Matches], Collection]]] = [
        ("moodle", _MOODLE.fullmatch, _moodle),
        ("blackboard", _BLACKBOARD.fullmatch, _blackboard),
        ("brightspace", _BRIGHTSPACE.fullmatch, _brightspace),
        ("canvas", _match_canvas, partial(_canvas, task=task)),
    ]
    tops = by_top_name(file for file in files if file.path != "index.html")
    for system, match, build in systems:
        strays = [top for top, group in tops.items() if not match(group[0].path)]
        if len(strays) * 2 > len(tops) or not tops:
            continue
        collection = build([(found, file) for file in files if (found := match(file.path))])
        if collection.entries:
            collection.system = system
            collection.strays = [file for top in strays for file in tops[top]]
            return collection
    return None


def _match_canvas(path: str) -> re.Match[str] | None:
    return _CANVAS_ANONYMOUS.fullmatch(path) or _CANVAS_NUMBERED_GROUP.fullmatch(path) or _CANVAS.fullmatch(path)


def _canvas(matches: _Matches, task: Task) -> Collection:
    entries: dict[str, Entry] = {}
    notices = []
    for found, file in matches:
        user, file_id = found["id"], found["file_id"]
        anonymous = found.re is _CANVAS_ANONYMOUS
        student = f"anon_{user}" if anonymous else user
        entry = entries.setdefault(student, Entry(student, [], "" if anonymous else found["name"]))
        # In ana_2026_100200_hw1.py and ben_2026_100300_hw1.py, the first number is no one's id.
        if entry.name and entry.name != found["name"]:
            return Collection()
        name = found["file"] or f"{found['typed']}.html"
        taken = any(other.path == name for other in entry.files)
        entry.files.append(file.at(f"{file_id}/{name}" if taken else name))
        if found["late"]:
            entry.origin["late"] = "yes"
        if anonymous:
            entry.origin["anonymous"] = "yes"
        if file_id:
            entry.origin.setdefault("file_id", file_id)
            entry.origin["entries"] = "\n".join([*entry.origin.get("entries", "").splitlines(), file.path])
        if found.re is _CANVAS_NUMBERED_GROUP and not found["late"]:
            entry.origin["other_id"] = found["number"]
            notices.append(f"{shown(file.path)} was read as group {shown(found['name'])}, handed in by user {user}.")
    # Names such as hw_1_100200_ana.py would make the whole class one student.
    if len(entries) == 1 and task.is_generic(matches[0][0]["name"]):
        return Collection()
    if late := sum("late" in entry.origin for entry in entries.values()):
        notices.append(f"Canvas marks {late} of these as late, without saying how late.")
    return Collection(entries=list(entries.values()), notices=notices)


def _moodle(matches: _Matches) -> Collection:
    entries: dict[str, Entry] = {}
    for found, file in matches:
        student = found["id"] or found["name"]
        entry = entries.setdefault(student, Entry(student, [], found["name"]))
        entry.origin["participant"] = found["id"] or ""
        entry.files.append(file.at(found["file"]))
    notices = [
        f"{shown(entry.name)} has no id: Moodle pools the students who are in no group, and takes no feedback for them."
        for entry in entries.values()
        if not entry.origin["participant"]
    ]
    return Collection(entries=list(entries.values()), notices=notices)


def _blackboard(matches: _Matches) -> Collection:
    receipts = {
        (found["who"], found["time"]): to_text(file.peek(_MAX_RECEIPT_BYTES))
        for found, file in matches
        if not found["file"]
    }
    people = {}
    for (who, _), receipt in receipts.items():
        if (person := _RECEIPT_NAME.match(receipt[:500])) and who.endswith(f"_{person['username']}"):
            people[who] = (person["username"], person["name"])
    # Both the title and the username may hold "_". Without a receipt, the title is what the others begin with.
    titles = [who.removesuffix(username) for who, (username, _) in people.items()]
    shared = os.path.commonprefix(titles or [found["who"] for found, _ in matches])
    title = shared[: shared.rfind("_") + 1]
    entries: dict[tuple[str, str], Entry] = {}
    for found, file in matches:
        key = (found["who"], found["time"])
        username, name = people.get(key[0], (key[0].removeprefix(title), ""))
        entry = entries.setdefault(key, Entry(username, [], name, _time(*key[1].split("-")), {"username": username}))
        if found["file"]:
            # The student's comments come before the list, and can imitate it.
            listed = _RECEIPT_FILE.findall(receipts.get(key, "").rpartition("\nFiles:")[2][-20_000:])
            original = next((name for name, stored in listed if stored == file.path), found["file"])
            taken = any(other.path == original for other in entry.files)
            entry.files.append(file.at(file.path if taken else original))
    return Collection(entries=list(entries.values()))


def _brightspace(matches: _Matches) -> Collection:
    # One number is the user's and the other the assignment's, which is the same throughout.
    firsts, seconds = ({found[part] for found, _ in matches} for part in ("first", "second"))
    user = "second" if len(firsts) == 1 < len(seconds) else "first"
    entries: dict[tuple[str, ...], Entry] = {}
    for found, file in matches:
        key = found.group(user, "date", "time", "half")
        entry = entries.setdefault(key, Entry(found[user], [], found["name"].strip(), _brightspace_time(found)))
        entry.files.append(file.at(found["file"]))
    return Collection(entries=list(entries.values()))


def _brightspace_time(found: re.Match[str]) -> datetime | None:
    month = re.sub(r"[\W\d]", "", found["date"]).lower()[:3]
    day, year = re.findall(r"\d+", found["date"])
    hour, minute = divmod(int(re.sub(r"\D", "", found["time"])), 100)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "Pp" else 0)
    return _time(year, _MONTHS.index(month) + 1, day, hour, minute, 0) if month in _MONTHS else None


def _time(*fields: int | str) -> datetime | None:
    year, month, day, hour, minute, second = map(int, fields)
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
