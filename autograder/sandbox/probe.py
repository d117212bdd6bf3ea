"""Runs in a confined worker at start, and tries what student code must not be able to do."""

import importlib
import os
import pickle
import socket
from collections.abc import Callable
from pathlib import Path

from ..wire import frames


def probe(judge: int, _peer: int) -> None:
    canary, private = pickle.loads(frames.receive(judge, 1 << 26)[1])
    forbidden: dict[str, Callable[[], object]] = {
        "read a private file": lambda: Path(canary).read_bytes(),
        "write outside its scratch folder": lambda: Path(canary + ".new").touch(),
        "change a file's mode": lambda: os.chmod(canary, 0o600),
        "open a socket": socket.socket,
        "start a process": lambda: os.fork() or os._exit(0),
        "signal another process": lambda: os.kill(os.getppid(), 0),
        "read another process's environment": lambda: Path(f"/proc/{os.getppid()}/environ").read_bytes(),
    }
    faults = [f"a worker can {action}" for action, attempt in forbidden.items() if _works(attempt)]
    readable = [path for path in private if _works(lambda: os.close(os.open(path, os.O_RDONLY)))]  # noqa: B023
    if readable:
        faults.append(f"a worker can read {readable[0]} (without Landlock, `chmod 700` its folder)")
    if not _works(lambda: Path("note").write_text("a")) or not _works(lambda: importlib.import_module("colorsys")):
        faults.append("a worker cannot use its scratch folder or Python's standard library")
    frames.send(judge, frames.to_json({"faults": faults}).encode())


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, ImportError):
        return False
    return True
