"""The entry point: lists the commands, and turns the user's errors into messages."""

import atexit
import gc
import os
import pkgutil
from importlib import import_module
from typing import Any

import click

from ..model.errors import AutograderError, ConfinementError
from . import commands


class _Unconfined(click.ClickException):
    """Has an exit status of its own, so that a script can tell it from other failures."""

    exit_code = 3


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (AutograderError, OSError) as error:
            raise (_Unconfined if isinstance(error, ConfinementError) else click.ClickException)(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ml-autograder")
def main() -> None:
    """Grade machine-learning assignments, with feedback that names the cause."""
    # The arrays are small, and the cores are better spent on other submissions.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A suite is many long-lived objects, which the collector would otherwise walk again and again.
    gc.set_threshold(50_000)
    # Nor need they be taken apart one by one at the end, which takes a tenth of a second.
    atexit.register(gc.freeze)
