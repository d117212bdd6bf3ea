"""Runs an assignment's audit, on all cores."""

import multiprocessing
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from multiprocessing.sharedctypes import Synchronized

import numpy as np
import yaml

from ..batch.native import NativeGrader, native_grader
from ..course.course import Course
from ..model.errors import CourseError
from ..recording.cache import author_files, recorded_suite
from ..recording.recorder import Recorder
from ..release.handout import handout_files
from ..sandbox.sandbox import Sandbox
from ..suite.suite import Suite
from .leaks import leaks
from .mutants import Mutant, mutants_of
from .trials import Test, Tests

_FEWEST_CASES = 10
_tests_taken: ContextVar["Synchronized[int]"] = ContextVar("tests_taken")


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    tried: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, order=True)
class _Tried:
    place: int
    kind: str
    problems: list[str]


@dataclass(frozen=True)
class _Job:
    """One process's share. It is rebuilt from plain data there."""

    course: Course
    name: str
    confined: bool
    skeleton: str

    def on_course_seed(self, mutants: list[Mutant]) -> list[_Tried]:
        tests = Tests(*(recorded_suite(self.course, self.name, public=public) for public in (False, True)))
        return self._run(tests, _untaken([*self._fairness(tests), *map(tests.mutant, mutants)]))

    def on_fresh_seed(self, number: int) -> Findings:
        seed = f"{self.course.settings.seed}/audit/{number}"
        try:
            recorder = Recorder(
                self.course, self.course.assignment(self.name), author_files(self.course, self.name), seed
            )
            tests = Tests(recorder.graded(), recorder.public(), follow_through=False)
            problems = [text for tried in self._run(tests, enumerate(self._fairness(tests))) for text in tried.problems]
        except CourseError as error:
            problems = [str(error)]
        return Findings([f"On fresh seed {number}: {problem}" for problem in problems], Counter({"fresh seeds": 1}))

    def _fairness(self, tests: Tests) -> list[Test]:
        paths = sorted((self.course.root / "solutions" / self.name / "right").glob("*.py"))
        return list(
            tests.fairness({f"right/{p.name}": p.read_text(encoding="utf-8-sig") for p in paths}, self.skeleton)
        )

    def _run(self, tests: Tests, chosen: Iterable[tuple[int, Test]]) -> list[_Tried]:
        with Sandbox(NativeGrader(tests.graded, self.confined).policy) as sandbox, np.errstate(all="ignore"):
            return [_Tried(place, test.kind, list(test.run(sandbox))) for place, test in chosen]


def _untaken(tests: list[Test]) -> Iterator[tuple[int, Test]]:
    """One test can outlast all the others, so each process takes its next only when it is free."""
    taken = _tests_taken.get()
    while True:
        with taken.get_lock():
            place, taken.value = taken.value, taken.value + 1
        if place >= len(tests):
            return
        yield place, tests[place]


def audit_assignment(course: Course, name: str, *, seeds: int = 1, jobs: int = 1, confined: bool = True) -> Findings:
    # Recording the public suite records the graded one on the way, so the other order would do that twice.
    native_grader(course, name, public=True)
    handout, suite = handout_files(course, name), recorded_suite(course, name)
    reference = suite.solution_modules()["reference"]
    found = Findings([*leaks(reference, handout), *_thin_exercises(suite)])
    mutants = _unexcused(course, name, mutants_of(reference, [exercise.name for exercise in suite.exercises]), found)
    job = _Job(course, name, confined, handout[f"{name}.py"].decode())
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(jobs, context, _tests_taken.set, (context.Value("i"),)) as pool:
        for tried in sorted(tried for share in pool.map(job.on_course_seed, [mutants] * jobs) for tried in share):
            found.problems += tried.problems
            found.tried.update([tried.kind] if tried.kind else [])
        for part in pool.map(job.on_fresh_seed, range(1, seeds)):
            found.problems += part.problems
            found.tried += part.tried
    return found


def _thin_exercises(suite: Suite) -> list[str]:
    counts = {e.name: sum(check.recording.cases for check in e.checks) for e in suite.exercises}
    return [
        f"`{name}` has only {n} different cases. Widen its strategy." for name, n in counts.items() if n < _FEWEST_CASES
    ]


def _unexcused(course: Course, name: str, mutants: list[Mutant], found: Findings) -> list[Mutant]:
    """The mutants that equivalent.yaml does not excuse."""
    path = f"solutions/{name}/equivalent.yaml"
    try:
        listed = yaml.safe_load((course.root / path).read_bytes()) if (course.root / path).is_file() else {}
        reasons = {(function, line): why for function, lines in (listed or {}).items() for line, why in lines.items()}
    except (yaml.YAMLError, AttributeError) as error:
        raise CourseError(f'{path} must give, for each function, lines of `"mutated line": reason`. {error}') from None
    made = {(mutant.function, mutant.after) for mutant in mutants}
    for (function, line), why in reasons.items():
        if (function, line) not in made:
            found.problems.append(f"{path} lists a mutant of `{function}` that is no longer made: {line}")
        elif not why:
            found.problems.append(f"{path} gives no reason for: {line}")
    found.tried += Counter({"equivalent mutants": len(made & reasons.keys())})
    return [mutant for mutant in mutants if (mutant.function, mutant.after) not in reasons]
