"""The clean parent: started fresh, it loads NumPy once, never holds a solution, and forks every worker."""

import gc
import importlib
import os
import pickle
import signal
import socket
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from ..model.errors import ConfinementError
from ..wire import frames
from .policy import Policy
from .probe import probe
from .scratch import empty

Entry = Callable[[int, int], None]


def main(descriptor: int) -> None:
    """Serves until the judge's end of the socket closes, however the judge ended, and then leaves nothing behind."""
    with tempfile.TemporaryDirectory(prefix="autograder-", ignore_cleanup_errors=True) as scratch:
        try:
            with suppress(ConnectionError, EOFError):
                _start(socket.socket(fileno=descriptor), os.path.realpath(scratch))
        finally:
            empty(scratch)


def _start(control: socket.socket, scratch: str) -> None:
    policy: Policy = pickle.loads(frames.receive(control.fileno(), 1 << 26)[1])
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
    module, function = policy.entry.split(":")
    entry: Entry = getattr(importlib.import_module(module), function)
    getattr(sys.modules[module], "prepare", lambda: None)()
    confinement = None
    if policy.confined:
        from .confinement import Confinement

        try:
            confinement = Confinement(policy, scratch)
        except ConfinementError as error:
            _reply(control, error)
            return
    gc.freeze()
    _reply(control, scratch)
    _serve(control, entry, confinement)


def _serve(control: socket.socket, entry: Entry, confinement: Any) -> None:
    workers: set[int] = set()
    copies: set[int] = set()
    try:
        while True:
            message, descriptors, _, _ = socket.recv_fds(control, 1 << 16, 2)
            if not message:
                return
            command, argument = pickle.loads(message)
            if command == "end":
                workers.remove(argument)
                _reply(control, _end(argument))
                continue
            _load(argument, confinement)
            child = os.fork()
            if not child:
                control.close()
                if command == "copy":
                    _become_copy(entry, descriptors[0], confinement)
                _become_worker(probe if command == "probe" else entry, descriptors, confinement)
            (copies if command == "copy" else workers).add(child)
            for descriptor in descriptors:
                os.close(descriptor)
            _reply(control, child)
    finally:
        for worker in workers:
            _end(worker)
        # The judge then hangs up on a copy, if it has not already, and the copy ends its own workers.
        control.close()
        for copy in copies:
            os.waitpid(copy, 0)


def _reply(control: socket.socket, value: Any) -> None:
    frames.send(control.fileno(), b"", pickle.dumps(value))


def _load(packages: list[str], confinement: Any) -> None:
    if missing := [package for package in packages if package not in sys.modules]:
        for package in missing:
            importlib.import_module(package)
        gc.freeze()
        if confinement:
            confinement.measure()


def _become_copy(entry: Entry, control: int, confinement: Any) -> NoReturn:
    try:
        with suppress(ConnectionError):
            _serve(socket.socket(fileno=control), entry, confinement)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _become_worker(entry: Entry, descriptors: list[int], confinement: Any) -> NoReturn:
    try:
        os.dup2(1, 2)
        try:
            if confinement:
                confinement.enter(descriptors)
        except OSError as error:
            frames.send(descriptors[0], frames.to_json({"fault": str(error)}).encode())
        else:
            frames.send(descriptors[0], b"{}")
            entry(*descriptors)
    finally:
        os._exit(1)


def _end(child: int) -> int:
    os.kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
