import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from judging import ROOT
from sklearn import linear_model, metrics

reference = SimpleNamespace(**runpy.run_path(ROOT / "solutions/linear_regression/reference.py"))
HOUSES = np.loadtxt(ROOT / "assignments/linear_regression/housing.csv", delimiter=",", skiprows=1)


def test_the_worked_housing_figures():
    area, both, prices = reference.add_intercept(HOUSES[:, :1]), reference.add_intercept(HOUSES[:, :2]), HOUSES[:, 2]
    assert reference.cost(area, prices, np.zeros(2)) == 75048.5
    assert reference.least_squares(area, prices) == pytest.approx([26.7899, 0.165119], rel=1e-5)
    assert reference.least_squares(both, prices) == pytest.approx([-70.4346, 0.0638434, 103.436], rel=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_reference_agrees_with_scikit_learn(seed):
    chance = np.random.default_rng(seed)
    features, y = chance.normal(size=(30, 3)), chance.normal(size=30)
    model = linear_model.LinearRegression().fit(features, y)
    X, best, y_hat = reference.add_intercept(features), [model.intercept_, *model.coef_], model.predict(features)
    theta, history = reference.gradient_descent(X, y, np.zeros(4), 0.5, 300)
    assert reference.least_squares(X, y) == pytest.approx(best)
    assert theta == pytest.approx(best)
    assert history[-1] == pytest.approx(metrics.mean_squared_error(y, y_hat) / 2)
    assert reference.predict(X, theta) == pytest.approx(y_hat)
    assert reference.rmse(y, y_hat) == pytest.approx(metrics.root_mean_squared_error(y, y_hat))
    assert reference.mae(y, y_hat) == pytest.approx(metrics.mean_absolute_error(y, y_hat))
    assert reference.r_squared(y, y_hat) == pytest.approx(metrics.r2_score(y, y_hat))
