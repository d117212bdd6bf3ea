"""Takes the reference's code out of a graded suite, and keeps what its checks need to score as before."""

from dataclasses import dataclass, replace

import numpy as np

from ...authoring.declarations import Declarations
from ...judge.author_code import declarations
from ...judge.trial import Trial
from ...model.errors import CourseError
from ...recording.cases import Reference
from ...recording.mistakes import MistakeSubmissions
from ...suite.objective import curvature
from ...suite.store import dump_suite, load_suite
from ...suite.suite import Check, Exercise, Stored, Suite
from .judging import WatchedChecks
from .recorded_reference import RecordedReference


@dataclass(frozen=True)
class Stripped:
    suite: Suite
    files: dict[str, bytes]
    """The checks and their data."""
    answers: bytes
    """A RecordedReference."""
    stricter: list[str]
    """The properties that may have to compare with recorded answers, each with its exercise."""


def without_reference(original: Suite) -> Stripped:
    real = declarations(original)
    files = {path: content for path, content in original.files.items() if path.startswith("assignments/")}
    suite = replace(load_suite(dump_suite(original)), files={}, fingerprint=f"{original.fingerprint}-stripped")
    with np.errstate(all="ignore"):
        recording = _checks(suite, files, RecordedReference(real.reference))
        for exercise in suite.exercises:
            _strip(exercise, real, recording)
        asking = set()
        for exercise, check in recording.properties():
            before = recording.reference.asked
            _holds(recording, exercise, check, real)
            if recording.reference.asked > before:
                asking.add(exercise.name)
        recording.unanswered.clear()
        # What a property asks about a known mistake's answers is recorded too, and shows that it depends on them.
        mistakes = MistakeSubmissions(original)
        for exercise in suite.exercises:
            for mistake in exercise.mistakes if exercise.name in asking else ():
                with mistakes.trial(exercise, mistake.name) as trial:
                    Trial(suite, exercise, trial.program, trial.budget).run()
        answers = recording.reference.dump()
        replaying = _checks(suite, files, RecordedReference.load(answers))
        stricter = []
        for exercise, check in replaying.properties():
            if not _holds(replaying, exercise, check, real) or check.key in replaying.unanswered:
                check.inputs = []
            if not check.inputs or check.key in recording.unanswered:
                stricter.append(f'"{check.title}" of `{exercise.name}`')
    return Stripped(suite, files, answers, stricter)


def _checks(suite: Suite, files: dict[str, bytes], reference: RecordedReference) -> WatchedChecks:
    try:
        return WatchedChecks(suite, files, reference)
    except CourseError as error:
        raise CourseError(
            f"An Otter package holds nothing from solutions/, and the checks do not load without it: {error}\n"
            "Move what they need under assignments/, or release for Gradescope."
        ) from error


def _strip(exercise: Exercise, real: Declarations, recording: WatchedChecks) -> None:
    exercise.plots = []
    for check in exercise.checks:
        if check.kind == "reference":
            # With its key, the judge would ask the reference about smaller inputs.
            check.key = -1
    objective = real.options_of(exercise.name).minimises
    if objective and _objective_needs_reference(exercise, recording):
        for check in exercise.checks:
            zeros = check.recording.tolerance.exact_zeros
            pairs = zip(check.recording.calls, check.recording.stored_values.value, strict=True)
            check.curvature = Stored.of([curvature(objective, v, c.args or (), exact_zeros=zeros) for c, v in pairs])


def _objective_needs_reference(exercise: Exercise, recording: WatchedChecks) -> bool:
    objective, before = recording.declared.options[exercise.name].minimises, recording.reference.asked
    assert objective is not None
    for check in exercise.checks:
        for call, best in zip(check.recording.calls, check.recording.stored_values.value, strict=True):
            objective(best, *(call.args or ()))
            if recording.reference.asked > before:
                return True
    return False


def _holds(checks: WatchedChecks, exercise: Exercise, check: Check, real: Declarations) -> bool:
    """Runs the property on each of its cases, with the real reference as the student."""
    student = Reference(exercise.name, getattr(real.reference, exercise.name))
    try:
        for inputs in check.inputs:
            student.run(checks.declared.checks[check.key].function, inputs.fresh(), "medium")
    except Exception:
        # It held when the suite was recorded, so it needs more of the reference than a stand-in has.
        return False
    return True
