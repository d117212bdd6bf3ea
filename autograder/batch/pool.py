"""Where jobs run. The batch knows only the Pool protocol, so that a cluster can take the local pool's place."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Protocol

from ..model.errors import AutograderError
from .cores import usable_cores
from .grader import Grader
from .jobs import Done, Job, do_job, failed_job

_TRIES = 2
_SECONDS_TO_STOP = 5


class Pool(Protocol):
    def run(self, grader: Grader, jobs: Iterable[Job]) -> Generator[Done, None, None]:
        """Yields `do_job` of every job, in any order.

        Jobs hold students' files, so take only a few ahead, and only in the calling thread. Closing the generator
        stops the work. An error from `grader.start()` is raised here.
        """


@dataclass(frozen=True)
class LocalPool:
    size: int | None = None
    """Default: one process per core."""

    def run(self, grader: Grader, jobs: Iterable[Job]) -> Generator[Done, None, None]:
        size, jobs = self.size or usable_cores(), iter(jobs)
        first = list(islice(jobs, min(size, 2)))
        if len(first) > 1:
            yield from _in_processes(grader, chain(first, jobs), size)
        elif first:
            with grader.start() as grade_one:
                for job in chain(first, jobs):
                    yield do_job(grade_one, job)


@dataclass
class _Member:
    process: BaseProcess
    job: Job
    tries: int = 1


def _in_processes(grader: Grader, jobs: Iterator[Job], size: int) -> Iterator[Done]:
    busy: dict[Connection, _Member] = {}
    started: list[tuple[BaseProcess, Connection]] = []

    # A process and its workers take turns, which is quickest on one core. With cores to spare, the system chooses.
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" and size == usable_cores() else []

    def start(job: Job, tries: int = 1) -> None:
        process, pipe = _start_process(grader, cores[len(started)] if len(started) < len(cores) else None)
        started.append((process, pipe))
        busy[pipe] = _Member(process, job, tries)
        _send(pipe, job)

    try:
        for job in islice(jobs, size):
            start(job)
        upcoming = next(jobs, None)
        while busy:
            for pipe in wait(list(busy)):
                assert isinstance(pipe, Connection)
                member, done = busy.pop(pipe), _receive(pipe)
                if done is None and member.tries < _TRIES:
                    start(member.job, member.tries + 1)
                    continue
                # The next job goes out before this one is stored, so that no core waits for the disk.
                if done:
                    _send(pipe, upcoming)
                    if upcoming:
                        busy[pipe] = _Member(member.process, upcoming)
                elif upcoming:
                    start(upcoming)
                yield done or failed_job(member.job, "The grading process died twice, perhaps for lack of memory.")
                upcoming = next(jobs, None)
    except BaseException:
        for process, _ in started:
            process.terminate()
        raise
    finally:
        for process, pipe in started:
            process.join(_SECONDS_TO_STOP)
            process.kill()
            process.join()
            pipe.close()


def _start_process(grader: Grader, core: int | None) -> tuple[BaseProcess, Connection]:
    ours, theirs = multiprocessing.Pipe()
    # A fork saves importing everything again, but is safe only on Linux and with no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
    process = context.Process(target=_serve, args=(grader, theirs, core))
    process.start()
    theirs.close()
    return process, ours


def _send(pipe: Connection, job: Job | None) -> None:
    # A dead process is noticed, and its job tried again, when the reply is read.
    with suppress(ConnectionError):
        pipe.send(job)


def _receive(pipe: Connection) -> Done | None:
    try:
        reply: Done | Exception = pipe.recv()
    except (EOFError, OSError):
        return None
    if isinstance(reply, Exception):
        raise reply
    return reply


def _serve(grader: Grader, pipe: Connection, core: int | None) -> None:
    if core is not None:
        os.sched_setaffinity(0, {core})
    # Ctrl-C is the batch's to handle. A handler, unlike SIG_IGN, is not passed on to the programs that we start.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        job = pipe.recv()
        try:
            with grader.start() as grade_one:
                while job:
                    pipe.send(do_job(grade_one, job))
                    job = pipe.recv()
        except (AutograderError, OSError) as error:
            pipe.send(error)


def _stop(*_: object) -> None:
    """Unwinds, so that the grader removes its worker and its scratch folder."""
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit(1)


def _follow_parent() -> None:
    """A batch that is killed outright cannot stop its processes, so each watches for that itself."""
    parent, main = multiprocessing.parent_process(), threading.main_thread()
    assert parent and main.ident
    parent.join()
    signal.pthread_kill(main.ident, signal.SIGTERM)
    threading.Event().wait(_SECONDS_TO_STOP)
    os._exit(1)
