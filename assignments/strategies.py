"""Strategies that several assignments share."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from autograder import arrays, columns, rows

INTEGERS = "Works on integer arrays"


def with_ones(features):
    return np.column_stack([np.ones(len(features), dtype=features.dtype), features])


@st.composite
def problems(draw, integers=False):
    """Any `(X, y, theta)`."""
    m, n = draw(rows()), draw(columns())
    X = with_ones(draw(arrays((m, n), integers=integers)))
    return X, draw(arrays(m, integers=integers)), draw(arrays(n + 1, integers=integers))


@st.composite
def solvable(draw, integers=False, condition=40):
    """`(X, y)` with one minimiser, on which every sound float64 method agrees."""
    n = draw(columns())
    m = draw(rows(n + 1))
    X = with_ones(draw(arrays((m, n), integers=integers)))
    assume(np.linalg.cond(X) < condition)
    return X, draw(arrays(m, integers=integers))
