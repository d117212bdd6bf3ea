"""`autograder accept`."""

from pathlib import Path

import click

from ..classroom import open_class, user_name
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.option("--reason", default="Accepted a regrade", metavar="TEXT", help="Why, for the log.")
@course_option
@out_option
def accept(assignment: str, reason: str, course_folder: Path | None, out: Path) -> None:
    """Replace published results with those of the last regrade."""
    from ...batch.outputs import write_outputs
    from ...gradebook.publishing import accept_proposals, attempts_with_proposals
    from ..summary import print_moves, print_state, say

    with open_class(assignment, course_folder, out) as (book, rules):
        waiting = len(attempts_with_proposals(book, assignment))
        print_moves("Scores that moved", accept_proposals(book, rules, reason=reason, by=user_name()))
        print_state(book, rules, write_outputs(book, rules))
        if waiting:
            say(f"Results replaced: {waiting}. Run `autograder export` again to pass them on.")
        else:
            say("No regrade is waiting to be accepted.")
