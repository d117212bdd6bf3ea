"""One grading process. It meets either public cases or graded ones, never both."""

import signal
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from ..batch.grader import GradeOne
from ..batch.jobs import Job, do_job
from ..batch.native import native_grader
from ..course.course import Course
from ..model.errors import AutograderError
from .courses import sources_stamp

READY, BEGUN = "ready", "begun"
_GRADERS_KEPT = 3


@dataclass(frozen=True)
class Setup:
    out: Path
    public: bool
    confined: bool


@dataclass(frozen=True)
class Unable:
    """The assignment's grader would not start, which is no fault of the submission's."""

    reason: str


@dataclass(frozen=True)
class _Started:
    stamp: object
    fingerprint: str
    grade_one: GradeOne
    stack: ExitStack


def work(setup: Setup, pipe: Connection) -> None:
    """Says READY, and answers each job with BEGUN and then its outcome. Ends when the portal's end of the pipe does."""
    signal.signal(signal.SIGINT, lambda *_: None)
    graders: dict[str, _Started] = {}
    with suppress(EOFError, ConnectionError):
        pipe.send(READY)
        while True:
            course, job = pipe.recv()
            try:
                grader = _grader(setup, graders, course, job)
            except (AutograderError, OSError) as error:
                pipe.send(Unable(str(error)))
                continue
            pipe.send(BEGUN)
            pipe.send(do_job(grader.grade_one, replace(job, fingerprint=grader.fingerprint)))


def _grader(setup: Setup, graders: dict[str, _Started], course: Course, job: Job) -> _Started:
    name = job.standing.rules.name
    stamp, started = sources_stamp(course, name), graders.pop(name, None)
    if started is None or started.stamp != stamp:
        if started:
            started.stack.close()
        grader = native_grader(course, name, public=setup.public, confined=setup.confined, private=[setup.out])
        stack = ExitStack()
        started = _Started(stamp, grader.fingerprint, stack.enter_context(grader.start()), stack)
    graders[name] = started
    if len(graders) > _GRADERS_KEPT:
        graders.pop(next(iter(graders))).stack.close()
    return started
