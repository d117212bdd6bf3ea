"""`autograder excuse`."""

from pathlib import Path

import click

from ..classroom import deciding, reason_option, undo_option
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("student")
@reason_option
@undo_option
@course_option
@out_option
def excuse(assignment: str, student: str, reason: str, undo: bool, course_folder: Path | None, out: Path) -> None:
    """Excuse a student from an assignment."""
    with deciding(assignment, student, reason, course_folder, out) as decider:
        if undo:
            decider.undo(student, "excusal")
        else:
            decider.excuse(student)
