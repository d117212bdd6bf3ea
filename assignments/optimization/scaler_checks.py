"""Checks of the three scalers."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from strategies import INTEGERS

from autograder import (
    arrays,
    check,
    close,
    columns,
    exercise,
    matches_reference,
    one_of,
    plot,
    rows,
)

AREAS = np.array([[1416.0], [1600], [2104], [2400], [3000]])
SPREADS = {
    "standard_scale": lambda train: np.std(train, axis=0),
    "minmax_scale": lambda train: np.ptp(train, axis=0),
    "robust_scale": lambda train: np.ptp(np.percentile(train, [25, 75], axis=0), axis=0),
}


@st.composite
def tables(draw, scaler, integers=False, least=2, units=1.0):
    """`(train, new)`, with no divisor near 0."""
    n = draw(columns())
    train = draw(arrays((draw(rows(least)), n), integers=integers))
    assume(SPREADS[scaler](train).min() >= 0.2)
    new = draw(arrays((draw(rows()), n), integers=integers))
    return (train, new) if integers else (train * units, new * units)


@st.composite
def with_constant_column(draw):
    """Whole numbers, so that the divisor is exactly 0. `new` differs there, so that its replacement shows."""
    n = draw(columns()) + 1
    train, new = (draw(arrays((draw(rows()), n), integers=True)).astype(float) for _ in range(2))
    column = draw(one_of(range(n)))
    train[:, column] = train[0, column]
    assume(np.any(new[:, column] != train[0, column]))
    return train, new


@st.composite
def with_mostly_constant_column(draw):
    train, new = draw(with_constant_column())
    return np.vstack([train, train, train, train, train[:1] + 7]), new


def scaler(name, formula):
    """What the three scalers have in common."""
    exercise(name, formula=formula)
    # With the other checks, each scaler has over 100 cases. `np.percentile` is slow, so it has no more.
    matches_reference(name, tables(name), cases=66)
    matches_reference(name, tables(name, units=0.1), title="Stretches columns with a small spread", weight=1, cases=6)
    matches_reference(name, tables(name, integers=True), title=INTEGERS, edge=True, cases=8)
    matches_reference(
        name, with_constant_column(), title="Divides by 1 where the divisor would be 0", edge=True, cases=8
    )

    @check(name, pair=tables(name), cases=8)
    def from_train_alone(student, pair):
        """The statistics come from `train` alone."""
        train, new = pair
        assume(np.any(new[0] != train[0]))
        scale = getattr(student, name)
        alone, among_others = scale(train, new[:1]), scale(train, np.vstack([new[:1], train[:1], new[:1] + 9]))
        assert close(alone[0], among_others[0]), "A row was scaled differently when other rows came with it in `new`."
        assert not close(among_others[0], among_others[1]), "Two different rows were scaled to the same values."

    @plot(name, x_label="area (ft²)", y_label="scaled area")
    def scaled_areas(student):
        """New areas, scaled by the five houses."""
        areas = np.linspace(1000, 4000, 7)
        return areas, getattr(student, name)(AREAS, areas[:, None])


scaler("standard_scale", r"x' = \frac{x - \mu}{\sigma}")


@check("standard_scale", pair=tables("standard_scale"), cases=10)
def mean_0_deviation_1(student, pair):
    """Scaling `train` itself gives each column mean 0 and standard deviation 1."""
    scaled = student.standard_scale(pair[0], pair[0].copy())
    assert close(scaled.mean(axis=0), 0, atol=1e-6), "A scaled column's mean is not 0."
    assert close(scaled.std(axis=0), 1), "A scaled column's standard deviation is not 1."


scaler("minmax_scale", r"x' = \frac{x - \min}{\max - \min}")


@check("minmax_scale", pair=tables("minmax_scale"), cases=10)
def onto_the_unit_interval(student, pair):
    """Scaling `train` itself makes each column run from 0 to 1."""
    scaled = student.minmax_scale(pair[0], pair[0].copy())
    assert close(scaled.min(axis=0), 0, atol=1e-6), "A scaled column's smallest value is not 0."
    assert close(scaled.max(axis=0), 1), "A scaled column's largest value is not 1."


scaler("robust_scale", r"x' = \frac{x - \text{median}}{Q_3 - Q_1}")
matches_reference(
    "robust_scale",
    with_mostly_constant_column(),
    title="Divides by 1 where the quartiles are equal in a column that is not constant",
    edge=True,
    cases=6,
)


@check("robust_scale", pair=tables("robust_scale", least=8), cases=6)
def ignores_an_outlier(student, pair):
    """With 8 or more rows, raising the largest value changes nothing."""
    train, new = pair
    raised = train.copy()
    raised[train.argmax(axis=0), np.arange(train.shape[1])] += 1000
    same = close(student.robust_scale(raised, new), student.robust_scale(train, new))
    assert same, "Adding 1000 to the largest value in each column of `train` changed the result."
