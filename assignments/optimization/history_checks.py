"""Checks of `describe_run`."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from autograder import (
    arrays,
    check,
    matches_reference,
    one_of,
    rows,
)


@st.composite
def histories(draw, integers=False, ending=None, flat=None):
    """`(history, tol)` with no ties. `ending` is the sign of last − first, and `flat` whether it has settled."""
    ending = draw(one_of([-1, -1, 1])) if ending is None else ending
    flat = draw(one_of([False, True])) if flat is None else flat
    middle = draw(arrays(draw(rows(most=12)) - 1, 1, 9, integers=integers))
    tol = draw(one_of([1.5, 2.5] if integers else [0.001, 0.05, 0.75, 1.5]))
    first = 10 + draw(arrays((), 0, 9, integers=integers))
    last = first + ending * draw(arrays((), 1, 6, integers=integers))
    gap = (1 if flat else 3) if integers else tol * draw(one_of([0, 0.4, 0.8] if flat else [1.2, 2]))
    before = [last + draw(one_of([-1, 1])) * gap] if len(middle) else []
    history = np.round([first, *(3 * middle[1:]), *before, last], 6)
    change = abs(history[-1] - history[-2])
    assume(abs(change - tol) > 0.1 * tol and (change < tol) == flat)
    return history.tolist(), tol


@st.composite
def back_at_the_start(draw):
    history, tol = draw(histories(integers=True))
    history[-1] = history[0]
    return [float(cost) for cost in history], tol


@st.composite
def changing_by_tol(draw):
    """Halves and quarters are exact, so the last change equals `tol` however it is worked out."""
    last, tol = float(draw(arrays((), 2, 9, integers=True))), draw(one_of([0.25, 0.5, 1.0]))
    return [last + 10, last + draw(one_of([-tol, tol])), last], tol


matches_reference("describe_run", histories())
matches_reference("describe_run", histories(integers=True), title="Works on a list of integers", edge=True)
matches_reference(
    "describe_run", changing_by_tol(), title="A last change of exactly tol has converged", edge=True, cases=6
)
matches_reference(
    "describe_run", back_at_the_start(), title="A last cost equal to the first has not diverged", edge=True, cases=6
)


@check("describe_run", run=histories(), edge=True, cases=4)
def overflowed(student, run):
    """A last cost that is not finite has diverged."""
    history, tol = run
    for ending in ([np.inf], [np.nan], [np.inf, np.nan], [-np.inf]):
        assert student.describe_run(history + ending, tol) == "diverged", f"The last cost is {ending[-1]}."


@check("describe_run", run=histories(ending=1, flat=True), cases=8)
def divergence_comes_first(student, run):
    """Settling above the start is diverging, and settling below it is converging."""
    history, tol = run
    assert student.describe_run(history, tol) == "diverged", "This run ends above its start, however flat it is there."
    assert student.describe_run([history[-1] + 5, *history], tol) == "converged", "This run settles below its start."


@check("describe_run", run=histories(ending=-1, flat=False), cases=8)
def only_the_ends_count(student, run):
    """A bump or a pause on the way does not decide the verdict."""
    history, tol = run
    bumpy = [history[0], history[0] + 5, history[0] + 5, *history]
    assert student.describe_run(bumpy, tol) == "slow", "This run ends below its start, and is still moving."
