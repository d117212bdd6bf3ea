"""Farah, a made-up student."""

import sys

import numpy as np

choice_task = "c"
choice_slope = "b"
choice_outlier = "d"


def add_intercept(features):
    return np.hstack([np.ones((features.shape[0], 1)), features])


def predict(X, theta):
    return X.dot(theta)


def cost(X, y, theta):
    return np.mean((predict(X, theta) - y) ** 2) / 2


def gradient(X, y, theta):
    return X.T @ (predict(X, theta) - y) / m


def update(theta, grad, alpha):
    return theta - grad * alpha


def gradient_descent(X, y, theta, alpha, n_iters):
    costs = [cost(X, y, theta)]
    for _ in range(n_iters):
        theta = update(theta, gradient(X, y, theta), alpha)
        costs.append(cost(X, y, theta))
    return theta, costs


def least_squares(X, y):
    sys.exit("no idea")


def rmse(y, y_hat):
    return np.mean((y_hat - y) ** 2) ** 0.5


def mae(y, y_hat)
    return np.abs(y - y_hat).mean()


def r_squared(y, y_hat):
    return 1 - rmse(y, y_hat) ** 2 / np.var(y)
