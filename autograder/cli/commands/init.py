"""`autograder init`."""

import shlex
from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Start a course, with a fresh seed and one small assignment."""
    from ...scaffold.creating import STARTER, create_course

    for name in create_course(folder):
        click.echo(f"Kept your {name}." + " Add results/ to it: that is where grades go." * (name == ".gitignore"))
    click.echo(f"Made a course in {folder}. Keep it private: it holds solutions. To grade its made-up class:\n")
    if folder.resolve() != Path.cwd():
        click.echo(f"  cd {shlex.quote(str(folder))}")
    click.echo(f"  autograder grade {STARTER} examples/{STARTER}")
