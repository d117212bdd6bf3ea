"""Times whole commands, held to a number of cores."""

import os
import platform
import re
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))
ROUNDS = 3


@dataclass
class Timed:
    seconds: float
    peak_mb: float
    output: str


@contextmanager
def on_cores(count):
    """Holds this process, and every process that it starts meanwhile."""
    os.sched_setaffinity(0, CORES[-count:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES)


def timed(command, folder, *, cores=1, environment=None):
    peaks, over = [0], threading.Event()

    def watch(process):
        # A child's own resource usage would count our memory too, from before it started its program.
        while not over.wait(0.25):
            with suppress(OSError):
                peaks.extend(map(int, re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())))

    with on_cores(cores):
        start = time.perf_counter()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, **pipes) as process:
            threading.Thread(target=watch, args=[process], daemon=True).start()
            output, _ = process.communicate()
        seconds = time.perf_counter() - start
    over.set()
    if process.returncode:
        raise BenchmarkError(f"`{' '.join(map(str, command))}` failed:\n{output[-3000:]}")
    return Timed(seconds, max(peaks) / 1024, output)


@dataclass
class Ratio:
    """The middle round's two times, and the range of the ratio over all rounds."""

    above: float
    below: float
    lowest: float
    highest: float

    @property
    def value(self):
        return self.above / self.below

    def text(self, digits=2):
        return f"{self.value:.{digits}f} times ({self.lowest:.{digits}f} to {self.highest:.{digits}f})"


def side_by_side(above, below, rounds=ROUNDS):
    """Each gives seconds. They take turns, since a machine's speed drifts more between minutes than within one."""
    pairs = sorted(((above(), below()) for _ in range(rounds)), key=lambda pair: pair[0] / pair[1])
    return Ratio(*pairs[rounds // 2], *(first / second for first, second in (pairs[0], pairs[-1])))


class BenchmarkError(Exception):
    """A run whose time would mean nothing, because it failed or gave wrong scores."""


def hardware():
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{models[0] if models else platform.machine()}, {len(CORES)} cores, {memory:.0f} GB, "
        f"Linux {platform.release()}, Python {platform.python_version()}, NumPy {version('numpy')}"
    )
