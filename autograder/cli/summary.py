"""What the gradebook's commands print."""

from collections.abc import Sequence
from statistics import mean, median

import click

from ..batch.files import report_paths
from ..batch.outputs import MARK_SHEET, ClassState
from ..batch.running import Outcome
from ..gradebook.database import Gradebook
from ..gradebook.grades import read_grade
from ..gradebook.lines import Line, label
from ..gradebook.publishing import Move, attempts_with_proposals, is_published, proposed_moves
from ..gradebook.rules import Rules
from ..reports.text import result_text
from ..reports.wording import harmless, points

_LISTED = 15


def say(text: str = "", *, err: bool = False) -> None:
    """Students choose their file names and their errors, so nothing reaches the terminal as a control sequence."""
    click.echo(harmless(text), err=err)


def print_run(book: Gradebook, rules: Rules, outcome: Outcome, state: ClassState) -> None:
    alone = outcome.students[0] if len(outcome.students) == 1 else None
    if alone and (grade := read_grade(book, rules, alone)):
        say(result_text(grade.result, rules.feedback) + "\n")
        if grade.remarks or grade.marks:
            print_student(book, rules, alone)
    say(f"{rules.title}: {outcome.graded} graded, {outcome.unchanged} unchanged.")
    _print_scores(state.lines)
    print_moves("Scores that moved", outcome.moves)
    if attempts_with_proposals(book, rules.name):
        moves = proposed_moves(book, rules)
        print_moves("Published scores that would move", moves)
        if not moves:
            say("No published score would move. Only the feedback differs.")
    title = "New work replaces a published grade" if is_published(book, rules.name) else "New work counts"
    print_list(title, outcome.resubmitted)
    print_list("Another attempt counts, not the one given here (see `autograder attempts`)", outcome.superseded)
    print_list("Grader faults", [f"{student}: {problem}" for student, problem in outcome.faults.items()])
    print_state(book, rules, state)
    folder = book.folder / rules.name
    say(f"\nGrades:     {folder / 'grades.csv'}\nClass page: {folder / 'index.html'}")
    say(f"Report:     {report_paths(book, rules.name, alone)[0]}" if alone else f"Reports:    {folder / 'reports'}")


def print_state(book: Gradebook, rules: Rules, state: ClassState) -> None:
    flags = [
        f"{label(line.student, line.name)}: {flag}"
        for line in state.lines
        if line.status != "grader_fault"
        for flag in line.flags
    ]
    print_list("To look at", flags)
    print_list("Missing", [label(line.student, line.name) for line in state.lines if line.status == "missing"])
    if pending := sum(score is None for line in state.lines for score in line.parts.values()):
        sheet = book.folder / rules.name / MARK_SHEET
        say(f"Written answers to mark: {pending}. Fill in {sheet}, then run `autograder marks {rules.name}`.")
    for notice in state.notices:
        say(notice)


def print_moves(title: str, moves: Sequence[Move]) -> None:
    if moves:
        say(f"{title} ({len(moves)}):")
    for move in moves:
        say(f"  {label(move.student, move.name)}: {_score(move.before)} → {_score(move.after)}")
        for reason in move.reasons:
            say(f"      {reason}")


def print_list(title: str, items: Sequence[str]) -> None:
    if items:
        say(f"{title} ({len(items)}):")
    for item in items[:_LISTED]:
        say("  " + item.replace("\n", "\n    "))
    if len(items) > _LISTED:
        say(f"  and {len(items) - _LISTED} more")


def print_student(book: Gradebook, rules: Rules, student: str) -> None:
    grade = read_grade(book, rules, student)
    if grade is None:
        say(f"{student} has no grade at present.")
        return
    standing = _score(None) if grade.score is None else f"{points(grade.score)} / {points(grade.max_score)}"
    say(f"{student}: {standing}")
    for sentence in [*grade.remarks, *grade.flags, *(f"`{name}` is not marked yet." for name in grade.pending)]:
        say(f"  {sentence}")


def _print_scores(lines: list[Line]) -> None:
    scores = [line.score for line in lines if line.score is not None]
    if len(scores) > 1:
        most = max(line.max_score or 0 for line in lines if line.score is not None)
        say(
            f"{len(scores)} students, out of {points(most)}: mean {points(mean(scores))}, "
            f"median {points(median(scores))}, lowest {points(min(scores))}, highest {points(max(scores))}."
        )
    if late := sum(line.late_penalty > 0 for line in lines):
        say(f"With a late penalty: {late}.")


def _score(score: float | None) -> str:
    return "no score" if score is None else points(score)
