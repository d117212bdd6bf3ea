"""Options that several commands share."""

from pathlib import Path

import click

course_option = click.option(
    "--course",
    "course_folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder with grading.yaml. Default: this one, or the nearest above.",
)


def _default_out() -> Path:
    """From a folder inside the course, a second gradebook would lack the first one's marks and extensions."""
    course = next((place for place in (Path.cwd(), *Path.cwd().parents) if (place / "grading.yaml").is_file()), None)
    if course and (course / "results").is_dir() and not Path("results").exists():
        return course / "results"
    return Path("results")


out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=_default_out,
    metavar="DIR",
    help="The folder for the gradebook and the reports. Default: results.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="How many to work on at once. Default: one per core."
)
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run submitted code unconfined, with all your rights. Only for code you trust."
)
