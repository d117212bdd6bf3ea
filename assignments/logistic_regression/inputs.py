"""The strategies that draw this assignment's cases."""

import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st
from penalties import (
    descent_is_quick,
    designs,
    has_clear_zeros,
    lam_max,
    strengths,
    tidy,
)
from strategies import with_ones

from autograder import (
    arrays,
    columns,
    counts,
    numbers,
    one_of,
    rows,
)

# Beyond this score, 1 − σ has too few digits left for sound methods to agree on its logarithm.
LARGEST_SCORE = 15


def labels(m, integers=False):
    return arrays(m, 0, 1, integers=True).map(lambda y: y if integers else y.astype(float))


def is_fair(X, y, l1, l2):
    """Whether descent at the handout's step size is quick near the minimum, and any zeros there are clear."""
    covered, m = reference.penalised(X), len(y)
    theta = reference.newton(X, y, l1 * covered, l2 * covered)
    p = reference.predict_proba(X, theta)
    hessian = (X.T * (p * (1 - p)) @ X + l2 * np.diag(covered)) / m
    # The λ in the step is needed only with a squared penalty, but a student may well keep it for the lasso.
    quick = descent_is_quick(hessian, m / (np.sum(X**2) / 4 + l1 + l2)) and np.linalg.eigvalsh(hessian)[0] >= 0.02
    return quick and (not l1 or has_clear_zeros(theta, reference.logistic_gradient(X, y, theta, l2), l1 / (2 * m)))


@st.composite
def scores(draw, integers=False):
    return (draw(arrays(draw(rows(2)), -LARGEST_SCORE, LARGEST_SCORE, integers=integers)),)


@st.composite
def models(draw, integers=False, least=1):
    m, n = draw(rows(least)), draw(columns())
    X, theta = with_ones(draw(arrays((m, n), -3, 3, integers=integers))), draw(arrays(n + 1, -2, 2, integers=integers))
    assume(np.abs(X @ theta).max() <= LARGEST_SCORE - 1)
    return X, theta


@st.composite
def costs(draw, integers=False):
    X, theta = draw(models(integers))
    return X, draw(labels(len(X), integers)), theta, draw(strengths(integers))


def unpenalised():
    return costs().map(lambda problem: (*problem[:3], 0.0))


@st.composite
def saturated(draw):
    """Scores of about ±1000, each once on the right side and once on the wrong one."""
    X = with_ones(np.array([1.0, -1, 1, -1]) * draw(one_of([90.0, 95, 99])))
    return X, np.array([1.0, 0, 0, 1]), np.array([draw(numbers(-4, 4)), draw(one_of([10.0, -10]))]), draw(strengths())


@st.composite
def forecasts(draw, integers=False):
    m = draw(rows())
    return draw(labels(m, integers)), draw(arrays(m, 0.01, 0.99))


@st.composite
def certainties(draw):
    """Forecasts that end with a certain hit, and a certain miss for each class."""
    y, p = draw(forecasts())
    truth = draw(one_of([0.0, 1.0]))
    return np.append(y, [truth, truth, 1 - truth]), np.append(p, [1 - truth, truth, truth])


@st.composite
def datasets(draw, integers=False, least_columns=1):
    X = draw(designs(integers, least_rows=3, least_columns=least_columns))
    y = (X @ draw(arrays(X.shape[1], -2, 2)) + draw(arrays(len(X), -4, 4)) > 0).astype(X.dtype)
    # Unequal classes keep θ₀ away from 0, where a penalty on it would not show.
    assume(0.15 <= y.mean() <= 0.85 and abs(y.mean() - 0.5) >= 0.04 and lam_max(X, y) >= 0.2 * len(y))
    return X, y


@st.composite
def ridges(draw, integers=False):
    (X, y), lam = draw(datasets(integers)), draw(strengths(integers))
    assume(is_fair(X, y, 0, lam))
    return X, y, lam


@st.composite
def lassos(draw, integers=False, sparse=False):
    """With `sparse`, some of θ₁…θₙ are 0 at the minimum and some are not."""
    X, y = draw(datasets(integers, least_columns=2 if sparse else 1))
    lam = tidy(draw(one_of([0.15, 0.25, 0.4, 0.55, 0.75])) * lam_max(X, y))
    assume(is_fair(X, y, lam, 0))
    assume(not sparse or not reference.logistic_lasso_fit(X, y, lam).all())
    return X, y, lam


@st.composite
def decisions(draw, thresholds=(0.1, 0.25, 0.4, 0.6, 0.7, 0.9), integers=False):
    (X, theta), threshold = draw(models(integers)), draw(one_of(thresholds))
    assume(np.abs(reference.predict_proba(X, theta) - threshold).min() > 1e-4)
    return X, theta, threshold


@st.composite
def ties(draw):
    """Whole numbers, so that the first row's score is exactly 0 in any order of addition."""
    X, theta = (part.astype(float) for part in draw(models(integers=True, least=2)))
    theta[0] -= X[0] @ theta
    assume(np.any(X @ theta))
    return X, theta, 0.5


@st.composite
def labellings(draw):
    """Every class occurs among the true labels."""
    n_classes = draw(counts(2, 4))
    m = draw(rows(n_classes))
    y = np.append(np.arange(n_classes), draw(arrays(m - n_classes, 0, n_classes - 1, integers=True)))
    order = np.argsort(draw(arrays(m)), kind="stable")
    return y[order], draw(arrays(m, 0, n_classes - 1, integers=True)), n_classes


@st.composite
def labellings_with_a_gap(draw):
    n_classes, m = draw(counts(2, 4)), draw(rows())
    absent = draw(one_of([*range(n_classes), n_classes - 1, n_classes - 1]))
    y, y_hat = np.delete(np.arange(n_classes), absent)[draw(arrays((2, m), 0, n_classes - 2, integers=True))]
    return y, y_hat, n_classes
