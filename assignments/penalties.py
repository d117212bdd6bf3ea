"""What the assignments on penalised fits share: their inputs, and the rules that keep a fit's cases fair."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from strategies import with_ones

from autograder import arrays, columns, numbers, one_of, rows

# Each step of descent removes at least α·(least curvature) of the distance to the minimum. At this rate 5,000 steps
# leave e⁻³⁰ of it, where about e⁻¹⁰ would do, and a stop at a change of 1e-6 is close enough too.
LEAST_RATE = 0.006
# The least eigenvalue of XᵀX/m. Coordinate descent then needs under 200 sweeps.
LEAST_SPREAD = 0.12
SOME_ZEROS = "Sets some coefficients to exactly 0, and keeps the others"


def strengths(integers=False):
    """λ > 0. Beside integer arrays it is sometimes a fraction, which integer arithmetic would lose."""
    return one_of([1, 3, 0.5, 1.5, 2.5]) if integers else numbers(0.5, 10)


def standardise(features):
    return (features - features.mean(axis=0)) / features.std(axis=0)


def is_well_spread(X):
    return np.linalg.eigvalsh(X.T @ X / len(X))[0] >= LEAST_SPREAD


@st.composite
def designs(draw, integers=False, least_rows=2, most_rows=None, least_columns=1, most_columns=None):
    """`X` with standardised features of full rank. Integer ones are half +1 and half −1."""
    n = draw(columns(least_columns, most_columns))
    m = draw(rows(max(n + 1, least_rows), most_rows))
    features = draw(arrays((m + m % 2 if integers else m, n)))
    if integers:
        ranks = features.argsort(axis=0, kind="stable").argsort(axis=0)
        X = with_ones(np.where(ranks < len(ranks) / 2, -1, 1))
    else:
        assume(np.ptp(features, axis=0).all())
        X = with_ones(standardise(features))
    assume(is_well_spread(X))
    return X


def descent_is_quick(hessian, step):
    """Whether the handout's loop, with this step size, solves a problem of this curvature with room to spare."""
    return step * np.linalg.eigvalsh(hessian)[0] >= LEAST_RATE


def has_clear_zeros(theta, slopes, threshold):
    """Whether each θⱼ is well away from 0, or held at 0 firmly. `slopes` is the gradient of the cost's smooth part."""
    held = (theta == 0) & (np.abs(slopes) < 0.9 * threshold - 1e-3)
    held[0] = False
    return bool(np.all(held | (np.abs(theta) >= 0.02)))


def lam_max(X, y):
    """The λ above which a lasso penalty zeroes all of θ₁…θₙ."""
    return 2 * np.abs(X[:, 1:].T @ (y - y.mean())).max()


def tidy(number):
    """To two significant figures, so that a student can type it."""
    return float(f"{number:.2g}")


def assert_zeros_start_at(fit, X, y, below, above):
    assert not fit(X, y, above)[1:].any(), "This λ is above 2·max|xⱼᵀ(y − ȳ)|, so θ₁…θₙ must all be exactly 0."
    assert fit(X, y, below)[1:].any(), "This λ is below 2·max|xⱼᵀ(y − ȳ)|, so at least one feature must stay."


def objective(cost):
    """A cost function, with θ moved to the front as `minimises` wants it."""
    return lambda theta, X, y, *penalty: cost(X, y, theta, *penalty)
