"""`autograder new`."""

from pathlib import Path

import click

from ..options import course_option


@click.command()
@click.argument("name")
@course_option
def new(name: str, course_folder: Path | None) -> None:
    """Add a small, working assignment to make your own."""
    from ...course.course import SETTINGS_FILE, find_course
    from ...scaffold.creating import create_assignment

    course = find_course(course_folder)
    paths = create_assignment(course, name)
    click.echo(f"Added {name} to the course in {course.root}. Its exercises are examples to replace, in:\n")
    for path in (SETTINGS_FILE, *paths):
        click.echo(f"  {path}")
    click.echo(f"\nThen test your checks with `autograder audit {name}`.")
