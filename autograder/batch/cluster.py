"""Runs jobs on a Dask cluster. This module loads without Dask, so that it can say how to install it."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain

from ..model.errors import AutograderError
from .grader import Grader
from .jobs import Done, Job

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class ClusterPool:
    address: str
    patience_seconds: float = 30
    """How long to wait for the scheduler, or for a cluster with no worker to get one."""

    def __post_init__(self) -> None:
        if not find_spec("distributed"):
            raise AutograderError("--cluster needs Dask. Install it with: pip install 'ml-autograder[cluster]'")
        # Dask would choose plain TCP, and send solutions and students' work unencrypted.
        if "://" not in self.address and self.address.rpartition(":")[0] not in _THIS_MACHINE:
            raise AutograderError(
                f"The cluster's address `{self.address}` does not say how to connect. "
                "Write tls://HOST:PORT or, on a network that you trust, tcp://HOST:PORT."
            )

    def run(self, grader: Grader, jobs: Iterable[Job]) -> Generator[Done, None, None]:
        jobs = iter(jobs)
        if first := next(jobs, None):
            from .dask_client import run_on_cluster

            yield from run_on_cluster(self.address, self.patience_seconds, grader, chain([first], jobs))
