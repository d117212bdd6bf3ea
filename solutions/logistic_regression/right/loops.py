"""Plain Python loops that return lists, and fits that stop once no θⱼ changes by more than 1e-6."""

import math

import numpy as np


def sigmoid(z):
    if np.ndim(z):
        return [sigmoid(entry) for entry in z]
    return 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))


def predict_proba(X, theta):
    return [sigmoid(sum(a * b for a, b in zip(row, theta, strict=True))) for row in X]


def log_loss(y, p):
    likelihoods = [chance if label else 1 - chance for label, chance in zip(y, p, strict=True)]
    return -sum(math.log(max(likelihood, 1e-15)) for likelihood in likelihoods) / len(y)


def logistic_cost(X, y, theta, lam):
    return log_loss(y, predict_proba(X, theta)) + sum(lam * weight**2 for weight in theta[1:]) / 2 / len(y)


def logistic_gradient(X, y, theta, lam):
    misses = [chance - label for chance, label in zip(predict_proba(X, theta), y, strict=True)]
    sums = [sum(miss * value for miss, value in zip(misses, column, strict=True)) for column in X.T]
    return [(total + (lam * theta[j] if j else 0)) / len(y) for j, total in enumerate(sums)]


def descend(X, y, l1, l2):
    rate = 1 / (np.sum(X**2) / 4 + l1 + l2)
    covered = np.arange(X.shape[1]) > 0
    theta = np.zeros(X.shape[1])
    while True:
        moved = theta - rate * (X.T @ (1 / (1 + np.exp(-X @ theta)) - y) + l2 * covered * theta)
        moved = np.sign(moved) * np.maximum(abs(moved) - rate * l1 / 2 * covered, 0)
        if abs(moved - theta).max() <= 1e-6:
            return list(moved)
        theta = moved


def logistic_fit(X, y, lam):
    return descend(X, y, 0, lam)


def logistic_lasso_cost(X, y, theta, lam):
    return log_loss(y, predict_proba(X, theta)) + sum(lam * abs(weight) for weight in theta[1:]) / 2 / len(y)


def logistic_lasso_fit(X, y, lam):
    return descend(X, y, lam, 0)


def classify(X, theta, threshold):
    return [chance >= threshold for chance in predict_proba(X, theta)]


def confusion_matrix(y, y_hat, n_classes):
    pairs = list(zip(y, y_hat, strict=True))
    return [[pairs.count((truth, guess)) for guess in range(n_classes)] for truth in range(n_classes)]
