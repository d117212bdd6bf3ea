"""The reference against scikit-learn and the lesson's figures, and the recorded fits against the handout's loop."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from judging import ROOT, by_name, grade_once, shipped_suite
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.model_selection import GridSearchCV, KFold

SOURCE = ROOT / "solutions/regularization/reference.py"
reference = SimpleNamespace(**runpy.run_path(str(SOURCE)))
TINY = np.array([[1.0, -1], [1, 1]]), np.array([1.0, 5])
TIGHT = {"tol": 1e-13, "max_iter": 100_000}


def standardised(features):
    return np.column_stack([np.ones(len(features)), (features - features.mean(axis=0)) / features.std(axis=0)])


def fitted(model, X, y):
    model.fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


@pytest.fixture(params=range(4))
def data(request):
    rng = np.random.default_rng(request.param)
    X = standardised(rng.normal(size=(17, 4)) + 0.5 * rng.normal(size=(17, 1)))
    return X, X @ [2, 1.5, -1, 0, 0] + rng.normal(size=17)


@pytest.mark.parametrize("lam", [0.5, 12, 200])
def test_fits_agree_with_scikit_learn(data, lam):
    X, y = data
    m, r = len(y), 0.3
    shifted = X + [0, 1, -1, 0.5, 0]
    assert_allclose(reference.ridge_fit(shifted, y, lam), fitted(Ridge(alpha=lam), shifted, y), atol=1e-9)
    lasso = fitted(Lasso(alpha=lam / (2 * m), **TIGHT), X, y)
    assert_allclose(reference.lasso_fit(X, y, lam), lasso, atol=1e-8)
    assert np.array_equal(reference.lasso_fit(X, y, lam) == 0, lasso == 0)
    net = ElasticNet(alpha=lam * (2 - r) / (2 * m), l1_ratio=r / (2 - r), **TIGHT)
    assert_allclose(reference.elastic_net_fit(X, y, lam, r), fitted(net, X, y), atol=1e-8)


def test_choose_lambda_agrees_with_a_grid_search(data):
    X, y = data
    lams = [8, 0.1, 2, 0.5, 1, 4]
    search = GridSearchCV(Ridge(), {"alpha": lams}, scoring="neg_mean_squared_error", cv=KFold(3)).fit(X[:, 1:], y)
    assert reference.choose_lambda(X, y, lams, 3) == search.best_params_["alpha"]


def test_the_posterior_is_a_gaussian_conditioned_on_the_data(data):
    X, y = data
    prior = np.diag([1e6, 0.5, 0.5, 0.5, 0.5])
    gain = np.linalg.solve(X @ prior @ X.T + 2 * np.eye(len(y)), X @ prior).T
    mean, cov = reference.bayesian_fit(X, y, 2, 0.5)
    assert_allclose(mean, gain @ y, atol=1e-5)
    assert_allclose(cov, prior - gain @ X @ prior, atol=1e-5)


def test_the_tiny_example():
    exact = np.array([3.0, 2])
    assert reference.ridge_cost(*TINY, exact, 2) == 2
    assert reference.ridge_cost(*TINY, np.array([3.0, 1]), 2) == reference.lasso_cost(*TINY, exact, 2) == 1
    assert reference.elastic_net_cost(*TINY, exact, 2, 0.5) == 1.5
    assert_allclose(reference.ridge_gradient(*TINY, exact, 2), [0, 2])
    assert_allclose(reference.ridge_fit(*TINY, 2), [3, 1])
    assert_allclose([reference.lasso_fit(*TINY, lam) for lam in (2, 8)], [[3, 1.5], [3, 0]])
    assert_allclose(reference.elastic_net_fit(*TINY, 2, 0.5), [3, 1.1667], atol=5e-5)
    assert_allclose(np.vstack(reference.bayesian_fit(*TINY, 2, 1)), [[3, 1], [1, 0], [0, 0.5]])


def test_the_flats():
    flats = np.loadtxt(ROOT / "assignments/regularization/flats.csv", delimiter=",", skiprows=1)
    X, y = standardised(flats[:, :-1]), flats[:, -1]
    assert list(np.flatnonzero(reference.lasso_fit(X, y, 15) == 0)) == [5, 6]
    assert reference.lasso_fit(X, y, 198)[1:].any()
    assert not reference.lasso_fit(X, y, 199)[1:].any()
    assert reference.choose_lambda(X, y, [0, 1, 3, 10, 30, 100], 5) == 3


def recorded_fits(exercise):
    """Every `(X, y, λ, l1_ratio)` that an answer to this exercise may have to solve."""
    for check in exercise.checks:
        for X, y, *rest in (call.args for call in check.recording.calls):
            if exercise.name == "choose_lambda":
                for fold in np.array_split(range(len(y)), rest[1]):
                    yield from ((np.delete(X, fold, axis=0), np.delete(y, fold), lam, 0) for lam in rest[0])
            elif exercise.name == "bayesian_fit":
                yield X, y, rest[0] / rest[1], 0
            else:
                yield X, y, rest[0], {"ridge_fit": 0, "lasso_fit": 1}.get(exercise.name, rest[-1])


def handout_loop(X, y, lam, r, steps):
    m, covered = len(y), np.arange(X.shape[1]) > 0
    alpha = m / (np.sum(X**2) + (lam if r < 1 else 0))
    theta, ridge, t = np.zeros(X.shape[1]), lam * (1 - r) * covered, alpha * lam * r / (2 * m) * covered
    for _ in range(steps):
        theta = theta - alpha / m * (X.T @ (X @ theta - y) + ridge * theta)
        theta = np.sign(theta) * np.maximum(np.abs(theta) - t, 0)
    return theta


@pytest.mark.parametrize("name", ["ridge_fit", "lasso_fit", "elastic_net_fit", "choose_lambda", "bayesian_fit"])
def test_two_fifths_of_the_handouts_steps_solve_every_graded_fit(name):
    suite = shipped_suite("regularization")
    fits = list(recorded_fits(next(exercise for exercise in suite.exercises if exercise.name == name)))
    # Every step may be a call to a wrong `ridge_gradient`, which follow-through must be able to answer.
    assert 25 <= len(fits) <= suite.limits.follow_through_calls / 5000
    for X, y, lam, r in fits:
        theta, best = handout_loop(X, y, lam, r, 2000), reference.elastic_net_fit(X, y, lam, r)
        least = reference.elastic_net_cost(X, y, best, lam, r)
        assert reference.elastic_net_cost(X, y, theta, lam, r) == pytest.approx(least, rel=1e-7, abs=1e-9)
        assert not r or np.array_equal(theta == 0, best == 0)


def test_a_lasso_by_plain_descent_is_told_about_exact_zeros():
    plain = """
        def lasso_fit(X, y, lam):
            theta = np.zeros(X.shape[1])
            for _ in range(1500):
                theta -= 0.01 * (X.T @ (X @ theta - y) + lam / 2 * np.r_[0, np.sign(theta[1:])]) / len(y)
            return theta
    """
    result = by_name(grade_once(shipped_suite("regularization"), SOURCE.read_text(), plain))["lasso_fit"]
    assert result.score < result.max_score / 2
    assert "exact zeros" in " ".join(result.hints)
