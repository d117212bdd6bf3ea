"""Builds handouts with the `release` command, so that the author's code never runs in the web process."""

import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from pathlib import Path

from ..course.course import Course
from .courses import sources_stamp


class Handouts:
    def __init__(self) -> None:
        self._built: dict[str, tuple[object, bytes | None]] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._running: set[subprocess.Popen[str]] = set()
        self.problems: dict[str, str] = {}
        """By assignment. They may quote a solution, so they are for instructors alone."""

    def get(self, course: Course, name: str) -> bytes | None:
        """Also records the suites, which the grading processes then find ready."""
        with self._locks[name]:
            stamp = sources_stamp(course, name)
            built_from, content = self._built.get(name, (None, None))
            if content is None or built_from != stamp:
                content = self._build(course, name)
                self._built[name] = stamp, content
            return content

    def stop(self) -> None:
        for process in list(self._running):
            process.terminate()

    def _build(self, course: Course, name: str) -> bytes | None:
        with tempfile.TemporaryDirectory(prefix="autograder-handout-") as folder:
            command = [sys.executable, "-Pm", "autograder", "release", name, "--to", folder]
            command += ["--course", str(course.root)]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
                self._running.add(process)
                errors = process.communicate()[1]
                self._running.discard(process)
            if process.returncode:
                self.problems[name] = f"The handout of `{name}` cannot be built. {errors.strip()[-2000:]}"
                return None
            self.problems.pop(name, None)
            return Path(folder, "handout.zip").read_bytes()
