"""The reference against scikit-learn and the lesson's figures, and the recorded fits against the handout's loop."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from judging import ROOT, grade_once, lost, shipped_suite
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

SOLUTIONS = ROOT / "solutions/logistic_regression"
reference = SimpleNamespace(**runpy.run_path(str(SOLUTIONS / "reference.py")))


def standardised(features):
    return np.column_stack([np.ones(len(features)), (features - features.mean(axis=0)) / features.std(axis=0)])


def fitted(X, y, **options):
    model = LogisticRegression(tol=1e-12, max_iter=20_000, random_state=0, **options).fit(X[:, 1:], y)
    return model, np.append(model.intercept_, model.coef_)


@pytest.fixture(params=range(4))
def data(request):
    rng = np.random.default_rng(request.param)
    X = standardised(rng.normal(size=(40, 3)))
    return X, (rng.random(40) < expit(X @ [0.7, 2, -1, 0])).astype(int)


@pytest.mark.parametrize("lam", [0.5, 6])
def test_the_ridge_fit_and_its_predictions_agree_with_scikit_learn(data, lam):
    X, y = data
    model, theta = fitted(X, y, C=1 / lam, solver="newton-cholesky")
    assert_allclose(reference.logistic_fit(X, y, lam), theta, atol=1e-7)
    assert_allclose(reference.logistic_gradient(X, y, theta, lam), 0, atol=1e-8)
    p, y_hat = reference.predict_proba(X, theta), reference.classify(X, theta, 0.5)
    assert_allclose(p, model.predict_proba(X[:, 1:])[:, 1])
    assert reference.log_loss(y, p) == pytest.approx(metrics.log_loss(y, p))
    assert np.array_equal(y_hat, model.predict(X[:, 1:]))
    assert np.array_equal(reference.confusion_matrix(y, y_hat, 3), metrics.confusion_matrix(y, y_hat, labels=range(3)))


@pytest.mark.parametrize("lam", [0.5, 6])
def test_the_lasso_fit_costs_what_scikit_learns_does(data, lam):
    X, y = data
    _, theta = fitted(X, y, C=2 / lam, l1_ratio=1, solver="saga")
    ours = reference.logistic_lasso_cost(X, y, reference.logistic_lasso_fit(X, y, lam), lam)
    assert ours == pytest.approx(reference.logistic_lasso_cost(X, y, theta, lam), rel=1e-8)


def test_the_sigmoid_agrees_with_scipy():
    z = np.array([-1000, -30, -2, 0, 0.5, 30, 1000])
    assert_allclose(reference.sigmoid(z), expit(z), rtol=1e-12)


def test_the_worked_figures():
    one_student = np.array([[1, 2]]), np.array([1]), np.array([-1, 1.5]), 2
    assert reference.logistic_cost(*one_student) == pytest.approx(2.377, abs=5e-4)
    assert reference.logistic_lasso_cost(*one_student) == pytest.approx(1.627, abs=5e-4)
    assert_allclose(reference.logistic_gradient(*one_student), [-0.119, 2.762], atol=5e-4)
    losses = [reference.log_loss(np.ones(1), np.array([p])) for p in (0.9, 0.5, 0.01)]
    assert_allclose(losses, [0.105, 0.693, 4.605], atol=5e-4)
    exams = np.loadtxt(ROOT / "assignments/logistic_regression/exams.csv", delimiter=",", skiprows=1)
    assert (len(exams), exams[:, -1].sum()) == (60, 38)
    assert_allclose(
        reference.logistic_fit(standardised(exams[:, :2]), exams[:, -1], 1), [0.79, 1.478, 0.385], atol=5e-4
    )


def test_two_fifths_of_the_handouts_steps_earn_full_marks():
    descent = (SOLUTIONS / "right/descent.py").read_text()
    assert "STEPS = 5000" in descent
    shortened = descent.replace("STEPS = 5000", "STEPS = 2000")
    assert not lost(grade_once(shipped_suite("logistic_regression"), shortened, 'choice_convexity = "c"'))
