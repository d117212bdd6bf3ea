"""Keeps recorded suites under .autograder/ in the course, and records again when anything they rest on changes."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

import numpy as np

from ..course.course import Course
from ..suite.store import dump_suite, load_suite
from ..suite.suite import Suite

CACHE_FOLDER = ".autograder"
_PACKAGE = Path(__file__).parents[1]
_ROOMS_THAT_DECIDE = (
    "authoring",
    "diagnosis",
    "intake",
    "judge",
    "model",
    "recording",
    "sandbox",
    "suite",
    "wire",
    "worker",
)


def author_files(course: Course, name: str) -> dict[str, bytes]:
    """All that the checks can depend on. The lesson and the other right answers are not among it."""
    root = course.root
    shared = [path for path in (root / "assignments").glob("*") if path.is_file()]
    own = [*(root / "assignments" / name).rglob("*"), *(root / "solutions" / name).glob("*")]
    paths = {path.relative_to(root).as_posix(): path for path in sorted(shared + own) if path.is_file()}
    return {
        relative: path.read_bytes()
        for relative, path in paths.items()
        if path.name != "lesson.md" and not any(part.startswith((".", "__pycache__")) for part in relative.split("/"))
    }


@cache
def framework_digest() -> str:
    """Changes with any code that could change a result."""
    digest = hashlib.sha256(f"{sys.version_info[:2]} {np.__version__}".encode())
    for room in _ROOMS_THAT_DECIDE:
        for path in sorted((_PACKAGE / room).glob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def recorded_suite(course: Course, name: str, *, public: bool = False) -> Suite:
    assignment, settings = course.assignment(name), course.settings
    files = author_files(course, name)
    rests_on = (assignment.title, assignment.exercises, settings.seed, settings.limits, settings.packages)
    digest = hashlib.sha256(repr((rests_on, settings.ready_made_solvers, framework_digest())).encode())
    for relative, content in files.items():
        digest.update(f"{relative} {len(content)}".encode() + content)
    folder, key = course.root / CACHE_FOLDER, digest.hexdigest()[:20]
    try:
        return load_suite((folder / _file_name(name, public, key)).read_bytes())
    except (OSError, ValueError):
        pass
    from .recorder import Recorder

    recorder = Recorder(course, assignment, files, settings.seed)
    suite = _keep(recorder.graded(), folder, key)
    return _keep(recorder.public(), folder, key) if public else suite


def _file_name(name: str, public: bool, key: str) -> str:
    return f"{name}.{'public' if public else 'graded'}.{key}.suite"


def _keep(suite: Suite, folder: Path, key: str) -> Suite:
    """Returns it as it will be read back, so that the first run is like every other."""
    data = dump_suite(suite)
    path = folder / _file_name(suite.name, suite.public, key)
    partial = path.with_suffix(f".{os.getpid()}")
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        for stale in folder.glob(_file_name(suite.name, suite.public, "*")):
            stale.unlink(missing_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError:
        # A course that cannot be written to can still be graded: the seed gives the same cases next time.
        pass
    return load_suite(data)
