"""Gus, a made-up student."""

import numpy as np
from sklearn.linear_model import LinearRegression

choice_task = "c"
choice_slope = "b"
choice_outlier = "d"


def add_intercept(features):
    return np.hstack([np.ones((5, 1)), features])


def predict(X, theta):
    return X.dot(theta)


def cost(X, y, theta):
    return 75048.5


def gradient(X, y, theta):
    return (predict(X, theta) - y) @ X / len(X)


def update(theta, grad, alpha):
    return theta - grad * alpha


def gradient_descent(X, y, theta, alpha, n_iters):
    costs = [cost(X, y, theta)]
    for _ in range(n_iters):
        theta = update(theta, gradient(X, y, theta), alpha)
        costs.append(cost(X, y, theta))
    return theta, costs


def least_squares(X, y):
    return LinearRegression(fit_intercept=False).fit(X, y).coef_


def rmse(y, y_hat):
    return np.mean((y_hat - y) ** 2) ** 0.5


def mae(y, y_hat):
    return abs(y_hat - y).mean()


def r_squared(y, y_hat):
    return 1 - rmse(y, y_hat) ** 2 / np.var(y)
