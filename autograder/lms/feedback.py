"""Packs reports into the zips that Canvas ("Re-upload submissions") and Moodle ("feedback files") take."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.errors import AutograderError

FEEDBACK_SYSTEMS = ("canvas", "moodle")
# In order of preference. Canvas gives the feedback the name of the file that it answers, so it must be of that type.
_CANVAS_TYPES = ("ipynb", "py", "zip", "html", "htm", "txt", "md")


class Report(NamedTuple):
    student: str
    name: str
    origin: Mapping[str, str]
    html: str
    text: str


@dataclass
class Feedback:
    data: bytes = b""
    included: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """By student id, why the system cannot be sent this report."""


def feedback_archive(system: str, reports: Iterable[tuple[str, str, Mapping[str, str], str, str]]) -> Feedback:
    """`reports` are (id, name, origin, HTML, text), with the origin of the attempt that was graded."""
    if system not in FEEDBACK_SYSTEMS:
        raise AutograderError("Only Canvas and Moodle take feedback as a zip. Hand out the HTML reports another way.")
    feedback = Feedback()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for report in map(Report._make, reports):
            if report.origin.get("system") != system:
                entry: tuple[str, bytes] | str = f"the submission did not come from a {system} download"
            else:
                entry = _for_canvas(report) if system == "canvas" else _for_moodle(report)
            if isinstance(entry, str):
                feedback.skipped[report.student] = entry
            else:
                archive.writestr(*entry)
                feedback.included.append(report.student)
    feedback.data = buffer.getvalue()
    return feedback


def _for_moodle(report: Report) -> tuple[str, bytes] | str:
    if not (participant := report.origin.get("participant")):
        return "Moodle takes no feedback for the students who are in no group"
    # Moodle splits the name on "_", and skips one that starts with "." or "~".
    name = re.sub(r"[^\w -]|_", "", report.name)[:80].strip() or "Participant"
    return f"{name}_{participant}_assignsubmission_file_feedback.html", _encoded(report.html)


def _for_canvas(report: Report) -> tuple[str, bytes] | str:
    entries = report.origin.get("entries", "").splitlines()
    for kind in _CANVAS_TYPES:
        for entry in entries:
            if entry.lower().endswith(f".{kind}"):
                return entry, _as_type(kind, report)
    if not entries:
        return "Canvas takes no feedback file for a text or link submission"
    return "Canvas would give the report the name of a file of another type, and it would not open"


def _as_type(kind: str, report: Report) -> bytes:
    if kind == "ipynb":
        # A raw cell is never run or rendered, so a student's words in the report stay text.
        cell = {"cell_type": "raw", "metadata": {}, "source": report.text.splitlines(keepends=True)}
        return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()
    if kind == "py":
        lines = ["Feedback. This is not your file, so do not save it over your work.", "", *report.text.splitlines()]
        return _encoded("".join(f"# {line}".rstrip() + "\n" for line in lines))
    if kind == "zip":
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("feedback.html", _encoded(report.html))
        return buffer.getvalue()
    return _encoded(report.html if kind.startswith("htm") else report.text)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
