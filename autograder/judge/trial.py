"""Runs one exercise's checks against the student's code."""

from itertools import zip_longest

from ..diagnosis.evidence import Failure, Outcome
from ..suite.expected import Comparison
from ..suite.objective import allowed_gap
from ..suite.suite import Check, Exercise, Recording, Suite
from ..wire.answers import CRASH, NOT_RUN, Answers
from ..wire.calls import Call, encode_batch
from .author_code import declarations, property_of
from .program import Program
from .replay import Replay


class Trial:
    def __init__(self, suite: Suite, exercise: Exercise, program: Program, budget: float) -> None:
        self.suite, self.exercise, self.program, self.budget = suite, exercise, program, budget
        self.used = 0.0
        self.printed = ""
        self.outcomes: list[Outcome] = []
        """One per check, up to the one that ended the trial."""
        self.ended = False

    def run(self, *, until_failure: bool = False) -> "Trial":
        for check, early in zip_longest(self.exercise.checks, [] if until_failure else self._run_ahead()):
            self.ended = False
            # Live calls for earlier checks may since have used the time that this one had.
            if early is not None and (early.is_fatal or self.used + early.seconds <= self.budget):
                self.program.note_stuck(early)
                answers = self._counted(early)
            else:
                answers = self.answers_to(check.recording)
            self.outcomes.append(self._check(check, answers))
            # An endless function must not be waited for again. A bad edge, though, costs that edge alone.
            if self.ended and not check.edge:
                break
            if until_failure and self.outcomes[-1].failure:
                break
        return self

    def answers_to(self, recording: Recording) -> Answers:
        answers = self._run(recording.batch, len(recording.calls), like=recording.answers)
        crashed = answers.errors and answers.errors[0].kind == CRASH
        if crashed and not self.exercise.is_class:
            return self.program.locate_crash(self.exercise.name, recording.calls, answers, self.budget)
        return answers

    def call(self, call: Call, keep_objects: bool = False) -> Answers:
        return self._run(encode_batch([call]), 1, keep_objects=keep_objects)

    def _run_ahead(self) -> list[Answers]:
        """Saves exchanges. An exercise with extra time gains nothing by that, and might be waited for twice."""
        if self.exercise.cpu_seconds > self.suite.limits.cpu_seconds:
            return []
        recordings = [check.recording for check in self.exercise.checks]
        return self.program.run_ahead(self.exercise.name, recordings, self.budget)

    def _run(self, batch: bytes, count: int, like: Answers | None = None, keep_objects: bool = False) -> Answers:
        name = self.exercise.name
        answers = self.program.run(name, batch, count, self.budget, self.used, like=like, keep_objects=keep_objects)
        return self._counted(answers)

    def _counted(self, answers: Answers) -> Answers:
        self.used += answers.seconds
        self.printed = (self.printed + answers.printed)[: self.suite.limits.output_kb * 1024 + 100]
        self.ended |= answers.is_fatal
        return answers

    def _check(self, check: Check, answers: Answers) -> Outcome:
        recording = check.recording
        comparison = recording.expected.compare(answers)
        if self.exercise.has_objective and comparison.wrong:
            comparison.wrong = [call for call in comparison.wrong if not self._reaches_minimum(check, comparison, call)]
        outcome = Outcome(check, answers, comparison)
        if check.inputs and not self.ended:
            outcome.failure = self._property_failure(outcome)
        elif comparison.wrong:
            ran = [call for call in comparison.wrong if not (error := answers.error(call)) or error.kind != NOT_RUN]
            outcome.failure = outcome.failure_at((ran or comparison.wrong)[0])
        return outcome

    def _reaches_minimum(self, check: Check, comparison: Comparison, call: int) -> bool:
        recording = check.recording
        starts = recording.answers.layout[1]
        answer, best = comparison.numbers[starts[call] : starts[call + 1]], recording.answers.numbers_of(call)
        if call in comparison.misshapen or (recording.tolerance.exact_zeros and answer[best == 0].any()):
            return False
        if check.curvature:
            return bool((answer - best) @ check.curvature.value[call] @ (answer - best) <= 1)
        objective = declarations(self.suite).options[self.exercise.name].minimises
        assert objective is not None
        args = recording.calls[call].args or ()
        minimum = objective(best, *args)
        try:
            return bool(objective(answer, *args) <= minimum + allowed_gap(minimum))
        except (ArithmeticError, ValueError):
            return False

    def _property_failure(self, outcome: Outcome) -> Failure | None:
        """A property holds for the reference, so it is run only on cases where the student's answers differ."""
        check, recording = outcome.check, outcome.check.recording
        comparison = outcome.comparison
        differing = comparison.wrong if self.exercise.has_objective else recording.expected.not_identical(comparison)
        for case in dict.fromkeys(map(recording.case_of, differing)):
            replay = Replay(self.exercise, recording, case, outcome.answers, self.call)
            replay.run(property_of(self.suite, check), check.inputs[case].fresh())
            if (failure := replay.stopped) is None:
                continue
            if not failure.calls:
                calls, detail = recording.calls_of(case), failure.detail
                failure = outcome.failure_at(next(call for call in (*comparison.wrong, *differing) if call in calls))
                failure.detail = detail
            # A shared property is there because other answers than the reference's are right too.
            failure.has_expected &= not check.source
            return failure
        return None
