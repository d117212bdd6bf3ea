"""Plain Python loops that return lists, and coordinate descent for at most 200 sweeps."""

import numpy as np


def errors(X, y, theta):
    return [sum(a * b for a, b in zip(row, theta, strict=True)) - truth for row, truth in zip(X, y, strict=True)]


def cost(X, y, theta, l1, l2):
    total = sum(error**2 for error in errors(X, y, theta))
    for weight in theta[1:]:
        total += l1 * abs(weight) + l2 * weight**2
    return total / 2 / len(y)


def sweeps(X, y, l1, l2):
    theta, left = [0.0] * X.shape[1], y.astype(float)
    for _ in range(200):
        before = list(theta)
        for j, column in enumerate(X.T):
            left += column * theta[j]
            theta[j] = soft_threshold(column @ left, l1 / 2) / (column @ column + l2) if j else left.mean()
            left -= column * theta[j]
        if max(abs(a - b) for a, b in zip(theta, before, strict=True)) < 1e-6:
            break
    return theta


def ridge_cost(X, y, theta, lam):
    return cost(X, y, theta, 0, lam)


def ridge_gradient(X, y, theta, lam):
    misses = errors(X, y, theta)
    sums = [sum(miss * value for miss, value in zip(misses, column, strict=True)) for column in X.T]
    return [(total + (lam * theta[j] if j else 0)) / len(y) for j, total in enumerate(sums)]


def ridge_fit(X, y, lam):
    return sweeps(X, y, 0, lam)


def lasso_cost(X, y, theta, lam):
    return cost(X, y, theta, lam, 0)


def soft_threshold(z, t):
    if np.ndim(z):
        return [soft_threshold(entry, t) for entry in z]
    return z - t if z > t else z + t if z < -t else 0


def lasso_fit(X, y, lam):
    return sweeps(X, y, lam, 0)


def elastic_net_cost(X, y, theta, lam, l1_ratio):
    return cost(X, y, theta, lam * l1_ratio, lam - lam * l1_ratio)


def elastic_net_fit(X, y, lam, l1_ratio):
    return sweeps(X, y, lam * l1_ratio, lam - lam * l1_ratio)


def choose_lambda(X, y, lams, k):
    size, extra = divmod(len(y), k)
    starts = [fold * size + min(fold, extra) for fold in range(k + 1)]
    scores = dict.fromkeys(lams, 0)
    for lam in lams:
        for start, end in zip(starts, starts[1:], strict=False):
            rest = [i for i in range(len(y)) if not start <= i < end]
            scores[lam] += cost(X[start:end], y[start:end], ridge_fit(X[rest], y[rest], lam), 0, 0)
    return min(scores, key=scores.get)


def bayesian_fit(X, y, noise_var, prior_var):
    precision = sum(np.outer(row, row) for row in X) / noise_var
    for j in range(1, len(precision)):
        precision[j, j] += 1 / prior_var
    return [ridge_fit(X, y, noise_var / prior_var), np.linalg.solve(precision, np.eye(len(precision))).tolist()]
