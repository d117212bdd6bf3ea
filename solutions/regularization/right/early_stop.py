"""The handout's descent, stopped as soon as it allows: when no θⱼ changes by more than 1e-6."""

import numpy as np


def elastic_net_fit(X, y, lam, l1_ratio):
    rate = 1 / (np.sum(X**2) + lam)
    covered = np.arange(X.shape[1]) > 0
    theta = np.zeros(X.shape[1])
    while True:
        moved = theta - rate * (X.T @ (X @ theta - y) + lam * (1 - l1_ratio) * covered * theta)
        moved = np.sign(moved) * np.maximum(abs(moved) - rate * lam * l1_ratio / 2 * covered, 0)
        if abs(moved - theta).max() <= 1e-6:
            return moved
        theta = moved


def ridge_fit(X, y, lam):
    return elastic_net_fit(X, y, lam, 0)


def lasso_fit(X, y, lam):
    return elastic_net_fit(X, y, lam, 1)


def bayesian_fit(X, y, noise_var, prior_var):
    made_up_rows = np.sqrt(noise_var / prior_var) * np.eye(X.shape[1])[1:]
    inverse = np.linalg.pinv(np.vstack([X, made_up_rows]))
    return ridge_fit(X, y, noise_var / prior_var), noise_var * inverse @ inverse.T
