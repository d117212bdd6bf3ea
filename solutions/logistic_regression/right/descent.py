"""The handout's own recipes: the formulas as written, and 5,000 plain steps for each fit."""

import numpy as np

STEPS = 5000


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def predict_proba(X, theta):
    return sigmoid(X.dot(theta))


def log_loss(y, p):
    p = np.minimum(np.maximum(p, 1e-15), 1 - 1e-15)
    return (-y.dot(np.log(p)) - (1 - y).dot(np.log(1 - p))) / len(y)


def logistic_cost(X, y, theta, lam):
    return log_loss(y, predict_proba(X, theta)) + lam / (2 * len(y)) * theta[1:].dot(theta[1:])


def logistic_gradient(X, y, theta, lam):
    shrink = lam * theta
    shrink[0] = 0
    return ((predict_proba(X, theta) - y).dot(X) + shrink) / len(y)


def logistic_fit(X, y, lam):
    alpha = len(y) / (np.sum(X**2) / 4 + lam)
    theta = np.zeros(X.shape[1])
    for _ in range(STEPS):
        theta -= alpha * logistic_gradient(X, y, theta, lam)
    return theta


def logistic_lasso_cost(X, y, theta, lam):
    return logistic_cost(X, y, theta, 0) + lam * np.linalg.norm(theta[1:], 1) / (2 * len(y))


def logistic_lasso_fit(X, y, lam):
    alpha = 4 * len(y) / np.sum(X**2)
    theta = np.zeros(X.shape[1])
    for _ in range(STEPS):
        theta -= alpha * logistic_gradient(X, y, theta, 0)
        theta[1:] = np.sign(theta[1:]) * np.maximum(abs(theta[1:]) - alpha * lam / (2 * len(y)), 0)
    return theta


def classify(X, theta, threshold):
    return np.where(predict_proba(X, theta) < threshold, 0.0, 1.0)


def confusion_matrix(y, y_hat, n_classes):
    return np.eye(n_classes)[y].T @ np.eye(n_classes)[y_hat]
