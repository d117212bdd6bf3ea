"""Turns what a worker saw into a result: Otter's scores, and no more of the hidden tests than Otter would show."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..intake.paths import shown
from ..model.result import CheckResult, ExerciseResult, Result, Status
from ..reports.wording import counted, points
from .assignment import Assignment, Case, Question
from .running import Run
from .work import Work

_MOST_LISTED = 10
_NOT_RUN = (False, "This test could not be run.")
# What doctest adds to its account of a failure: the examples that it tries, libraries' frames, and our paths.
_CHATTER = re.compile(
    r"^❌ Test case failed\n|^Trying:\n(?:    .*\n|\n)*Expecting(?: nothing\n|:\n(?:    .*\n)*)(?:ok\n)?|^\*{70}\n.*\n"
    r'|^ +Traceback \(most recent call last\):\n|^ +File "(?!<ipython)(?![^"\n]*/submission/).*\n(?: {8}.*\n)*'
    r'|(?<=File ")[^"\n]*/submission/',
    re.MULTILINE,
)
_OPENS_ITSELF = re.compile(r"""^grader = otter\.Notebook\(["']([^"'\n]+)["']""", re.MULTILINE)
_DIFFERENCES = {
    "PermissionError": "tried to use the network, another program or a file outside its folder",
    "MemoryError": "ran out of memory (`memory_mb`)",
    "ModuleNotFoundError": "imports a package that is not installed",
}


def result_without_work(student: str, assignment: Assignment, problem: str) -> Result:
    questions = assignment.questions.values()
    exercises = [ExerciseResult(question.name, 0, question.possible, "blank") for question in questions]
    name = assignment.name
    return Result(student, name, name, 0, assignment.max_score, "unreadable", problem, exercises=exercises)


def result_of(student: str, assignment: Assignment, work: Work, run: Run) -> Result:
    config, name = assignment.package.config, assignment.name
    exercises = [
        _exercise(question, run.outcomes.get(file) or [_NOT_RUN] * len(question.cases), bool(config.show_hidden))
        for file, question in assignment.questions.items()
    ]
    earned, possible = sum(each.score for each in exercises), sum(each.max_score for each in exercises)
    score, notes = config.total(earned, possible), [*work.notes, *_cell_notes(work, run)]
    if config.score_threshold is not None:
        notes.append(f"This assignment is pass or fail. Passing takes {points(100 * config.score_threshold)}%.")
    if score != earned:
        notes.append(f"The questions earned {points(earned)} of {points(possible)}, which counts as {points(score)}.")
    doubts = list(_doubts(assignment, run)) if earned < possible else []
    problem = f"This may have cost marks: the notebook {'; '.join(doubts)}." if doubts else ""
    return Result(
        student,
        name,
        name,
        score,
        assignment.max_score,
        problem=problem,
        file=work.file,
        notes=notes,
        exercises=exercises,
    )


def _exercise(question: Question, outcomes: list[tuple[bool, str]], show_hidden: bool) -> ExerciseResult:
    all_passed = all(passed for passed, _ in outcomes)
    forfeit = question.all_or_nothing and not all_passed
    checks = [_check(case, *outcome) for case, outcome in zip(question.cases, outcomes, strict=True)]
    checks = [replace(check, score=0) if forfeit else check for check in checks]
    score = sum(check.score for check in checks)
    public = [
        (case, check) for case, check in zip(question.cases, checks, strict=True) if show_hidden or not case.hidden
    ]
    hidden = [check for case, check in zip(question.cases, checks, strict=True) if case.hidden and not show_hidden]
    status: Status = "passed" if all_passed else "partial" if score else "failed"
    exercise = ExerciseResult(question.name, score, question.possible, status, checks=[check for _, check in public])
    if hidden:
        earned, possible = sum(check.score for check in hidden), sum(check.max_score for check in hidden)
        passed = all(check.passed for check in hidden)
        exercise.checks.append(CheckResult("Hidden tests", passed, earned, possible, len(hidden)))
    advice = {case.failure_message: case.name for case, check in public if case.failure_message and not check.passed}
    exercise.hints, exercise.causes = list(advice), list(advice.values())
    summary = [case.success_message for case, check in public if case.success_message and check.passed]
    if failed := sum(not check.passed for check in checks):
        summary.insert(0, f"It passes {len(checks) - failed} of {counted(len(checks), 'test')}.")
    if forfeit:
        summary.insert(1, "This question earns its points only when every test passes.")
    exercise.summary = " ".join(summary)
    return exercise


def _check(case: Case, passed: bool, message: str) -> CheckResult:
    note = "" if passed else _CHATTER.sub("", message).strip()
    return CheckResult(case.name, passed, case.points if passed else 0, case.points, 1, note=note)


def _cell_notes(work: Work, run: Run) -> list[str]:
    labels = {str(number): label for number, (label, _) in enumerate(work.cells)}
    ended = dict.fromkeys(run.stopped, "It ran out of time.") | run.lost
    # A test case's step has a longer name, and its check says what became of it.
    notes = [
        f"A statement in {labels[cell]} was left out. {how}"
        for step, how in ended.items()
        if step.count("/") < 2 and (cell := step.partition("/")[0]) in labels
    ]
    opened = (name for _, source in work.cells for name in _OPENS_ITSELF.findall(source))
    if (name := next(opened, "")) and name not in work.files and "FileNotFoundError" in run.errors.values():
        notes.append(f"The file is not called {shown(name)}, so `grader` was not set up and every test ran at the end.")
    by_kind: dict[str, list[str]] = {}
    for label, kind in run.errors.items():
        by_kind.setdefault(kind, []).append(label)
    for kind, places in by_kind.items():
        listed = ", ".join(places[:_MOST_LISTED]) + (" and more" if len(places) > _MOST_LISTED else "")
        notes.append(f"`{kind}` was raised in {listed}. The rest of a cell does not run after an error.")
    return list(dict.fromkeys(notes))[: 2 * _MOST_LISTED]


def _doubts(assignment: Assignment, run: Run) -> Iterator[str]:
    """Where Otter, which neither limits nor confines a notebook, may have given another score."""
    if run.stopped:
        yield f"met the limit of {assignment.options.step_seconds:g} s for a statement or test (--step-seconds)"
    if run.lost:
        yield "crashed Python or had to be ended"
    if run.cut_short:
        yield "took too long, or crashed too often, to be run to its end"
    if run.ran_command:
        yield "has shell commands, which are not run"
    failures = "\n".join(message for outcomes in run.outcomes.values() for passed, message in outcomes if not passed)
    for kind, difference in _DIFFERENCES.items():
        if kind in run.errors.values() or f"{kind}:" in failures:
            named = sorted(run.missing_modules)[:_MOST_LISTED] if kind == "ModuleNotFoundError" else []
            yield f"{difference} ({', '.join(named)})" if named else difference
