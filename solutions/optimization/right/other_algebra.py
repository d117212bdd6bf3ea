"""Other NumPy routes, with work done in place on copies, extra parameters and printing."""

import numpy as np


def divide(centred, spread, tiny=1e-12):
    return np.divide(centred, spread, out=centred.astype(float), where=spread > tiny)


def standard_scale(train, new):
    mean = train.sum(axis=0) / len(train)
    return divide(new - mean, np.sqrt((train**2).mean(axis=0) - mean**2))


def minmax_scale(train, new):
    ordered = np.sort(train, axis=0)
    return divide(new - ordered[0], ordered[-1] - ordered[0])


def robust_scale(train, new):
    spread = np.quantile(train, 0.75, axis=0) - np.quantile(train, 0.25, axis=0)
    spread[np.isclose(spread, 0)] = 1
    return new / spread - np.median(train, axis=0) / spread


def numerical_gradient(f, theta, eps=1e-5):
    point, slopes = theta.astype(float), np.zeros(theta.shape)
    for j in range(point.size):
        point[j] += eps
        slopes[j] = f(point)
        point[j] -= 2 * eps
        slopes[j] -= f(point)
        point[j] += eps
    return 0.5 * slopes / eps


def minibatch_epoch(X, y, theta, alpha, batch_size, order):
    weights, cuts = theta.astype(float), np.arange(batch_size, len(y), batch_size)
    for block, targets in zip(np.split(X[order], cuts), np.split(y[order], cuts), strict=True):
        weights -= alpha * np.mean((block.dot(weights) - targets)[:, None] * block, axis=0)
    return weights


def momentum_step(theta, velocity, grad, alpha, beta=0.9):
    return theta - alpha * beta * velocity - alpha * grad, np.add(grad, np.multiply(beta, velocity))


def minimize(grad, theta, alpha, tol, max_iters):
    point, steps = np.array(theta, dtype=float), 0
    while True:
        slope = grad(point)
        print(steps, slope[0])
        if slope @ slope <= tol**2 or steps == max_iters:
            return point, np.int64(steps)
        point -= alpha * slope
        steps += 1


def describe_run(history, tol):
    costs = np.array(history, dtype=float)
    conditions = [not -np.inf < costs[-1] <= costs[0], np.abs(np.diff(costs))[-1] <= tol]
    return np.select(conditions, ["diverged", "converged"], "slow")[()]
