"""Builds made-up downloads and gradebook exports. Every person here is invented.

A download is a dict of entry names to bytes: give it to `write_zip` or `write_folder`.
"""

import csv
import io
import json
import re
import zipfile
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    username: str
    number: int
    """The system's internal id."""
    sid: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.username}@example.edu"


MARA = Person("Mara", "Quill", "mquill", 4821, "00100200")
OTHER_MARA = Person("Mara", "Quill", "m_quill2", 4822, "00100201")
ZOE = Person("Zoë", "Núñez-Vale", "znunez", 5150, "00100202")
TOM = Person("Tom", "O'Dell", "todell", 6007, "00100203")
PEOPLE = [MARA, OTHER_MARA, ZOE, TOM]


@dataclass(frozen=True)
class Handin:
    person: Person
    files: dict
    time: datetime = datetime(2026, 3, 3, 21, 5)
    late: bool = False


def notebook(*sources, outputs=()):
    cells = [
        {
            "cell_type": "code",
            "execution_count": None,
            "metadata": {},
            "outputs": list(outputs),
            "source": source.splitlines(keepends=True),
        }
        for source in sources
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def write_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(as_bytes(content))
    return path


def latest(handins):
    return {handin.person: handin for handin in sorted(handins, key=lambda handin: handin.time)}.values()


def canvas_download(handins):
    files = {}
    for handin in latest(handins):
        who = re.sub(r"\W", "", handin.person.last + handin.person.first).lower() + "_LATE" * handin.late
        for name, content in handin.files.items():
            files[f"{who}_{handin.person.number}_{90100 + len(files)}_{name}"] = content
    return files


def moodle_download(handins, joint="/"):
    """`joint` is "/" (4.1 and later), "_/" (3.1 to 4.0) or "_" (no folders)."""
    files = {}
    for handin in latest(handins):
        who = handin.person.name.replace("'", "")
        for name, content in handin.files.items():
            files[f"{who}_{handin.person.number}_assignsubmission_file{joint}{name}"] = content
    return files


def blackboard_download(handins, title="HW_1", comment="There are no student comments for this assignment."):
    files = {}
    for handin in handins:
        stem = f"{title}_{handin.person.username}_attempt_{handin.time:%Y-%m-%d-%H-%M-%S}"
        listed = "".join(f"\tOriginal filename: {name}\n\tFilename: {stem}_{name}\n\n" for name in handin.files)
        files[f"{stem}.txt"] = (
            f"Name: {handin.person.name} ({handin.person.username})\nAssignment: {title}\n"
            f"Date Submitted: {handin.time:%A, %B %d, %Y %I:%M:%S %p} EST\nCurrent Grade: Needs Grading\n\n"
            f"Submission Field:\nNo text.\n\nComments:\n{comment}\n\nFiles:\n{listed}"
        )
        files.update({f"{stem}_{name}": content for name, content in handin.files.items()})
    return files


def brightspace_download(handins, joint="/", usernames=True):
    """`joint` is "/" (folders) or " - " (flat). Without `usernames`, namesakes cannot be matched to a class list."""
    files = {"index.html": "<html></html>"}
    for handin in handins:
        person, time = handin.person, handin.time
        who = f"{person.username} {person.name}" if usernames else person.name
        when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
        for name, content in handin.files.items():
            files[f"{person.number}-88107 - {who} - {when}{joint}{name}"] = content
    return files


def gradescope_download(handins, partners=None):
    """`partners` maps a person to the others in their group."""
    files, lines = {}, ["---"]
    for number, handin in enumerate(latest(handins), 5550100):
        lines += [f"submission_{number}:", "  :submitters:"]
        for person in [handin.person, *(partners or {}).get(handin.person, [])]:
            lines += [f"  - :name: {person.name}", f"    :sid: '{person.sid}'", f"    :email: {person.email}"]
        lines += [f"  :created_at: {handin.time}.123456000 Z", "  :score: 0.0", "  :results:", "    tests: []"]
        lines += ["  :history: []", "..."]
        files.update({f"submission_{number}/{name}": content for name, content in handin.files.items()})
    files["submission_metadata.yml"] = "\n".join(lines) + "\n"
    return {f"assignment_77_export/{name}": content for name, content in files.items()}


def nbgrader_tree(handins, assignment):
    return {
        f"submitted/{handin.person.username}/{assignment}/{name}": content
        for handin in latest(handins)
        for name, content in {**handin.files, "timestamp.txt": f"{handin.time}.123456 UTC"}.items()
    }


def table(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def canvas_gradebook(people, title="HW 1", maximum=10):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (31800)", f"{title} (31877)"]
    rows = [
        [*header, "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", f"{maximum:.2f}", "(read only)"],
    ]
    rows += [[f"{p.last}, {p.first}", p.number, p.sid, p.username, "CS1-A", "4.50", "", "90.00"] for p in people]
    return table(rows)


def moodle_gradebook(people, title="HW 1", maximum=10):
    """The offline grading worksheet, which is for one assignment and does not hold its title."""
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade", "Grade can be changed"]
    rows = [[*header, "Last modified (submission)", "Last modified (grade)", "Feedback comments"]]
    rest = ["Submitted for grading", "", f"{maximum:.2f}", "Yes", "Tuesday, 3 March 2026, 9:05 PM", "-", "See me"]
    rows += [[f"Participant {p.number}", p.name, p.email, *rest] for p in people]
    return table(rows, "utf-8-sig")


def blackboard_gradebook(people, title="HW 1", maximum=10):
    columns = ["Quiz [Total Pts: 5 Score] |448800", f"{title} [Total Pts: {maximum:g} Score] |448812"]
    rows = [["Last Name", "First Name", "Username", "Student ID", *columns]]
    rows += [[p.last, p.first, p.username, p.sid, "4.50", "Needs Grading"] for p in people]
    return table(rows, "utf-16", delimiter="\t", quoting=csv.QUOTE_ALL)


def brightspace_gradebook(people, title="HW 1", maximum=10):
    columns = ["Quiz Points Grade <Numeric MaxPoints:5>", f"{title} Points Grade <Numeric MaxPoints:{maximum:g}>"]
    rows = [["OrgDefinedId", "Username", "Last Name", "First Name", *columns, "End-of-Line Indicator"]]
    rows += [[f"#{p.sid}", f"#{p.username}", p.last, p.first, "4.5", "", "#"] for p in people]
    return table(rows)


DOWNLOADS = {
    "canvas": canvas_download,
    "moodle": moodle_download,
    "blackboard": blackboard_download,
    "brightspace": brightspace_download,
}
GRADEBOOKS = {
    "canvas": canvas_gradebook,
    "moodle": moodle_gradebook,
    "blackboard": blackboard_gradebook,
    "brightspace": brightspace_gradebook,
}
