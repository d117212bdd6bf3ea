"""The handout's own recipes: 5,000 plain steps for every fit."""

import numpy as np

STEPS = 5000


def ridge_cost(X, y, theta, lam):
    m = len(y)
    return np.mean((y - X.dot(theta)) ** 2) / 2 + lam / (2 * m) * theta[1:].dot(theta[1:])


def ridge_gradient(X, y, theta, lam):
    shrink = lam * theta
    shrink[0] = 0
    return ((X.dot(theta) - y).dot(X) + shrink) / len(y)


def ridge_fit(X, y, lam):
    alpha = len(y) / (np.sum(X**2) + lam)
    theta = np.zeros(X.shape[1])
    for _ in range(STEPS):
        theta -= alpha * ridge_gradient(X, y, theta, lam)
    return theta


def lasso_cost(X, y, theta, lam):
    return ridge_cost(X, y, theta, 0) + lam * np.linalg.norm(theta[1:], 1) / (2 * len(y))


def soft_threshold(z, t):
    return z - np.minimum(np.maximum(z, -t), t)


def proximal_descent(X, y, alpha, l1, l2):
    theta = np.zeros(X.shape[1])
    for _ in range(STEPS):
        theta -= alpha * ridge_gradient(X, y, theta, l2)
        theta[1:] = soft_threshold(theta[1:], alpha * l1 / (2 * len(y)))
    return theta


def lasso_fit(X, y, lam):
    return proximal_descent(X, y, len(y) / np.sum(X**2), lam, 0)


def elastic_net_cost(X, y, theta, lam, l1_ratio):
    return ridge_cost(X, y, theta, lam * (1 - l1_ratio)) + lam * l1_ratio * abs(theta[1:]).sum() / (2 * len(y))


def elastic_net_fit(X, y, lam, l1_ratio):
    return proximal_descent(X, y, len(y) / (np.sum(X**2) + lam), lam * l1_ratio, lam * (1 - l1_ratio))


def choose_lambda(X, y, lams, k):
    scores = np.zeros(len(lams))
    for fold in np.array_split(range(len(y)), k):
        training = np.setdiff1d(range(len(y)), fold)
        for place, lam in enumerate(lams):
            scores[place] += ridge_cost(X[fold], y[fold], ridge_fit(X[training], y[training], lam), 0)
    return lams[scores.argmin()]


def bayesian_fit(X, y, noise_var, prior_var):
    lam = noise_var / prior_var
    return ridge_fit(X, y, lam), noise_var * np.linalg.pinv(X.T @ X + np.diag([0] + [lam] * (X.shape[1] - 1)))
