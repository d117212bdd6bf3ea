"""`autograder totals`."""

from pathlib import Path

import click

from ..options import course_option, out_option


@click.command()
@course_option
@out_option
def totals(course_folder: Path | None, out: Path) -> None:
    """Write one CSV of every assignment's grades."""
    from ...batch.exporting import write_course_table
    from ...course.course import find_course
    from ...gradebook.database import open_gradebook
    from ...gradebook.rules import Rules

    course = find_course(course_folder)
    with open_gradebook(out) as book:
        path = write_course_table(book, [Rules.of(course, name) for name in course.assignments])
    click.echo(f"Course grades: {path}")
