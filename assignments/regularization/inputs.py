"""The strategies that draw this assignment's cases."""

from itertools import permutations

import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st
from penalties import (
    descent_is_quick,
    designs,
    has_clear_zeros,
    is_well_spread,
    lam_max,
    strengths,
    tidy,
)
from strategies import problems

from autograder import arrays, numbers, one_of, rows

LAMS = [0.0, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0]
ratios = one_of([0.1, 0.25, 0.4, 0.5, 0.75, 0.9])


def is_solvable(X, l2, lam):
    """Whether descent at the handout's α = m / (S + λ) is quick, with a squared penalty of strength `l2`."""
    curvature = X.T @ X + l2 * np.diag(reference.penalised(X))
    return is_well_spread(X) and descent_is_quick(curvature, 1 / (np.sum(X**2) + lam))


def is_fair(X, y, lam, ratio):
    """Whether an elastic-net problem is solvable and has clear zeros. A `ratio` of 1 is the lasso."""
    theta, l2 = reference.elastic_net_fit(X, y, lam, ratio), lam * (1 - ratio)
    slopes = reference.ridge_gradient(X, y, theta, l2)
    return is_solvable(X, l2, lam) and has_clear_zeros(theta, slopes, lam * ratio / (2 * len(y)))


def plain_cost(X, y, theta):
    return reference.ridge_cost(X, y, theta, 0)


@st.composite
def costs(draw, integers=False):
    return *draw(problems(integers)), draw(strengths(integers))


@st.composite
def mixed_costs(draw, integers=False):
    return *draw(costs(integers)), draw(ratios)


@st.composite
def shrinkings(draw, integers=False, single=False):
    z = draw(arrays(draw(rows(2)), integers=integers))
    return z[0].item() if single else z, draw(one_of([0.5, 1.5, 2]) if integers else numbers(0, 3))


@st.composite
def datasets(draw, integers=False, centred=True, **sizes):
    X = draw(designs(integers, **sizes))
    n = X.shape[1] - 1
    if not centred:
        X[:, 1:] = np.round(X[:, 1:] * draw(arrays(n, 0.8, 1.3)) + draw(arrays(n, -1, 1)), 1)
        assume(np.abs(X[:, 1:].mean(axis=0)).max() >= 0.3)
    y = np.round(X @ draw(arrays(n + 1, -2, 2))).astype(X.dtype) + draw(arrays(len(X), -3, 3, integers=integers))
    assume(abs(y.mean()) >= 0.2 and lam_max(X, y) >= 0.5 * len(y))
    return X, np.round(y, 2)


@st.composite
def ridges(draw, lams=None, integers=False, centred=True):
    X, y = draw(datasets(integers, centred))
    lam = draw(strengths(integers) if lams is None else lams)
    assume(is_solvable(X, lam, lam))
    return X, y, lam


@st.composite
def nets(draw, ratios=ratios, integers=False, shares=(0.05, 0.15, 0.3, 0.5, 0.75), sparse=False):
    """With `sparse`, some of θ₁…θₙ are 0 at the minimum and some are not."""
    X, y = draw(datasets(integers, least_columns=2 if sparse else 1))
    lam, ratio = tidy(draw(one_of(shares)) * lam_max(X, y)), draw(ratios)
    assume(is_fair(X, y, lam, ratio))
    assume(not sparse or not reference.elastic_net_fit(X, y, lam, ratio).all())
    return X, y, lam, ratio


def lassos(**options):
    return nets(st.just(1.0), **options).map(lambda net: net[:3])


@st.composite
def one_real_feature(draw):
    X = draw(designs(least_rows=6, least_columns=2))
    real = draw(one_of(range(1, X.shape[1])))
    y = np.round(2 + draw(one_of([-3, 3])) * X[:, real] + draw(arrays(len(X), -0.5, 0.5)), 1)
    lam = 2.0 * len(y)
    assume(is_fair(X, y, lam, 1) and list(np.flatnonzero(reference.lasso_fit(X, y, lam))) == [0, real])
    return X, y, lam, real


def folds_of(y, k):
    return np.array_split(np.arange(len(y)), k)


