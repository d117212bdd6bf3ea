"""What turns an assignment's results into grades, apart from people's decisions."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from ..course.course import Course
from ..course.settings import LatePolicy
from ..model.result import Result, Reveal


@dataclass(frozen=True)
class Rules:
    """An assignment from outside a course needs only a name and a title."""

    name: str
    title: str
    max_score: float = 0
    """Stands in where a student has no result to say what the assignment is worth."""
    due: datetime | None = None
    late: LatePolicy = LatePolicy()
    zone: tzinfo = UTC
    feedback: Reveal = "full"

    @classmethod
    def of(cls, course: Course, name: str) -> "Rules":
        assignment = course.assignment(name)
        points = sum(exercise.points for exercise in assignment.exercises.values())
        return cls(name, assignment.title, points, assignment.due, assignment.late, course.zone, assignment.feedback)

    def total(self, result: Result, gained: float) -> float:
        """The automatic score, once overrides of exercises have added `gained` to their sum."""
        return result.score + gained

    def instant(self, moment: datetime) -> datetime:
        """In UTC, where subtraction gives elapsed time even across a change of the clocks."""
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).astimezone(UTC)

    def clock(self, moment: datetime) -> str:
        return self.instant(moment).astimezone(self.zone).strftime("%Y-%m-%d %H:%M %Z")
