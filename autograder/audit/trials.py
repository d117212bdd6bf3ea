"""The submissions that an audit grades, each with what its result must be."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..judge.judge import judge
from ..judge.program import Program
from ..judge.scoring import score
from ..judge.trial import Trial
from ..model.result import ExerciseResult
from ..model.submission import Cell, Submission
from ..recording.mistakes import MistakeSubmissions
from ..suite.suite import Exercise, Mistake, Suite
from ..wire.requests import Workers
from .mutants import Mutant

# A mutant often never converges. It gets this much more time than the reference needs, and at least a second.
_MUTANT_PATIENCE = 12


@dataclass(frozen=True)
class Test:
    kind: str
    run: Callable[[Workers], Iterator[str]]
    """Yields the problems that it finds."""


class Tests:
    def __init__(self, graded: Suite, public: Suite, *, follow_through: bool = True) -> None:
        """Whether a mistake is charged again is slow to find out, and does not depend on the draw."""
        self.graded, self.public, self.follow_through = graded, public, follow_through
        self.mistakes = MistakeSubmissions(graded)
        self.modules = graded.solution_modules()
        self.reference = Cell(self.modules["reference"], "reference.py")
        self.reference_seconds: dict[str, float] = {}

    def fairness(self, right_answers: dict[str, str], skeleton: str) -> Iterator[Test]:
        for label, source in {"reference.py": "", **right_answers}.items():
            for suite in (self.graded, self.public):
                yield Test("right answers" if suite is self.graded else "", partial(self._right, suite, label, source))
        yield Test("trivial answers", partial(self._worthless, "The skeleton", [Cell(skeleton, "skeleton")], []))
        for exercise in self.graded.exercises:
            yield from self._trivial(exercise)
            for mistake in exercise.mistakes:
                yield Test("mistakes", partial(self._mistake, exercise, mistake))

    def mutant(self, mutant: Mutant) -> Test:
        return Test("mutants", partial(self._mutant, mutant))

    def _right(self, suite: Suite, label: str, source: str, workers: Workers) -> Iterator[str]:
        submission = Submission(label, label, [self.reference, Cell(source, label)], self.modules)
        for exercise in judge(suite, submission, workers).exercises:
            if exercise.status not in ("passed", "unchecked"):
                yield f"{label} loses points on `{exercise.name}` in the {_side(suite)}: {_why(exercise)}"

    def _trivial(self, exercise: Exercise) -> Iterator[Test]:
        if exercise.is_class:
            return
        answers: dict[str, tuple[str, object]] = {
            "zeros": ("filled", 0),
            "ones": ("filled", 1),
            "None": ("constant", None),
        }
        answers |= {f"`{name}`": ("handing_back", place) for place, name in enumerate(exercise.parameters)}
        if isinstance(first := exercise.checks[0].recording.expected.values[0], str):
            answers[repr(first)] = ("constant", first)
        for what, (maker, argument) in answers.items():
            source = f"import trivial\n{exercise.name} = trivial.{maker}({exercise.name}, {argument!r})"
            cells = [self.reference, Cell(source, "trivial")]
            yield Test("trivial answers", partial(self._worthless, f"Returning {what}", cells, [exercise.name]))

    def _worthless(self, label: str, cells: list[Cell], only: list[str], workers: Workers) -> Iterator[str]:
        modules = self.modules | {"trivial": Path(__file__).with_name("trivial.py").read_text(encoding="utf-8")}
        result = judge(self.graded, Submission(label, label, cells, modules), workers, only=only, feedback=False)
        for exercise in result.exercises:
            if exercise.score:
                yield f"{label} earns {exercise.score:g} of {exercise.max_score:g} on `{exercise.name}`."

    def _mistake(self, exercise: Exercise, mistake: Mistake, workers: Workers) -> Iterator[str]:
        submission = self.mistakes.submission(exercise.name, mistake.name)
        about = f"The mistake `{mistake.name}` in `{exercise.name}`"
        for suite, only in (
            (self.graded, [] if self.follow_through else [exercise.name]),
            (self.public, [exercise.name]),
        ):
            judged = judge(suite, submission, workers, only=only)
            if judged.problem:
                yield f"{about}: {judged.problem}"
            for result in judged.exercises:
                if result.name != exercise.name:
                    if result.status != "passed":
                        yield f"{about} is charged again in `{result.name}`: {_why(result)}"
                elif result.status == "passed":
                    yield f"{about} gets full marks in the {_side(suite)}."
                elif mistake.hint not in result.hints:
                    got = ", ".join(result.causes) or "no hint"
                    yield f"{about} does not get its own hint in the {_side(suite)} (it gets: {got})."

    def _mutant(self, mutant: Mutant, workers: Workers) -> Iterator[str]:
        for exercise in self.graded.exercises:
            if exercise.name in mutant.exercises:
                if exercise.name not in self.reference_seconds:
                    trial = self._trial(self.reference.source, exercise, exercise.cpu_seconds, workers)
                    self.reference_seconds[exercise.name] = trial.used
                budget = min(exercise.cpu_seconds, max(1, _MUTANT_PATIENCE * self.reference_seconds[exercise.name]))
                if not score(exercise, self._trial(mutant.source, exercise, budget, workers).outcomes).full:
                    return
        yield f"A mutant of `{mutant.function}` gets full marks:\n- {mutant.before}\n+ {mutant.after}"

    def _trial(self, source: str, exercise: Exercise, budget: float, workers: Workers) -> Trial:
        program = Program(self.graded, Submission("mutant", "", [Cell(source, "reference.py")], self.modules), workers)
        try:
            return Trial(self.graded, exercise, program, budget).run(until_failure=True)
        finally:
            program.close()


def _side(suite: Suite) -> str:
    return "self-check" if suite.public else "graded cases"


def _why(exercise: ExerciseResult) -> str:
    failed = next((check for check in exercise.checks if check.counterexample), None)
    if failed is None or (shown := failed.counterexample) is None:
        return " ".join([exercise.summary, *exercise.hints])
    outcome = f"{shown.error.kind}: {shown.error.message}" if shown.error else shown.actual
    return f'"{failed.title}" {shown.detail}\n{shown.snippet[:600]}\nexpected {shown.expected}\ngot {outcome}'
