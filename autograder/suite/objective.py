"""Judges a fit by its objective, so that any method which reaches the minimum is right."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..wire.values import Numbers

Objective = Callable[..., float]
_RELATIVE_GAP, _ABSOLUTE_GAP = 1e-6, 1e-8
_STEP = 1e-3


def allowed_gap(minimum: float) -> float:
    return _RELATIVE_GAP * abs(minimum) + _ABSOLUTE_GAP


def curvature(objective: Objective, best: Numbers, args: tuple[Any, ...], *, exact_zeros: bool) -> Numbers:
    """The matrix C for which an answer `best + d` is close enough when d @ C @ d <= 1.

    Near a minimum the objective is a bowl, so these numbers judge as its formula would, without giving it away.
    """
    free = np.flatnonzero(best) if exact_zeros else np.arange(len(best))
    steps = np.diag(np.minimum(_STEP, np.abs(best) / 3) if exact_zeros else np.full(len(best), _STEP))
    second = np.zeros_like(steps)
    for i in free:
        for j in free[free >= i]:
            corners = [a * b * objective(best + a * steps[i] + b * steps[j], *args) for a in (1, -1) for b in (1, -1)]
            second[i, j] = second[j, i] = sum(corners) / (4 * steps[i, i] * steps[j, j])
    return np.asarray(second / (2 * allowed_gap(objective(best, *args))))
