"""`autograder export`."""

from pathlib import Path

import click

from ..classroom import existing_file, open_class, user_name
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("lms_file", metavar="GRADEBOOK", type=existing_file)
@click.option("--column", default="", metavar="TITLE", help="The column to fill in. Default: the assignment's title.")
@course_option
@out_option
def export(assignment: str, lms_file: Path, column: str, course_folder: Path | None, out: Path) -> None:
    """Write the grade and feedback files to upload to the LMS.

    GRADEBOOK is the LMS's own gradebook export, which is left as it is. Exporting publishes the grades, so that a later
    regrade waits for `autograder accept`.
    """
    from ...batch.exporting import export_grades
    from ..summary import print_state, say

    with open_class(assignment, course_folder, out) as (book, rules):
        done = export_grades(book, rules, lms_file, by=user_name(), column=column)
        for notice in done.notices:
            say(notice)
        print_state(book, rules, done.state)
    say(f"Grades filled into `{done.column}` for {done.system.capitalize()}: {done.filled}.\n\nGrades:   {done.upload}")
    if done.feedback:
        say(f"Feedback: {done.feedback}")