def fit_without(fold, X, y, lam):
    return reference.ridge_fit(np.delete(X, fold, axis=0), np.delete(y, fold), lam)


def fold_errors(X, y, lam, folds):
    return [np.mean((X[fold] @ fit_without(fold, X, y, lam) - y[fold]) ** 2) for fold in folds]


def clearly_less(error, other):
    """By far more than a ridge fit that is only nearly exact could make up."""
    return 1.02 * error + 0.01 < other


@st.composite
def splits(draw, ks=(2, 2, 3, 3, 4), most_rows=None, most_columns=2):
    """`(X, y, k)` whose training rows are a fair input to `ridge_fit`, whichever fold is left out.

    A student may run 5,000 steps for each fold and λ, so both are kept few.
    """
    k = draw(one_of(ks))
    X, y = draw(datasets(least_rows=4, most_rows=most_rows, most_columns=most_columns))
    X = np.round(X, 1)
    for fold in folds_of(y, k):
        training = np.delete(X, fold, axis=0)
        assume(all(is_solvable(training, lam, lam) for lam in (LAMS[0], LAMS[-1])))
    return X, y, k


@st.composite
def searches(draw, integers=False):
    X, y, k = draw(splits())
    if integers:
        X, y = np.round(X).astype(int), np.round(y).astype(int)
        assume(all(is_solvable(np.delete(X, f, axis=0), lam, lam) for f in folds_of(y, k) for lam in (0, LAMS[-1])))
    lams = [LAMS[place] for place in np.argsort(draw(arrays(len(LAMS))), kind="stable")[: 3 if k < 4 else 2]]
    best, second, *_ = sorted(np.mean(fold_errors(X, y, lam, folds_of(y, k))) for lam in lams)
    assume(clearly_less(best, second))
    return X, y, lams, k


def pooled_score(X, y, lam, k):
    folds = folds_of(y, k)
    return np.average(fold_errors(X, y, lam, folds), weights=[len(fold) for fold in folds])


def score_with_penalty(X, y, lam, k):
    folds = folds_of(y, k)
    return sum(reference.ridge_cost(X[f], y[f], fit_without(f, X, y, lam), lam) for f in folds)


def score_without_leftovers(X, y, lam, k):
    return np.mean(fold_errors(X, y, lam, np.arange(len(y) // k * k).reshape(k, -1)))


def score_with_leftovers_last(X, y, lam, k):
    return np.mean(fold_errors(X, y, lam, np.split(np.arange(len(y)), len(y) // k * np.arange(1, k))))


@st.composite
def disputes(draw, wrong_score, sound_score=None):
    """Two λ that `wrong_score` puts in the wrong order, which chance alone seldom gives.

    `sound_score` is a similar slip that must get them right, so that the two can be told apart.
    """
    X, y, k = draw(splits(ks=(3, 4), most_rows=7, most_columns=1))
    assume(len(y) % k)
    # A wrong fold can leave too few rows to fit at λ = 0.
    lams = LAMS[1:]
    right = {lam: np.mean(fold_errors(X, y, lam, folds_of(y, k))) for lam in lams}
    wrong = {lam: wrong_score(X, y, lam, k) for lam in lams}
    sound = {lam: sound_score(X, y, lam, k) for lam in lams} if sound_score else right
    pairs = [
        (a, b)
        for a, b in permutations(lams, 2)
        if clearly_less(right[a], right[b]) and wrong[a] > 1.001 * wrong[b] and 1.001 * sound[a] < sound[b]
    ]
    assume(pairs)
    return X, y, sorted(draw(one_of(pairs)), reverse=draw(one_of([True, False]))), k


@st.composite
def posteriors(draw, integers=False):
    X, y = draw(datasets(integers, centred=integers or draw(one_of([True, False]))))
    noise_var, prior_var = draw(one_of([0.5, 2.0, 3.0, 4.0])), draw(one_of([0.25, 0.5, 2.0, 5.0]))
    assume(noise_var != prior_var and is_solvable(X, noise_var / prior_var, noise_var / prior_var))
    return X, y, noise_var, prior_var
