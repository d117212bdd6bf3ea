"""`autograder totals`."""

from pathlib import Path

import click

from ..classroom import every_assignment
from ..options import course_option, out_option


@click.command()
@course_option
@out_option
def totals(course_folder: Path | None, out: Path) -> None:
    """Write one CSV of every assignment's grades."""
    from ...batch.exporting import write_course_table
    from ...gradebook.database import open_gradebook

    assignments = every_assignment(course_folder, out)
    with open_gradebook(out) as book:
        path = write_course_table(book, assignments)
    click.echo(f"Course grades: {path}")
