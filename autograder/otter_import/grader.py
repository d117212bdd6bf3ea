"""Grades attempts against an Otter assignment's tests, in confined workers."""

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import msgspec

from ..batch.grader import GradeOne
from ..intake.errors import LimitError, UnreadableError
from ..model.limits import MB, Limits
from ..model.result import Result
from ..model.submission import Attempt
from ..sandbox.policy import Policy, library_path
from ..sandbox.sandbox import Sandbox
from ..wire.requests import Worker, WorkerLost
from .assignment import Assignment, Question
from .libraries import Libraries, libraries_for
from .package import OtterError
from .requirements import required_modules
from .running import ask, run_work
from .scoring import result_of, result_without_work
from .work import read_work

_ENTRY = "autograder.otter_import.kernel.serving:serve"
_ENVIRONMENT = (
    ("MPLBACKEND", "module://matplotlib_inline.backend_inline"),
    ("MPL_IGNORE_SYSTEM_FONTS", "1"),
    # scikit-learn's `n_jobs` then does the same work in one process.
    ("JOBLIB_MULTIPROCESSING", "0"),
)
# A whole notebook, with its data, needs more than a few functions do.
_LEAST_MEMORY_MB, _LEAST_SCRATCH_MB = 2048, 256
_MOST_PARENTS = 4
_ROOMS_THAT_DECIDE = ("intake", "otter_import", "sandbox", "worker")


@dataclass(frozen=True)
class OtterGrader:
    assignment: Assignment
    limits: Limits
    """The course's. They are raised to what a notebook needs."""
    confined: bool = True
    private: Sequence[Path] = ()
    running: "Parents | None" = None
    """Parents that someone else will end. The process that started them uses them, which saves starting more."""

    def __reduce__(self) -> tuple[Any, ...]:
        return OtterGrader, (self.assignment, self.limits, self.confined, self.private)

    @cached_property
    def fingerprint(self) -> str:
        assignment = self.assignment
        # A notebook may import anything, so installing any package may change its score.
        folders = filter(os.path.isdir, library_path(()))
        installed = sorted(name for folder in folders for name in os.listdir(folder) if name.endswith("-info"))
        rests_on = (assignment.options.step_seconds, self.limits, self.confined, installed)
        digest = hashlib.sha256(repr((assignment.name, sys.version_info[:2], rests_on)).encode())
        digest.update(msgspec.msgpack.encode(assignment.package))
        rooms = (Path(__file__).parents[1] / room for room in _ROOMS_THAT_DECIDE)
        for path in sorted(path for room in rooms for path in room.rglob("*.py")):
            digest.update(path.read_bytes())
        return digest.hexdigest()

    @contextmanager
    def start(self) -> Iterator[GradeOne]:
        is_ours = self.running is not None and self.running.process == os.getpid()
        with nullcontext(self.running) if self.running and is_ours else self.parents() as parents:
            yield partial(self._grade, parents)

    @contextmanager
    def parents(self) -> Iterator["Parents"]:
        """Refuses if a required package is missing on this machine."""
        package, options = self.assignment.package, self.assignment.options
        required = required_modules(package.requirements, any_version=options.any_version)
        limits = replace(
            self.limits,
            # A worker that sleeps for a quarter of this is ended.
            cpu_seconds=5 * options.step_seconds,
            # Half, so that there is time to start again without a cell that meets it.
            wall_seconds=options.wall_seconds / 2,
            memory_mb=max(self.limits.memory_mb, _LEAST_MEMORY_MB),
            scratch_mb=max(self.limits.scratch_mb, _LEAST_SCRATCH_MB)
            + self.limits.archive_mb
            + sum(map(len, package.files.values())) // MB,
            archive_entries=2 * (self.limits.archive_entries + len(package.files)),
        )
        policy = Policy(limits, (), (), self.private, self.confined, _ENTRY, _ENVIRONMENT)
        with closing(Parents(policy, required)) as parents:
            yield parents

    def with_questions(self, parents: "Parents") -> "OtterGrader":
        """Runs the test files, in a worker that has no student's code, to learn what each is worth."""
        package, questions = self.assignment.package, {}
        with closing(parents.start(Libraries((), []))) as worker:
            request, place = partial(ask, worker, self.assignment), "The folder files/"
            try:
                request("lay_out", package.files, package.tests, self.assignment.options.step_seconds, [])
                for file in package.tests:
                    place = f"tests/{file}.py"
                    if problem := (reply := request("describe", file)).get("problem"):
                        raise OtterError(f"{place} cannot be loaded: {problem}. Put that right, and grade again.")
                    questions[file] = msgspec.convert(reply["question"], Question)
            except WorkerLost as lost:
                raise OtterError(f"{place} cannot be loaded. {lost.message} Put that right, and grade again.") from None
        names = [question.name for question in questions.values()]
        if twice := sorted({name for name in names if names.count(name) > 1}):
            raise OtterError(f"Several test files have the name `{twice[0]}`, and Otter counts only one. Rename them.")
        return replace(self, assignment=msgspec.structs.replace(self.assignment, questions=questions), running=parents)

    def _grade(self, parents: "Parents", attempt: Attempt) -> Result:
        assignment, student = self.assignment, attempt.student
        try:
            work = read_work(attempt, assignment, self.limits)
            libraries = libraries_for(work.code, assignment.package.tests.values(), parents.required)
            return result_of(student, assignment, work, run_work(work, assignment, partial(parents.start, libraries)))
        except (UnreadableError, LimitError) as error:
            return result_without_work(student, assignment, str(error))
        except Exception as error:
            name, problem = assignment.name, f"The grader failed: {type(error).__name__}: {error}"
            return Result(student, name, name, 0, assignment.max_score, "grader_fault", problem)


class Parents:
    """A clean parent for each set of libraries that must be kept apart. Most classes need only one."""

    def __init__(self, policy: Policy, required: list[str]) -> None:
        self.policy, self.required, self.process = policy, required, os.getpid()
        self.sandboxes: dict[tuple[str, ...], Sandbox] = {}
        self._sandbox(())

    def start(self, libraries: Libraries) -> Worker:
        sandbox = self._sandbox(libraries.parent)
        sandbox.policy = replace(self.policy, packages=libraries.modules)
        return sandbox.start(libraries.modules)

    def close(self) -> None:
        self._keep_at_most(0)

    def _sandbox(self, key: tuple[str, ...]) -> Sandbox:
        sandbox = self.sandboxes.pop(key, None)
        self._keep_at_most(_MOST_PARENTS - 1)
        self.sandboxes[key] = sandbox or Sandbox(self.policy).__enter__()
        return self.sandboxes[key]

    def _keep_at_most(self, count: int) -> None:
        while len(self.sandboxes) > count:
            self.sandboxes.pop(next(iter(self.sandboxes))).__exit__()
