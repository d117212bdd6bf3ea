"""The judge's end of one worker: it enforces the limits that the worker cannot be trusted to keep."""

import os
import pickle
import select
import signal
import socket
import time
from collections.abc import Callable
from typing import Any

from ..model.limits import MB, Limits
from ..wire import frames
from ..wire.answers import CRASH, TIME_LIMIT, TOO_LARGE
from ..wire.requests import WorkerLost
from .scratch import is_overfull

_WATCH_SECONDS = 0.1
# The worker's own timer gives a better message, so it gets the first chance.
_GRACE_SECONDS = 0.5


class SandboxWorker:
    cpu_at_start: float | None

    def __init__(
        self, pid: int, link: socket.socket, peer: socket.socket, limits: Limits, scratch: str, end: Callable[[], int]
    ) -> None:
        """`peer` is the far end of its socket for follow-through. `end` kills it, and gives its exit code."""
        self.pid, self.link, self.peer, self.limits, self.scratch, self._end = pid, link, peer, limits, scratch, end
        link.setblocking(False)
        self.descriptor = link.fileno()
        self.readable, self.writable = select.poll(), select.poll()
        self.readable.register(link, select.POLLIN)
        self.writable.register(link, select.POLLOUT)
        self.exit_code: int | None = None
        self._allow(limits.cpu_seconds)

    def tell(self, request: Any) -> None:
        try:
            frames.send(self.descriptor, b"", pickle.dumps(request, 5), lambda: self._wait(self.writable))
        except ConnectionError:
            raise self._ended() from None

    def ask(self, request: Any, cpu_seconds: float) -> tuple[dict[str, Any], bytes]:
        self._allow(cpu_seconds)
        while True:
            self.tell(request)
            head, body = self.listen()
            if "at" not in head:
                break
            self.at, self.cpu_at_start, request = frames.text(head["at"]), None, None
            self._watch()
        if os.listdir(self.scratch):
            self._watch_scratch()
        if self.cpu_at_start is not None and isinstance(head.get("seconds"), float):
            # It times itself more finely, but is not believed below what was seen from outside.
            head["seconds"] = max(head["seconds"], self.cpu_seen - self.cpu_at_start)
        return head, body

    def listen(self) -> tuple[dict[str, Any], bytes]:
        try:
            head, body = frames.receive(self.descriptor, self.limits.reply_mb * MB, self._wait)
        except (EOFError, ConnectionError):
            raise self._ended() from None
        return frames.parse_head(head), body

    def close(self) -> None:
        if self.exit_code is None:
            self.exit_code = self._end()
            self.link.close()
            self.peer.close()

    def _allow(self, cpu_seconds: float) -> None:
        self.cpu_seconds = cpu_seconds
        self.started = self.watched = self.last_busy = time.monotonic()
        self.cpu_at_start = None
        self.cpu_seen = -1.0
        self.at = ""

    def _wait(self, poller: Any = None) -> None:
        while not (poller or self.readable).poll(1000 * _WATCH_SECONDS):
            self._watch()
        # A reply that trickles in must not escape the limits either.
        self._watch()

    def _watch(self) -> None:
        now = time.monotonic()
        if now - self.watched < _WATCH_SECONDS:
            return
        # Time in which the judge itself was held up, as by Ctrl-Z or a closed laptop, is not the student's.
        if (held_up := now - self.watched - 10 * _WATCH_SECONDS) > 0:
            self.started += held_up
            self.last_busy += held_up
        self.watched = now
        self._watch_scratch()
        waiting, cpu = self._state()
        if self.cpu_at_start is None:
            self.cpu_at_start = cpu
        if not waiting or cpu != self.cpu_seen:
            self.last_busy, self.cpu_seen = now, cpu
        scale = max(1, self.cpu_seconds / self.limits.cpu_seconds)
        if cpu - self.cpu_at_start > self.cpu_seconds + _GRACE_SECONDS:
            raise self._stopped(TIME_LIMIT, "It used up its CPU time, and had to be stopped.")
        idle_limit = max(1, scale * self.limits.cpu_seconds / 4)
        if now - self.last_busy > idle_limit or now - self.started > scale * self.limits.wall_seconds:
            raise self._stopped(TIME_LIMIT, "It was waiting for something that never came, and had to be stopped.")

    def _state(self) -> tuple[bool, float]:
        """Whether it is asleep, and its CPU time. A worker that is only starved by a busy machine is not asleep."""
        try:
            with open(f"/proc/{self.pid}/stat", "rb") as file:
                fields = file.read().rpartition(b")")[2].split()
        except OSError:
            return False, 0
        return fields[0] in (b"S", b"Z"), (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _watch_scratch(self) -> None:
        if is_overfull(self.scratch, self.limits):
            raise self._stopped(TOO_LARGE, f"It wrote more than {self.limits.scratch_mb} MB of files, or too many.")

    def _stopped(self, kind: str, message: str) -> WorkerLost:
        self.close()
        return WorkerLost(kind, message, self.at)

    def _ended(self) -> WorkerLost:
        self.close()
        code = self.exit_code or 0
        how = "ended Python" if code >= 0 or code == -signal.SIGKILL else f"crashed Python ({signal.strsignal(-code)})"
        return WorkerLost(CRASH, f"It {how} and returned nothing.", self.at)
