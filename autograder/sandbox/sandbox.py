"""Starts the clean parent, proves that its workers are confined, and hands them out."""

import os
import pickle
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from ..model.errors import ConfinementError
from ..wire import frames
from ..wire.requests import Worker, WorkerLost
from .policy import Policy, library_path
from .scratch import empty
from .worker import SandboxWorker

_WAYS_FORWARD = (
    "Grade on Linux 5.13 or later, in WSL2, or in a Linux container. "
    "For code that you trust, --no-sandbox runs it with all your rights."
)
# The package is loaded by its own path, since the folder above it may be the course.
_START = """
import importlib.util, os, sys
descriptor, package, *sys.path[:] = sys.argv[1:]
spec = importlib.util.spec_from_file_location("autograder", os.path.join(package, "__init__.py"))
sys.modules["autograder"] = importlib.util.module_from_spec(spec)
from autograder.sandbox.parent import main
del sys.argv[1:]
main(int(descriptor))
os._exit(0)
"""
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
}
# Some machines need these for Python or NumPy to start, or to compute correctly.
_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "TMPDIR")
# Standard modules that answers often use, and that would cost each worker several milliseconds.
_SLOW_TO_IMPORT = ("statistics", "fractions", "decimal")


class ParentLost(Exception):
    """The clean parent has gone. That is never a student's doing."""


class Sandbox:
    """A context manager for one thread. It runs one submission's workers at a time."""

    copy: socket.socket | None
    """Leads to the copy of the parent that loads the packages set apart, once one is needed."""
    is_broken: bool

    def __init__(self, policy: Policy, while_starting: Callable[[], None] | None = None) -> None:
        self.policy, self.while_starting = policy, while_starting
        self.live = 0

    def __enter__(self) -> Self:
        if self.policy.confined and sys.platform != "linux":
            raise ConfinementError(f"Student code can only be confined on Linux. {_WAYS_FORWARD}")
        if not hasattr(os, "fork"):
            raise ConfinementError("Grading needs Linux or macOS. On Windows, use WSL2 or a container.")
        self._launch()
        try:
            if self.while_starting:
                self.while_starting()
            self._await_parent()
            if self.policy.confined:
                self._prove()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for control in filter(None, (self.control, self.copy)):
            # A process forked meanwhile may hold the socket too, so closing alone would not be heard.
            with suppress(OSError):
                control.shutdown(socket.SHUT_RDWR)
            control.close()
        self.parent.wait()

    def start(self, sources: Sequence[str], peer: Worker | None = None) -> SandboxWorker:
        if not self.live and (self.is_broken or self.parent.poll() is not None):
            self.__exit__()
            self.__enter__()
        packages, text = (*self.policy.packages, *_SLOW_TO_IMPORT), "\n".join(sources)
        mentioned = [package for package in packages if package.partition(".")[0] in text]
        is_heavy = not set(mentioned).isdisjoint(self.policy.set_apart)
        return self._fork(self._copy() if is_heavy else self.control, "work", mentioned, peer)

    def _copy(self) -> socket.socket:
        if self.copy is None:
            self.copy, theirs = socket.socketpair()
            with theirs:
                self._command(self.control, "copy", [], [theirs.fileno()])
        return self.copy

    def _launch(self) -> None:
        path = library_path(self.policy.packages)
        self.control, theirs = socket.socketpair()
        self.copy, self.is_broken = None, False
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        with theirs:
            self.parent = subprocess.Popen(
                [sys.executable, "-SP", "-c", _START, str(theirs.fileno()), str(Path(__file__).parents[1]), *path],
                env=environment | _ENVIRONMENT | dict(self.policy.environment),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        frames.send(self.control.fileno(), b"", pickle.dumps(self.policy))

    def _await_parent(self) -> None:
        ready = self._reply(self.control)
        if isinstance(ready, ConfinementError):
            raise _refusal(str(ready))
        self.scratch: str = ready

    def _prove(self) -> None:
        with tempfile.TemporaryDirectory(prefix="autograder-probe-") as folder:
            canary = Path(folder, "canary")
            canary.write_text("private")
            worker = self._fork(self.control, "probe", [], None)
            try:
                private = [os.path.abspath(path) for path in self.policy.private]
                faults = worker.ask((str(canary), private), self.policy.limits.cpu_seconds + 5)[0]["faults"]
            except WorkerLost:
                faults = ["a confined worker cannot run"]
            finally:
                worker.close()
        if faults:
            raise _refusal("; ".join(faults))

    def _fork(self, control: socket.socket, command: str, packages: list[str], peer: Worker | None) -> SandboxWorker:
        link, far_link = socket.socketpair()
        spare, far_peer = socket.socketpair()
        with far_link, far_peer:
            given = peer.peer if isinstance(peer, SandboxWorker) else far_peer
            pid = self._command(control, command, packages, [far_link.fileno(), given.fileno()])
            # So that each side hears when the other has gone.
            given.close()
        self.live += 1
        worker = SandboxWorker(pid, link, spare, self.policy.limits, self.scratch, lambda: self._end(control, pid))
        try:
            fault = worker.listen()[0].get("fault")
        except WorkerLost as lost:
            raise ParentLost("A worker ended before it was given any code.") from lost
        if fault:
            worker.close()
            raise _refusal(fault)
        return worker

    def _end(self, control: socket.socket, pid: int) -> int:
        self.live -= 1
        code: int = self._command(control, "end", pid, [])
        if not self.live:
            empty(self.scratch)
        return code

    def _command(self, control: socket.socket, command: str, argument: object, descriptors: list[int]) -> Any:
        # A parent that has gone is noticed when its reply is read.
        with suppress(ConnectionError):
            socket.send_fds(control, [pickle.dumps((command, argument))], descriptors)
        return self._reply(control)

    def _reply(self, control: socket.socket) -> Any:
        try:
            return pickle.loads(frames.receive(control.fileno(), 1 << 20)[1])
        except (EOFError, ConnectionError) as error:
            self.is_broken = True
            raise ParentLost("The process that starts workers has ended.") from error


def _refusal(reason: str) -> ConfinementError:
    return ConfinementError(f"Student code cannot be confined here: {reason}. {_WAYS_FORWARD}")
