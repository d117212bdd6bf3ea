"""`autograder release`."""

from pathlib import Path

import click

from ..options import course_option


@click.command()
@click.argument("assignment")
@click.option("--to", "folder", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option(
    "--for",
    "system",
    type=click.Choice(["otter", "gradescope"], case_sensitive=False),
    help="Also write autograder.zip, which grades the assignment in that system.",
)
@course_option
def release(assignment: str, folder: Path, system: str | None, course_folder: Path | None) -> None:
    """Write handout.zip for students."""
    from ...course.course import find_course
    from ...packages.gradescope.build import gradescope_package
    from ...packages.otter.build import otter_package
    from ...release.handout import handout_files, zipped

    course = find_course(course_folder)
    build = otter_package if system == "otter" else gradescope_package
    package = build(course, assignment) if system else None
    handout = zipped(package.handout if package else handout_files(course, assignment))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "handout.zip").write_bytes(handout)
    click.echo(f"Wrote {folder / 'handout.zip'}. Give it to your students.")
    if package:
        (folder / "autograder.zip").write_bytes(zipped(package.autograder, package.executable))
        click.echo(f"Wrote {folder / 'autograder.zip'}. It holds the graded cases, so keep it from students.")
        for notice in package.notices:
            click.echo(notice)
