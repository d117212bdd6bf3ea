"""Grades attempts against a recorded suite, in confined workers."""

import hashlib
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ..course.course import SETTINGS_FILE, Course
from ..intake.reading import read_attempt
from ..judge.judge import judge
from ..model.result import Result
from ..model.submission import Attempt
from ..recording.cache import CACHE_FOLDER, framework_digest, recorded_suite
from ..sandbox.policy import Policy, library_path, locate
from ..sandbox.sandbox import Sandbox
from ..suite.store import dump_suite, load_suite
from ..suite.suite import Suite
from .cores import usable_cores
from .grader import GradeOne


@dataclass(frozen=True)
class NativeGrader:
    suite: Suite
    confined: bool = True
    private: Sequence[Path] = ()
    """Paths that starting proves unreadable to a worker."""
    while_starting: Callable[[], None] | None = None
    """The caller's own set-up, done early if a core is idle."""

    @property
    def fingerprint(self) -> str:
        # Installing another version of a package rewrites its files, and asking for the version would be slow.
        installed = [
            (place / "__init__.py" if place.is_dir() else place)
            for place in filter(None, map(locate, self.suite.packages))
        ]
        times = [file.stat().st_mtime for file in installed if file.exists()]
        parts = (self.suite.fingerprint, framework_digest(), times, self.confined)
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    @property
    def wanted(self) -> list[str]:
        return self.suite.order

    @property
    def policy(self) -> Policy:
        suite = self.suite
        others = [package for package in suite.packages if package != "numpy"]
        return Policy(suite.limits, suite.packages, suite.solvers, self.private, self.confined, set_apart=others)

    @contextmanager
    def start(self) -> Iterator[GradeOne]:
        with Sandbox(self.policy, self._warm_up if usable_cores() > 1 else None) as sandbox:
            yield partial(self._grade, sandbox)

    def _warm_up(self) -> None:
        """What a first wrong answer would wait for. It runs none of the author's code, which may be slow or fail."""
        if self.suite.files:
            import_module("..authoring.api", __package__)
        for exercise in self.suite.exercises:
            for check in exercise.checks:
                _ = check.recording.batch
        if self.while_starting:
            self.while_starting()

    def _grade(self, sandbox: Sandbox, attempt: Attempt) -> Result:
        suite = self.suite
        try:
            return judge(suite, read_attempt(attempt, suite.name, suite.order, suite.limits), sandbox)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            problem = f"The grader failed: {type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})"
            return Result(
                attempt.student,
                suite.name,
                suite.title,
                0,
                suite.max_score,
                "grader_fault",
                problem,
                public=suite.public,
            )

    def __reduce__(self) -> tuple[Any, ...]:
        # A suite in use holds caches that are larger than it is.
        return _restored, (dump_suite(self.suite), self.confined, self.private)


def _restored(suite: bytes, confined: bool, private: Sequence[Path]) -> NativeGrader:
    return NativeGrader(load_suite(suite), confined, private)


def native_grader(
    course: Course,
    name: str,
    *,
    public: bool = False,
    confined: bool = True,
    private: Sequence[Path] = (),
    while_starting: Callable[[], None] | None = None,
) -> NativeGrader:
    # Refuses a missing package now, with its own message, before recording could stumble on it.
    library_path(course.settings.packages)
    own = [SETTINGS_FILE, CACHE_FOLDER, f"solutions/{name}/reference.py", f"assignments/{name}/checks.py"]
    hidden = [course.root, *(course.root / path for path in own), *private]
    return NativeGrader(recorded_suite(course, name, public=public), confined, hidden, while_starting)
