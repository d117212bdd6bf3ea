"""The reference, against independent implementations and the lesson's worked figures."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from sklearn.linear_model import SGDRegressor
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

ROOT = Path(__file__).parents[2]
reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/optimization/reference.py")))
HOUSES = np.loadtxt(ROOT / "assignments/optimization/housing.csv", delimiter=",", skiprows=1)


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.mark.parametrize(
    ("name", "oracle"),
    [("standard_scale", StandardScaler), ("minmax_scale", MinMaxScaler), ("robust_scale", RobustScaler)],
)
def test_scalers_agree_with_scikit_learn_even_on_zero_divisors(rng, name, oracle):
    train, new = rng.normal(3, 2, (10, 4)), rng.normal(size=(6, 4))
    train[:, 0], train[1:, 1] = 7, 2
    assert_allclose(getattr(reference, name)(train, new), oracle().fit(train).transform(new))


@pytest.mark.parametrize(
    ("name", "area", "scaled"),
    [
        ("standard_scale", 3000, 1.575),
        ("minmax_scale", 2104, 0.434),
        ("minmax_scale", 4000, 1.631),
        ("robust_scale", 3000, 1.12),
    ],
)
def test_worked_scalings(name, area, scaled):
    assert getattr(reference, name)(HOUSES[:, :1], np.array([[area]])).item() == pytest.approx(scaled, abs=5e-4)


def test_numerical_gradient_agrees_with_an_exact_one(rng):
    theta = rng.normal(size=4)
    assert_allclose(reference.numerical_gradient(optimize.rosen, theta, 1e-5), optimize.rosen_der(theta), atol=1e-5)


def test_worked_central_difference():
    assert_allclose(reference.numerical_gradient(lambda t: t @ t + t[0] * t[1], np.array([1, 1]), 0.1), [3, 3])


def test_batches_of_one_agree_with_scikit_learn(rng):
    X, y, theta, order = rng.normal(size=(12, 3)), rng.normal(size=12), rng.normal(size=3), rng.permutation(12)
    oracle = SGDRegressor(
        penalty=None, fit_intercept=False, learning_rate="constant", eta0=0.05, max_iter=1, tol=None, shuffle=False
    )
    oracle.fit(X[order], y[order], coef_init=theta.copy())
    assert_allclose(reference.minibatch_epoch(X, y, theta, 0.05, 1, order), oracle.coef_)


def test_worked_epoch_ends_on_a_short_batch():
    after_two = 31.6 + 0.1 * ((540 + 330) / 2 - 31.6)
    theta = reference.minibatch_epoch(np.ones((5, 1)), HOUSES[:, 2], np.zeros(1), 0.1, 2, np.array([3, 0, 4, 1, 2]))
    assert_allclose(theta, [after_two + 0.1 * (369 - after_two)])


def test_worked_momentum_step():
    assert_allclose(reference.momentum_step(np.array([1]), np.array([2]), np.array([3]), 0.1, 0.5), [[0.6], [4]])


def test_worked_descent():
    theta, steps = reference.minimize(lambda t: t, np.array([8]), 0.5, 1.5, 100)
    assert (theta.item(), steps) == (1, 3)


@pytest.mark.parametrize(("start", "well"), [(-0.1, (-2, 0)), (0.35, (0.2, 2))])
def test_descent_ends_where_scipy_does(start, well):
    theta, _ = reference.minimize(lambda t: 4 * t**3 - 4 * t + 0.5, np.array([start]), 0.02, 1e-8, 1000)
    assert_allclose(theta, optimize.fminbound(lambda t: t**4 - 2 * t**2 + 0.5 * t, *well), atol=1e-4)


@pytest.mark.parametrize(
    ("history", "verdict"),
    [
        ([9, 30, 400], "diverged"),
        ([9, np.inf, np.nan], "diverged"),
        ([9, 2.004, 2.001], "converged"),
        ([9, 8, 7], "slow"),
    ],
)
def test_worked_verdicts(history, verdict):
    assert reference.describe_run(history, 0.01) == verdict
