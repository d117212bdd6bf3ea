"""The entry point: lists the commands, and turns the user's errors into messages."""

import os
from importlib import import_module
from typing import Any

import click

from ..model.errors import AutograderError

# Each name is a module here that defines a click command of the same name.
COMMANDS = [
    "audit",
    "release",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f".{cmd_name}", __package__), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (AutograderError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ml-autograder")
def main() -> None:
    """Grade machine-learning assignments, with feedback that names the cause."""
    # The arrays are small, and the cores are better spent on other submissions.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
