"""Plain Python loops and the standard library, returning lists."""

import math
import statistics

import numpy as np


def scale(train, new, describe):
    described = [describe(sorted(column)) for column in train.T.tolist()]
    return [[(v - centre) / (spread or 1) for v, (centre, spread) in zip(row, described, strict=True)] for row in new]


def percentile(ordered, share):
    place = share * (len(ordered) - 1)
    below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
    return below + (place % 1) * (above - below)


def standard_scale(train, new):
    return scale(train, new, lambda column: (statistics.fmean(column), statistics.pstdev(column)))


def minmax_scale(train, new):
    return scale(train, new, lambda column: (column[0], column[-1] - column[0]))


def robust_scale(train, new):
    return scale(train, new, lambda c: (statistics.median(c), percentile(c, 0.75) - percentile(c, 0.25)))


def numerical_gradient(f, theta, eps):
    slopes = []
    for j in range(len(theta)):
        ahead, behind = theta.tolist(), theta.tolist()
        ahead[j] += eps
        behind[j] -= eps
        slopes.append((f(ahead) - f(behind)) / 2 / eps)
    return slopes


def minibatch_epoch(X, y, theta, alpha, batch_size, order):
    theta, waiting = list(theta), list(order)
    while waiting:
        batch, waiting = waiting[:batch_size], waiting[batch_size:]
        errors = {i: sum(v * weight for v, weight in zip(X[i], theta, strict=True)) - y[i] for i in batch}
        for j in range(len(theta)):
            theta[j] -= alpha * sum(errors[i] * X[i][j] for i in batch) / len(batch)
    return theta


def momentum_step(theta, velocity, grad, alpha, beta):
    faster = [beta * speed + slope for speed, slope in zip(velocity, grad, strict=True)]
    return [[weight - alpha * speed for weight, speed in zip(theta, faster, strict=True)], faster]


def minimize(grad, theta, alpha, tol, max_iters):
    theta, steps = list(theta), 0
    while steps < max_iters and math.hypot(*grad(np.array(theta))) > tol:
        theta = [weight - alpha * slope for weight, slope in zip(theta, grad(np.array(theta)), strict=True)]
        steps += 1
    return theta, steps


def describe_run(history, tol):
    *_, before, last = history
    if math.isnan(last) or math.isinf(last) or history[0] < last:
        return "diverged"
    if before - tol <= last <= before + tol:
        return "converged"
    return "slow"
