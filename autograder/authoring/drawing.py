"""Runs Hypothesis to draw cases, and to shrink a failing one."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis.errors import Flaky, Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

from .strategies import Size, Stage, stage

_TRIES_PER_CASE = 20


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failure to shrink."""


class _Fails(Exception):
    pass


def draw(strategy: SearchStrategy[Any], size: Size, label: str, count: int, take: Callable[[Any], bool]) -> int:
    """Offers values to `take` until it has accepted `count`, or they run out. Returns how many it accepted."""
    taken = 0

    def offer(value: Any) -> None:
        nonlocal taken
        taken += take(value)
        if taken >= count:
            raise _Enough

    if count > 0:
        _run(offer, strategy, size, label, 50 + _TRIES_PER_CASE * count, [Phase.generate])
    return taken


def shrink(strategy: SearchStrategy[Any], label: str, most_calls: int, fails: Callable[[Any], bool]) -> Any | None:
    """The simplest small value found for which `fails` holds, within `most_calls` calls of it."""
    calls, simplest = 0, None

    def attempt(value: Any) -> None:
        nonlocal calls, simplest
        calls += 1
        if calls > most_calls:
            raise _Enough
        if fails(value):
            simplest = value
            raise _Fails

    with suppress(_Fails, Flaky):
        _run(attempt, strategy, "shrinking", label, most_calls, [Phase.generate, Phase.shrink])
    return simplest


def _run(
    test: Callable[[Any], None], strategy: SearchStrategy[Any], size: Size, label: str, most: int, phases: list[Phase]
) -> None:
    salt = int.from_bytes(hashlib.sha256(f"{label}/{size}".encode()).digest()[:16])
    # Every setting is given, since Hypothesis has other defaults where CI is set.
    fixed = settings(
        max_examples=most,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    token = stage.set(Stage(size, salt))
    try:
        with suppress(_Enough, Unsatisfiable), _only_the_seed_decides():
            seed(salt)(fixed(given(strategy)(test)))()
    finally:
        stage.reset(token)


@contextmanager
def _only_the_seed_decides() -> Iterator[None]:
    """Hypothesis mixes constants from whichever modules are imported into its draws, and caches them on disk."""
    usual = providers._get_local_constants
    providers._get_local_constants = Constants
    try:
        yield
    finally:
        providers._get_local_constants = usual
