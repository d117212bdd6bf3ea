"""The instructor's side of a cluster run: sends jobs a few at a time, and takes back what is done."""

import pickle
import queue
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm.core import CommClosedError

from ..model.errors import AutograderError
from .dask_plugins import Cleaner, WorkerGrader, grade_on_worker
from .grader import Grader
from .jobs import Done, Job, failed_job

# One job running, and two to cover the time on the network.
_JOBS_PER_THREAD = 3
_SECONDS_BETWEEN_COUNTS = 1
_CARRY_ON = "What was finished is kept, and the same command carries on from here."


def run_on_cluster(address: str, patience: float, grader: Grader, jobs: Iterator[Job]) -> Iterator[Done]:
    try:
        client = Client(address, timeout=patience, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise AutograderError(
            f"Cannot reach a Dask scheduler at {address}: {error.__cause__ or error}. "
            "Check the address, that the scheduler is running and, for tls://, the certificates."
        ) from None
    with client:
        run = _Run(client, address, patience)
        try:
            client.register_plugin(Cleaner(run.name, client.id))
            client.register_plugin(WorkerGrader(run.name, grader))
            yield from run.finished(jobs)
        except ImportError as error:
            raise AutograderError(
                f"The cluster cannot load the grader: {error}. Install this version of ml-autograder for the "
                "scheduler and for every worker."
            ) from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
                raise
            raise AutograderError(f"The scheduler at {address} was lost. {_CARRY_ON}") from error


class _Run:
    def __init__(self, client: Any, address: str, patience: float) -> None:
        self.client, self.address, self.patience = client, address, patience
        self.name = f"autograder-{client.id}"
        self.threads = 0
        self.counted_at = float("-inf")
        self.staffed_at = time.monotonic()

    def finished(self, jobs: Iterator[Job]) -> Iterator[Done]:
        pending: dict[Any, Job] = {}
        ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        while True:
            for job in islice(jobs, max(self._room() - len(pending), 0)):
                # As bytes, or Dask would search a job's fields for tasks of its own.
                future = self.client.submit(grade_on_worker, self.name, pickle.dumps(job), pure=False)
                pending[future] = job
                future.add_done_callback(ended.put)
            if not pending:
                return
            try:
                future = ended.get(timeout=_SECONDS_BETWEEN_COUNTS)
            except queue.Empty:
                continue
            job = pending.pop(future)
            try:
                # If a worker dies, the scheduler runs its jobs elsewhere, finished ones that we lack among them.
                done = future.result()
            except KilledWorker:
                done = failed_job(job, "Several of the cluster's workers died on it, perhaps for lack of memory.")
            future.release()
            yield done

    def _room(self) -> int:
        """How many jobs to have out at once. Workers come and go, so they are counted again and again."""
        now = time.monotonic()
        if now - self.counted_at >= _SECONDS_BETWEEN_COUNTS:
            self.threads, self.counted_at = sum(self.client.nthreads().values()), now
        if self.threads:
            self.staffed_at = now
        elif now - self.staffed_at > self.patience:
            raise AutograderError(
                f"The cluster has had no worker for {self.patience:g} s. "
                f"Start one with `dask worker {self.address}`. {_CARRY_ON}"
            )
        return _JOBS_PER_THREAD * max(self.threads, 1)
