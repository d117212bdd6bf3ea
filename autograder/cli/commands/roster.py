"""`autograder roster`."""

from pathlib import Path

import click

from ..classroom import existing_file, open_class
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("file", type=existing_file)
@course_option
@out_option
def roster(assignment: str, file: Path, course_folder: Path | None, out: Path) -> None:
    """Store a class list, and show who is missing.

    FILE is the LMS's gradebook export, or a table with ids, names or e-mail addresses.
    """
    from ...batch.outputs import write_outputs
    from ...gradebook.roster import store_roster
    from ...lms.roster import read_roster
    from ..summary import print_state, say

    listed = read_roster(file)
    with open_class(assignment, course_folder, out, create=True) as (book, rules):
        store_roster(book, assignment, listed)
        say(f"People on the roster: {len(listed.people)}.")
        print_state(book, rules, write_outputs(book, rules))
