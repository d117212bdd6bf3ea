"""Counts over a class: how the scores fall, what passes, and who shares a mistake."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.result import Status

_BINS = 10


class Attempt(NamedTuple):
    exercise: str
    score: float
    max_score: float
    status: Status
    overridden: bool
    causes: tuple[str, ...]
    behaviour: str | None
    """Set only for a failure that no hint explains, and empty where it cannot be compared with others."""
    checks: tuple[str, ...]
    passes: tuple[bool, ...]


class Row(NamedTuple):
    student: str
    name: str
    score: float | None
    max_score: float
    states: tuple[str, ...]
    flags: tuple[str, ...]
    attempts: tuple[Attempt, ...]

    @property
    def share(self) -> float | None:
        return self.score / self.max_score if self.score is not None and self.max_score else None

    @property
    def by_exercise(self) -> dict[str, Attempt]:
        return {attempt.exercise: attempt for attempt in self.attempts}


class Distribution(NamedTuple):
    """Scores as shares of each student's maximum, which differs while written answers are being marked."""

    bins: list[int]
    mean: float
    median: float
    full_marks: int


@dataclass
class PassRate:
    name: str
    statuses: Counter[str] = field(default_factory=Counter)
    tried: Counter[str] = field(default_factory=Counter)
    passed: Counter[str] = field(default_factory=Counter)
    """Like `tried`, counts by check title, over the students who attempted the exercise."""


class Group(NamedTuple):
    exercise: str
    label: str
    students: list[str]


def distribution(rows: list[Row]) -> Distribution | None:
    shares = sorted(round(share, 9) for row in rows if (share := row.share) is not None)
    if not shares:
        return None
    counts = Counter(min(max(int(share * _BINS), 0), _BINS - 1) for share in shares)
    middle = len(shares) // 2
    return Distribution(
        bins=[counts[index] for index in range(_BINS)],
        mean=sum(shares) / len(shares),
        median=(shares[middle] + shares[~middle]) / 2,
        full_marks=sum(share >= 1 for share in shares),
    )


def pass_rates(rows: list[Row]) -> list[PassRate]:
    outcomes = Counter((each.exercise, each.status, each.checks, each.passes) for row in rows for each in row.attempts)
    rates: dict[str, PassRate] = {}
    for (exercise, status, checks, passes), students in outcomes.items():
        rate = rates.setdefault(exercise, PassRate(exercise))
        rate.statuses[status] += students
        if status != "blank":
            for title, passed in zip(checks, passes, strict=True):
                rate.tried[title] += students
                rate.passed[title] += students * passed
    return list(rates.values())


def mistakes(rows: list[Row]) -> list[Group]:
    students = defaultdict(list)
    for row in rows:
        for attempt in row.attempts:
            for cause in attempt.causes:
                students[attempt.exercise, cause].append(row.student)
    return _largest_first([Group(exercise, cause, who) for (exercise, cause), who in students.items()])


def unexplained(rows: list[Row]) -> list[Group]:
    """Groups that answer alike come first. Those who match nobody follow, in one group for each exercise."""
    alike = defaultdict(list)
    for row in rows:
        for attempt in row.attempts:
            if attempt.behaviour is not None:
                alike[attempt.exercise, attempt.behaviour].append((row.student, attempt))
    shared, alone = [], defaultdict(list)
    for (exercise, behaviour), members in alike.items():
        students = [student for student, _ in members]
        if behaviour and len(students) > 1:
            shared.append(Group(exercise, _shared_failure(members[0][1]), students))
        else:
            alone[exercise].extend(students)
    others = [Group(exercise, "Not matched with anyone else", sorted(who)) for exercise, who in alone.items()]
    return _largest_first(shared) + _largest_first(others)


def _shared_failure(attempt: Attempt) -> str:
    failed = [title for title, passed in zip(attempt.checks, attempt.passes, strict=True) if not passed]
    more = f" and {len(failed) - 1} more" if len(failed) > 1 else ""
    return f"The same answers, failing “{failed[0].rstrip('.')}”{more}" if failed else "The same answers"


def _largest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: -len(group.students))
