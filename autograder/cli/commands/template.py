"""`autograder template`."""

from pathlib import Path

import click

from ..options import course_option


@click.command()
@click.argument("assignment", required=False)
@course_option
def template(assignment: str | None, course_folder: Path | None) -> None:
    """Rewrite student_template/ from the lessons and references."""
    from ...course.course import find_course
    from ...release.handout import write_template

    course = find_course(course_folder)
    for name in [assignment] if assignment else course.assignments:
        click.echo(f"Wrote {write_template(course, name).relative_to(course.root)}")
