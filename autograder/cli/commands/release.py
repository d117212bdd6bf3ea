"""`autograder release`."""

from pathlib import Path

import click

from ..options import course_option


@click.command()
@click.argument("assignment")
@click.option("--to", "folder", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@course_option
def release(assignment: str, folder: Path, course_folder: Path | None) -> None:
    """Write handout.zip for students."""
    from ...course.course import find_course
    from ...release.handout import handout_files, zipped

    handout = zipped(handout_files(find_course(course_folder), assignment))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "handout.zip").write_bytes(handout)
    click.echo(f"Wrote {folder / 'handout.zip'}. Give it to your students.")
