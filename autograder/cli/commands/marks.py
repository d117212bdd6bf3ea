"""`autograder marks`."""

from pathlib import Path

import click

from ..classroom import existing_file, open_class, user_name
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("sheet", type=existing_file, required=False)
@course_option
@out_option
def marks(assignment: str, sheet: Path | None, course_folder: Path | None, out: Path) -> None:
    """Read in the marks for written questions.

    SHEET defaults to the marks.csv that `autograder grade` wrote beside grades.csv.
    """
    from ...batch.outputs import MARK_SHEET, read_mark_sheet, write_outputs
    from ...gradebook.deciding import Decider
    from ..summary import print_list, print_state, say

    with open_class(assignment, course_folder, out) as (book, rules):
        sheet = sheet or out / assignment / MARK_SHEET
        if not sheet.is_file():
            raise click.ClickException(
                f"There is no {sheet}. `autograder grade` writes it, for an assignment with written questions."
            )
        reading = read_mark_sheet(Decider(book, rules, user_name(), f"Read from {sheet.name}"), sheet)
        say(f"Marks recorded: {reading.recorded}.")
        print_list("Replaced", reading.replaced)
        print_list("Marked again since this sheet was written, and left so", reading.outdated)
        print_state(book, rules, write_outputs(book, rules))
