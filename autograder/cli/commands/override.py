"""`autograder override`."""

from pathlib import Path

import click

from ..classroom import deciding, reason_option, undo_option
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("student")
@click.argument("score", type=float, required=False)
@click.option("--exercise", default="", metavar="NAME", help="Set this exercise's score. Default: the final total.")
@click.option("--comment", default="", metavar="TEXT", help="Shown in the student's report.")
@reason_option
@undo_option
@course_option
@out_option
def override(
    assignment: str,
    student: str,
    score: float | None,
    exercise: str,
    comment: str,
    reason: str,
    undo: bool,
    course_folder: Path | None,
    out: Path,
) -> None:
    """Set a student's total, or one exercise's score, by hand."""
    if undo == (score is not None):
        raise click.UsageError("Give either a SCORE or --undo.")
    with deciding(assignment, student, reason, course_folder, out) as decider:
        if score is None:
            decider.undo(student, "override", exercise)
        else:
            decider.override(student, score, exercise, comment)
