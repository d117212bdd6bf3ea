"""Dara, a made-up student."""

import numpy as np
from helpers import mean_square

choice_task = "c"
choice_slope = "b"
choice_outlier = "d"


def add_intercept(features):
    return np.hstack([np.ones((features.shape[0], 1)), features])


def predict(X, theta):
    return X.dot(theta)


def cost(X, y, theta):
    return mean_square(predict(X, theta) - y) / 2


def gradient(X, y, theta):
    return (predict(X, theta) - y) @ X / len(X)


def update(theta, grad, alpha):
    theta -= alpha * grad
    return theta


def gradient_descent(X, y, theta, alpha, n_iters):
    costs = [cost(X, y, theta)]
    for _ in range(n_iters):
        theta = update(theta, gradient(X, y, theta), alpha)
        costs.append(cost(X, y, theta))
    return theta, costs


def least_squares(X, y):
    return np.linalg.lstsq(X, y)[0]


def rmse(y, y_hat):
    return np.sqrt(mean_square(y - y_hat))


def mae(y, y_hat):
    return abs(y_hat - y).mean()


def r_squared(y, y_hat):
    return 1 - rmse(y, y_hat) ** 2 / np.var(y)
