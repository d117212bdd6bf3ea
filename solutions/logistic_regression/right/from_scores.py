"""Costs straight from the scores with no clipping, Newton's method, and 200 sweeps of coordinate descent."""

import numpy as np
from scipy.special import expit, logit


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


def predict_proba(X, theta):
    return expit(X @ theta)


def log_loss(y, p):
    return -np.mean(np.log(np.where(y == 1, p, 1 - p) + 1e-15), keepdims=True)


def logistic_cost(X, y, theta, lam=0):
    z = X @ theta
    return np.mean(np.logaddexp(0, z) - y * z) + lam * np.linalg.norm(theta[1:]) ** 2 / (2 * len(y))


def logistic_gradient(X, y, theta, lam=0):
    signs = 2 * y - 1
    return (lam * np.r_[0, theta[1:]] - X.T @ (signs * expit(-signs * (X @ theta)))) / len(y)


def logistic_fit(X, y, lam):
    theta = np.zeros(X.shape[1])
    for _ in range(10):
        p = expit(X @ theta)
        hessian = X.T @ np.diag(p * (1 - p)) @ X + np.diag([0] + [lam] * (len(theta) - 1))
        theta -= np.linalg.solve(hessian / len(y), logistic_gradient(X, y, theta, lam))
    return theta


def logistic_lasso_cost(X, y, theta, lam):
    return logistic_cost(X, y, theta) + lam * abs(theta[1:]).sum() / (2 * len(y))


def logistic_lasso_fit(X, y, lam):
    theta, m = np.zeros(X.shape[1]), len(y)
    for _ in range(200):
        for j, column in enumerate(X.T):
            moved = theta[j] - 4 * column @ (expit(X @ theta) - y) / m
            theta[j] = np.sign(moved) * max(abs(moved) - 2 * lam / m, 0) if j else moved
    return theta


def classify(X, theta, threshold=0.5):
    return X @ theta >= logit(threshold)


def confusion_matrix(y, y_hat, n_classes):
    return np.bincount(y * n_classes + y_hat, minlength=n_classes**2).reshape(n_classes, n_classes)
