"""The work that is done for one attempt, wherever it runs: grade it, and render the student's reports."""

from dataclasses import dataclass

from ..gradebook.grades import Standing
from ..gradebook.results import PackedResult
from ..model.result import Result
from ..model.submission import Attempt
from .grader import GradeOne
from .rendering import Rendered, render


@dataclass(frozen=True)
class Job:
    attempt_id: int
    attempt: Attempt
    fingerprint: str
    standing: Standing
    wants_reports: bool


@dataclass(frozen=True)
class Done:
    attempt_id: int
    student: str
    packed: PackedResult
    rendered: Rendered | None = None


def do_job(grade_one: GradeOne, job: Job) -> Done:
    """Never raises, so that one submission cannot stop the others."""
    try:
        packed = PackedResult.of(grade_one(job.attempt), job.fingerprint)
        # Rendering what will be stored gives the same report now as later, and proves that it reads back.
        result = packed.unpack()
        rendered = render(result, packed.head.checksum, job.standing) if job.wants_reports else None
    except Exception as error:
        return failed_job(job, f"{type(error).__name__}: {error}")
    return Done(job.attempt_id, job.attempt.student, packed, rendered)


def failed_job(job: Job, problem: str) -> Done:
    rules, student = job.standing.rules, job.attempt.student
    result = Result(student, rules.name, rules.title, 0, rules.max_score, "grader_fault", problem)
    return Done(job.attempt_id, student, PackedResult.of(result, job.fingerprint))
