"""A result together with people's decisions and the late policy: what a student is finally given."""

from dataclasses import dataclass, field
from datetime import datetime

from .result import Result


@dataclass
class Mark:
    """A person's score for a written question, or in place of an exercise's."""

    score: float
    comment: str = ""


@dataclass
class Grade:
    result: Result
    score: float | None
    """After marks, overrides and lateness. None when excused, or after a fault of the grader's."""
    max_score: float
    """Counts a written question only once it is marked, so that a pending one never reads as 0."""
    name: str = ""
    submitted_at: datetime | None = None
    marks: dict[str, Mark] = field(default_factory=dict)
    pending: list[str] = field(default_factory=list)
    """Written questions that nobody has marked yet."""
    excused: bool = False
    late_penalty: float = 0
    remarks: list[str] = field(default_factory=list)
    """Sentences for the student, on lateness, extensions and overrides."""
    flags: list[str] = field(default_factory=list)
    """What the instructor should look at. Never shown to the student."""

    @classmethod
    def of(cls, result: Result) -> "Grade":
        """The grade where no person or deadline has had a say."""
        score = None if result.status == "grader_fault" else result.score
        pending = [answer.name for answer in result.written]
        return cls(result, score, result.max_score, pending=pending, flags=[result.problem] if result.problem else [])
