"""Other NumPy routes, with extra parameters, printing and one-element arrays."""

import numpy as np


def add_intercept(features):
    return np.insert(features, 0, 1, axis=1)


def predict(X, weights):
    return np.einsum("ij,j->i", X, weights)


def cost(X, y, weights, verbose=False):
    column = (predict(X, weights) - y).reshape(-1, 1)
    return (column**2).mean(axis=0) / 2


def gradient(X, y, weights):
    return (X.T.dot(X).dot(weights) - X.T.dot(y)) / X.shape[0]


def update(weights, grad, rate=0.01):
    moved = np.array(weights, dtype=float)
    moved -= rate * grad
    return moved


def gradient_descent(X, y, weights, alpha, n_iters):
    history = []
    for step in range(n_iters + 1):
        if step:
            weights = update(weights, rate=alpha, grad=gradient(X, y, weights))
        history.append(cost(X, y, weights, verbose=True))
        print("step", step, weights)
    return weights, np.array(history)


def least_squares(X, y):
    return np.linalg.pinv(X) @ y


def rmse(y, y_hat):
    return np.linalg.norm(y_hat - y) / y.size**0.5


def mae(y, y_hat):
    return float(np.linalg.norm(y_hat - y, 1) / y.size)


def r_squared(y, y_hat):
    return 1 - rmse(y, y_hat) ** 2 / y.var()
