"""Counts failed sign-ins by address."""

import threading
import time
from collections import Counter

FAILURES_PER_MINUTE = 10


class Throttle:
    def __init__(self) -> None:
        self._lock, self._since = threading.Lock(), time.monotonic()
        self._failures: Counter[str] = Counter()

    def one_too_many(self, address: str) -> bool:
        """Counts a failure."""
        with self._lock:
            if time.monotonic() - self._since > 60:
                self._failures.clear()
            if not self._failures:
                self._since = time.monotonic()
            self._failures[address] += 1
            return self._failures[address] > FAILURES_PER_MINUTE
