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
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    metavar="DIR",
    help="The folder for the gradebook and the reports.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="How many to work on at once. Default: one per core."
)
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run submitted code unconfined, with all your rights. Only for code you trust."
)
