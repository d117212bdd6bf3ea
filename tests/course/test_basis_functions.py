"""The reference, against independent implementations and the lesson's worked figures."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures

ROOT = Path(__file__).parents[2]
reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/basis_functions/reference.py")))
HOURS, LIFTED = np.loadtxt(ROOT / "assignments/basis_functions/lifting.csv", delimiter=",", skiprows=1, unpack=True)


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def test_polynomials_and_interactions_agree_with_scikit_learn(rng):
    features = rng.normal(size=(8, 2))
    assert_allclose(reference.polynomial_basis(features[:, 0], 5), PolynomialFeatures(5).fit_transform(features[:, :1]))
    assert_allclose(
        reference.interaction_basis(features), PolynomialFeatures(interaction_only=True).fit_transform(features)
    )


def test_integer_areas_do_not_overflow():
    assert reference.polynomial_basis(np.array([3000]), 6)[0, -1] == pytest.approx(3000**6)


def test_bumps_and_steps_agree_with_scikit_learn_and_scipy(rng):
    x, centers, s = rng.normal(size=8), rng.normal(size=3), rng.uniform(0.5, 2)
    assert_allclose(
        reference.gaussian_basis(x, centers, s)[:, 1:], rbf_kernel(x[:, None], centers[:, None], 0.5 / s**2)
    )
    assert_allclose(reference.sigmoidal_basis(x, centers, s)[:, 1:], stats.logistic.cdf(x[:, None], centers, s))


def test_worked_bumps_and_steps():
    arguments = np.array([3]), np.array([3, 7]), 2
    assert_allclose(reference.gaussian_basis(*arguments), [[1, 1, 0.135]], atol=5e-4)
    assert_allclose(reference.sigmoidal_basis(*arguments), [[1, 0.5, 0.119]], atol=5e-4)


def test_one_hot_agrees_with_scikit_learn(rng):
    categories = rng.permutation(["red", "green", "blue", "amber"]).tolist()
    values = rng.choice(categories, 4).tolist()
    oracle = OneHotEncoder(categories=[categories], drop="first", sparse_output=False)
    assert_allclose(reference.one_hot(values, categories), oracle.fit_transform([[value] for value in values]))


def test_exponential_fit_agrees_with_scipy(rng):
    x, y = rng.normal(size=9), rng.uniform(0.1, 9, 9)
    line = stats.linregress(x, np.log(y))
    assert_allclose(reference.fit_exponential(x, y), [np.exp(line.intercept), line.slope])


def test_worked_exponential():
    assert_allclose(reference.fit_exponential(np.arange(3), np.array([3, 6, 12])), [3, np.log(2)])


def test_worked_parabola_and_its_residual():
    X = reference.polynomial_basis(HOURS, 2)
    theta = LinearRegression(fit_intercept=False).fit(X, LIFTED).coef_
    assert_allclose(theta, [-6.125, 13.665, -0.8016], rtol=1e-4)
    assert reference.residuals(X, LIFTED, theta)[2] == pytest.approx(-7.7, abs=0.05)


def test_validation_curve_and_best_degree_agree_with_scikit_learn(rng):
    x, degrees = rng.uniform(-1, 1, 25), [3, 0, 6, 1]
    y = np.sin(2.5 * x) + rng.normal(0, 0.2, 25)
    scores = validation_curve(
        make_pipeline(PolynomialFeatures(), LinearRegression(fit_intercept=False)),
        x[:, None],
        y,
        param_name="polynomialfeatures__degree",
        param_range=degrees,
        cv=[(np.arange(15), np.arange(15, 25))],
        scoring="neg_mean_squared_error",
    )
    split = x[:15], y[:15], x[15:], y[15:], degrees
    assert_allclose(reference.validation_curve(*split), -np.squeeze(scores))
    assert reference.best_degree(*split) == degrees[scores[1].argmax()]
