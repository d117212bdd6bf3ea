"""The cluster's side of a run: each Dask worker gets the grader once, and forgets it when the run ends."""

import pickle
import threading
from contextlib import ExitStack
from typing import Any

from distributed import Reschedule, SchedulerPlugin, WorkerPlugin, get_worker

from ..model.errors import AutograderError
from ..recording.cache import framework_digest
from .grader import GradeOne, Grader
from .jobs import Done, do_job


class WorkerGrader(WorkerPlugin):
    """The scheduler hands a plugin to every worker, those that join later too."""

    def __init__(self, name: str, grader: Grader) -> None:
        self.name, self.digest = name, framework_digest()
        # Still packed, so that a worker of another version can say so before it stumbles.
        self.packed = pickle.dumps(grader)

    def setup(self, worker: Any) -> None:
        self.address = worker.address
        self.lock, self.stack, self.ended = threading.Lock(), ExitStack(), False
        self.by_thread: dict[int, GradeOne] = {}

    def teardown(self, worker: Any) -> None:
        with self.lock:
            self.ended = True
            self.stack.close()

    def started(self) -> GradeOne:
        with self.lock:
            if self.ended:
                raise Reschedule
            if threading.get_ident() not in self.by_thread:
                self.by_thread[threading.get_ident()] = self._start()
            return self.by_thread[threading.get_ident()]

    def _start(self) -> GradeOne:
        if framework_digest() != self.digest:
            raise AutograderError(
                f"The worker {self.address} has another version of Python, NumPy or ml-autograder than this machine, "
                "so its scores could differ. Install the same versions there, and restart it."
            )
        try:
            grader: Grader = pickle.loads(self.packed)
            return self.stack.enter_context(grader.start())
        except AutograderError as error:
            error.args = (f"On the worker {self.address}: {error}",)
            raise


def grade_on_worker(name: str, job: bytes) -> Done:
    plugin = get_worker().plugins[name]
    assert isinstance(plugin, WorkerGrader)
    done = do_job(plugin.started(), pickle.loads(job))
    # A worker that is shutting down has stopped the student's code halfway, which must not count against it.
    if plugin.ended:
        raise Reschedule
    return done


class Cleaner(SchedulerPlugin):
    """Takes the suite, solutions and all, off the cluster when the command leaves, even if it was killed."""

    def __init__(self, name: str, client: str) -> None:
        self.name, self.client = name, client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self.client:
            scheduler.remove_plugin(self.name)
            if self.name in scheduler.worker_plugins:
                scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)
