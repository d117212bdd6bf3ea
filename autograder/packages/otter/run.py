"""Grades the files in Otter's submission folder, in a process of its own, for the package's test files to report."""

import json
from pathlib import Path
from typing import Any

from ...batch.native import NativeGrader
from ...model.result import Result, Reveal
from ...reports.reveal import revealed
from ...reports.text import exercise_text
from ..shipment import Shipment, grade_once
from .judging import WatchedChecks
from .recorded_reference import RecordedReference

ANSWERS_FILE = "answers.json"
_ADDED_BY_OTTER = ("tests/", "__init__.py")


def run(folder: Path) -> None:
    shipment = Shipment.read(folder)
    attempt = shipment.attempt_in(Path.cwd(), _ADDED_BY_OTTER)
    paths = [path for path in (folder / "assignments").rglob("*") if path.is_file()]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    checks = WatchedChecks(shipment.graded, files, RecordedReference.load((folder / ANSWERS_FILE).read_bytes()))
    # Otter runs the whole notebook unconfined anyway, and often where confinement cannot be had.
    public = grade_once(NativeGrader(shipment.public, confined=False), attempt)
    graded = checks.grade(lambda suite: grade_once(NativeGrader(suite, confined=False), attempt))
    (folder / "verdicts.json").write_text(json.dumps(_verdicts(public, graded, shipment.feedback)))


def _verdicts(public: Result, graded: Result, feedback: Reveal) -> dict[str, dict[str, Any]]:
    verdicts: dict[str, dict[str, Any]] = {
        q.name: {"self_check": "" if q.answer else "Not answered.", "score": 0, "max_score": 0} for q in public.written
    }
    for shown, hidden in zip(public.exercises, revealed(graded, feedback).exercises, strict=True):
        failure = "\n".join(filter(None, [exercise_text(shown), public.problem, *public.notes]))
        verdicts[shown.name] = {
            "self_check": "" if shown.status in ("passed", "unchecked") else failure,
            "score": hidden.score,
            "max_score": hidden.max_score,
            "feedback": exercise_text(hidden),
        }
    return verdicts
