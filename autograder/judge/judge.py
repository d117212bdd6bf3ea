"""Takes a suite and a submission, and returns a result. Every way of grading comes through here."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from ..diagnosis.evidence import Inspection
from ..model.result import ExerciseResult, Result, WrittenAnswer
from ..model.submission import Submission
from ..suite.suite import Exercise, Suite
from ..wire.answers import NOT_DATA
from ..wire.requests import StandIns, Workers
from .feedback import behaviour, explain, explain_absence, explain_blank, explain_broken_rewrite, is_unstarted
from .program import Loaded, Program
from .questions import judge_choice
from .scoring import Score, score
from .trial import Trial

# Each call of a stand-in crosses to another process, which costs the student's worker time too.
_TIME_WITH_STAND_INS = 4


@dataclass
class _Graded:
    result: ExerciseResult
    trial: Trial | None = None
    """Set where there is a failure to explain."""
    inspection: Inspection = field(default_factory=Inspection)
    stand_ins: StandIns = field(default_factory=dict)
    trivial: bool = False


def judge(
    suite: Suite, submission: Submission, workers: Workers, *, only: Collection[str] = (), feedback: bool = True
) -> Result:
    """`only` names the exercises and questions wanted. Raises only for a fault of the grader's own."""
    result = Result(submission.student, suite.name, suite.title, 0, 0, file=submission.file, public=suite.public)
    program = Program(suite, submission, workers)
    try:
        with np.errstate(all="ignore"):
            names = program.functions
            loaded = Loaded(absent=names) if submission.problem else program.load()
            judging = _Judging(suite, program, loaded)
            exercises = judging.exercises(only, feedback)
    finally:
        program.close()
    for choice in suite.choices:
        answer, reason = loaded.values.get(choice.name, ""), loaded.reasons.get(choice.name, "")
        exercises[choice.name] = judge_choice(choice, answer, reason)
    wanted = [name for name in suite.order if not only or name in only]
    result.exercises = [exercises[name] for name in wanted if name in exercises]
    result.written = [
        WrittenAnswer(question.name, question.question, question.points, loaded.values.get(question.name, ""))
        for question in suite.written
        if question.name in wanted
    ]
    result.score = round(sum(exercise.score for exercise in result.exercises), 4)
    result.max_score = round(sum(exercise.max_score for exercise in result.exercises), 4)
    result.notes = [*submission.notes, *loaded.notes]
    result.problem = judging.problem
    if submission.problem:
        result.status, result.problem = "unreadable", submission.problem
    elif names and loaded.absent == names and not only:
        result.problem = "None of this assignment's functions could be loaded. Is this the right file?"
    return result


