"""A real IPython shell that behaves to a notebook as Jupyter's does, but formats nothing that nobody will see."""

import asyncio
import builtins
import getpass
import os
import re
import site
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from types import CodeType
from typing import Any, NoReturn

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import StdinNotImplementedError
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from .steps import Steps

# Showing their objects has no effect on a notebook. Showing others may: a passed check draws a random emoji.
_INERT = {"IPython", "builtins", "matplotlib", "numpy", "pandas", "seaborn", "sklearn"}
_INSTALLS = re.compile(r"\b(?:pip3?|conda|mamba)\b.*\binstall\b")


def _nothing(*_: Any, **__: Any) -> None:
    return None


class _Formatter(DisplayFormatter):
    draws = False

    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        library = str(type(obj).__module__).partition(".")[0]
        if library not in _INERT:
            return super().format(obj, include, exclude)  # type: ignore[no-untyped-call]
        if self.draws and self.formatters and hasattr(obj, "savefig"):
            return super().format(obj, include, exclude)  # type: ignore[no-untyped-call]
        return {}, {}


class _SilentHook(DisplayHook):
    start_displayhook = write_output_prompt = write_format_data = log_output = finish_displayhook = _nothing


class _SilentPublisher(DisplayPublisher):
    publish = clear_output = _nothing


class _Loop(asyncio.BaseEventLoop):
    """For `await` at the top of a cell. The usual loop needs sockets."""

    def __init__(self) -> None:
        super().__init__()
        self._selector, self._woken = self, threading.Event()

    def select(self, timeout: float | None) -> list[Any]:
        self._woken.wait(timeout)
        self._woken.clear()
        return []

    def _write_to_self(self) -> None:
        self._woken.set()

    _process_events = _nothing


class ZMQInteractiveShell(InteractiveShell):
    """Named as Jupyter's, and with a `kernel`, since pandas goes by both to decide how wide a table is printed."""

    kernel = None
    steps: Steps
    cell, statements = "", 0
    ran_command = False
    enable_gui = init_virtualenv = ask_exit = showsyntaxerror = showindentationerror = _nothing

    def run_notebook_cell(self, name: str, source: str) -> BaseException | None:
        self.cell, self.statements = name, 0
        result = self.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
        error: BaseException | None = result.error_before_exec or result.error_in_exec
        return error

    async def run_code(self, code_obj: CodeType, result: Any = None, *, async_: bool = False) -> bool:
        """IPython calls this for each top-level statement, and leaves the cell if it returns True."""
        run: Callable[..., Coroutine[Any, Any, bool]] = super().run_code
        if self.steps.current:
            return await run(code_obj, result, async_=async_)
        self.statements += 1
        name, failed = f"{self.cell}/{self.statements}", False
        if name not in self.steps.skipped:
            with self.steps.step(name):
                failed = await run(code_obj, result, async_=async_)
        if name in self.steps.stopped:
            result.error_in_exec = None
            return False
        return failed

    def _tee(self, channel: str) -> Any:
        """Nothing needs a copy of all that is printed."""
        return nullcontext()

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Formatting a traceback takes longer than most cells."""

    def system(self, cmd: str) -> int:
        """A worker cannot start a program. As in Jupyter, a command that fails does not end its cell."""
        self.ran_command |= not _INSTALLS.search(cmd)
        self.user_ns["_exit_code"] = 1
        return 1

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        self.system(cmd)
        return SList() if split else ""

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)


def start_shell(steps: Steps) -> Any:
    """Takes over this process, as a kernel does."""
    # The parent starts without the `site` module, which is where `help` comes from.
    site.sethelper()
    site.setcopyright()
    site.setquit()
    shell: Any = ZMQInteractiveShell.instance(
        config=Config({"HistoryManager": {"enabled": False}}),
        displayhook_class=_SilentHook,
        display_pub_class=_SilentPublisher,
        loop_runner=lambda cell: _Loop().run_until_complete(cell),
        colors="nocolor",
    )
    shell.steps = steps
    for name in ("autosave", "clear", "connect_info", "less", "man", "more"):
        shell.register_magic_function(_nothing, "line", name)
    # Libraries look for `get_ipython` as they load, which here is before any cell runs.
    shell.builtin_trap.__enter__()
    sys.argv[:] = ["ipykernel_launcher.py", "-f", "kernel.json"]
    return shell


def act_as_kernel(shell: ZMQInteractiveShell) -> None:
    """What only a worker may change, since the parent still needs it."""
    builtins.input = getpass.getpass = _no_input
    os.system = shell.system  # type: ignore[assignment]
    # A worker may not set a file's mode or times, and copying a file should not fail for that.
    os.chmod = os.utime = _only_look_for
    os.umask = lambda _: 0o022
    os.listxattr = lambda *_, **__: []


def _only_look_for(path: Any, *_: Any, **__: Any) -> None:
    os.stat(path)


def _no_input(*_: Any, **__: Any) -> NoReturn:
    raise StdinNotImplementedError("Nobody is there to answer `input()` while a notebook is graded.")
