"""`autograder extend`."""

from pathlib import Path

import click

from ..classroom import deciding, read_moment, reason_option, undo_option
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("student")
@click.argument("deadline", nargs=-1)
@reason_option
@undo_option
@course_option
@out_option
def extend(
    assignment: str,
    student: str,
    deadline: tuple[str, ...],
    reason: str,
    undo: bool,
    course_folder: Path | None,
    out: Path,
) -> None:
    """Give a student a later deadline.

    DEADLINE is 2027-03-08 (the end of that day) or 2027-03-08 17:00, in the course's time zone.
    """
    if undo == bool(deadline):
        raise click.UsageError("Give either a DEADLINE or --undo.")
    with deciding(assignment, student, reason, course_folder, out) as decider:
        if undo:
            decider.undo(student, "extension")
        else:
            decider.extend(student, read_moment(" ".join(deadline), decider.rules))