class _Judging:
    def __init__(self, suite: Suite, program: Program, loaded: Loaded) -> None:
        self.suite, self.program, self.loaded = suite, program, loaded
        self.graded: dict[str, _Graded] = {}
        self.problem = ""

    def exercises(self, only: Collection[str], feedback: bool) -> dict[str, ExerciseResult]:
        for exercise in self.suite.exercises:
            if not only or exercise.name in only:
                self._graded(exercise)
        for name, graded in self.graded.items():
            if graded.trial and feedback and (not only or name in only):
                self._explain(graded, graded.trial)
        return {name: graded.result for name, graded in self.graded.items()}

    def _explain(self, graded: _Graded, trial: Trial) -> None:
        try:
            with self.program.reference_answering(graded.stand_ins, trial.budget):
                explain(graded.result, trial, graded.inspection, trivial=graded.trivial)
            explain_broken_rewrite(graded.result, self.loaded)
        except Exception as error:
            # The score is settled by now, and an odd answer that trips a diagnosis must not cost it.
            name, kind = graded.result.name, type(error).__name__
            self.problem = f"The grader could not finish its feedback on `{name}` ({kind}). The score is not affected."

    def _graded(self, exercise: Exercise) -> _Graded:
        if exercise.name not in self.graded:
            self.graded[exercise.name] = self._grade(exercise)
        return self.graded[exercise.name]

    def _grade(self, exercise: Exercise) -> _Graded:
        if exercise.name in self.loaded.absent:
            result = _result(exercise, score(exercise, []))
            explain_absence(result, self.loaded, self.program.functions)
            return _Graded(result)
        trial = Trial(self.suite, exercise, self.program, exercise.cpu_seconds).run()
        scored = score(exercise, trial.outcomes)
        if scored.full:
            return _Graded(_result(exercise, scored, trial.printed))
        if is_unstarted(trial):
            result = _result(exercise, score(exercise, []))
            explain_blank(result, self.loaded, self.program.functions)
            return _Graded(result)
        inspection = self.program.inspect(exercise.name)
        if _ignores_most(exercise, inspection):
            scored = score(exercise, trial.outcomes, ignores_most=True)
        own = _Graded(_result(exercise, scored, trial.printed), trial, inspection, trivial=scored.trivial)
        earlier = self.suite.exercises[: self.program.functions.index(exercise.name)]
        used = [other for other in earlier if other.name in inspection.mentions]
        broken = [other for other in used if self._failed(other)]
        if broken and self.suite.files:
            best = self._follow_through(exercise, own, trial, [other for other in used if not other.is_class])
            if best.result.score > own.result.score or not _could_not_be_answered(best):
                return best
        # An earlier slip at an edge does not explain a wrong answer on ordinary input.
        own.result.fix_first = [
            other.name for other in broken if _only_edges(own.result) or not _only_edges(self.graded[other.name].result)
        ]
        return own

    def _failed(self, exercise: Exercise) -> bool:
        return self._graded(exercise).result.status != "passed"

    def _follow_through(self, exercise: Exercise, own: _Graded, first: Trial, used: list[Exercise]) -> _Graded:
        """One slip is charged once: try again with the reference answering, and keep the better score."""
        broken = [other.name for other in used if self._failed(other)]
        if not broken:
            return own
        # One that is right once another is fixed is answered too: one call, in place of the thousands that it makes.
        answered = [other for other in used if other.name in broken or self._graded(other).result.right_once_fixed]
        plain, *others = self._ways_to_stand_in(answered)
        best = self._retry(exercise, plain, own.inspection)
        for stand_ins in others:
            if best.trial and not best.trial.ended:
                again = self._retry(exercise, stand_ins, own.inspection)
                best = again if again.result.score > best.result.score else best
        unchanged = best.trial and behaviour(best.trial.outcomes) == behaviour(first.outcomes)
        if best.result.score < own.result.score or (best.result.score == own.result.score and unchanged):
            return own
        best.result.right_once_fixed = broken
        return best

    def _ways_to_stand_in(self, answered: list[Exercise]) -> list[StandIns]:
        ways: list[StandIns] = [{other.name: (other.parameters, []) for other in answered}]
        # The caller may rely on the student's own containers, as on a list where the reference gives an array.
        alike = {other.name: (other.parameters, self.program.containers.get(other.name, [])) for other in answered}
        if any(any(containers) for _, containers in alike.values()):
            ways.append(alike)
        # Or on a side effect, such as an update in place, for which that exercise has already been charged.
        fewer = {name: entry for name, entry in ways[0].items() if not _only_edges(self.graded[name].result)}
        if 0 < len(fewer) < len(answered):
            ways.append(fewer)
        return ways

    def _retry(self, exercise: Exercise, stand_ins: StandIns, inspection: Inspection) -> _Graded:
        budget = _TIME_WITH_STAND_INS * exercise.cpu_seconds
        with self.program.reference_answering(stand_ins, budget):
            trial = Trial(self.suite, exercise, self.program, budget).run()
        scored = score(exercise, trial.outcomes, ignores_most=_ignores_most(exercise, inspection))
        result = _result(exercise, scored, trial.printed)
        return _Graded(result, None if scored.full else trial, inspection, stand_ins, scored.trivial)


def _result(exercise: Exercise, scored: Score, printed: str = "") -> ExerciseResult:
    return ExerciseResult(
        exercise.name,
        scored.points,
        exercise.points,
        "passed" if scored.full else "partial" if scored.points else "failed",
        printed=printed,
        formula=exercise.formula,
        checks=scored.checks,
    )


def _could_not_be_answered(graded: _Graded) -> bool:
    outcomes = graded.trial.outcomes if graded.trial else []
    return any(error.kind == NOT_DATA for outcome in outcomes for error in outcome.answers.errors)


def _ignores_most(exercise: Exercise, inspection: Inspection) -> bool:
    return 2 * len(exercise.argument_names(inspection.ignored)) >= max(1, len(exercise.parameters))


def _only_edges(result: ExerciseResult) -> bool:
    return all(check.passed or check.edge for check in result.checks)
