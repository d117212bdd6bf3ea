"""How late an attempt is, and what that costs."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from .rules import Rules

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Lateness:
    days: int
    """Every started 24 hours since the deadline."""
    percent: float


def lateness(rules: Rules, submitted_at: datetime, deadline: datetime) -> Lateness | None:
    """None for work that is on time, or within the grace period."""
    overdue = rules.instant(submitted_at) - rules.instant(deadline)
    if overdue.total_seconds() <= rules.late.grace_minutes * 60:
        return None
    days = math.ceil(overdue / _DAY)
    return Lateness(days, min(days * rules.late.percent_per_day, rules.late.max_percent))
