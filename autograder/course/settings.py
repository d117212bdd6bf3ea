"""The shape of grading.yaml."""

from typing import Annotated

from msgspec import Meta, Struct, field

from ..model.limits import Limits
from ..model.result import Reveal

Points = Annotated[float, Meta(gt=0, le=1e6)]
Percent = Annotated[float, Meta(ge=0, le=100)]


class LatePolicy(Struct, frozen=True):
    grace_minutes: Annotated[float, Meta(ge=0)] = 0
    percent_per_day: Percent = 0
    max_percent: Percent = 100


class PortalLimits(Struct, frozen=True):
    attempts: Annotated[int, Meta(gt=0)] = 100


class ExerciseSettings(Struct, frozen=True):
    points: Points
    cpu_seconds: Annotated[float, Meta(gt=0, le=86400)] | None = None


class AssignmentSettings(Struct, frozen=True):
    exercises: Annotated[dict[str, Points | ExerciseSettings], Meta(min_length=1)]
    title: str = ""
    due: str | None = None
    late: LatePolicy | None = None
    feedback: Reveal | None = None


class Settings(Struct, frozen=True):
    seed: str
    assignments: dict[str, AssignmentSettings]
    title: str = ""
    packages: list[str] = field(default_factory=lambda: ["numpy"])
    ready_made_solvers: list[str] = []
    feedback: Reveal = "full"
    timezone: str | None = None
    late: LatePolicy = LatePolicy()
    limits: Limits = Limits()
    portal: PortalLimits = PortalLimits()
