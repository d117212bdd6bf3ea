"""Eli, a made-up student."""

import numpy as np

choice_task = "c"
choice_slope = None
choice_outlier = None


def add_intercept(features):
    return np.hstack([np.ones((features.shape[0], 1)), features])


def predict(X, theta):
    return X.dot(theta)


def cost(X, y, theta):
    return np.mean((predict(X, theta) - y) ** 2) / 2


def gradient(X, y, theta):
    return (predict(X, theta) - y) @ X / len(X)


def update(theta, grad, alpha):
    # TODO
    raise NotImplementedError


def gradient_descent(X, y, theta, alpha, n_iters):
    # TODO
    raise NotImplementedError


def least_squares(X, y):
    # TODO
    raise NotImplementedError


def rmse(y, y_hat):
    # TODO
    raise NotImplementedError


def mae(y, y_hat):
    # TODO
    raise NotImplementedError


def r_squared(y, y_hat):
    # TODO
    raise NotImplementedError
