"""Plain Python loops, returning lists."""

import math


def add_intercept(features):
    return [[1, *row] for row in features]


def predict(X, theta):
    return [sum(value * weight for value, weight in zip(row, theta, strict=True)) for row in X]


def cost(X, y, theta):
    total = 0
    for guess, truth in zip(predict(X, theta), y, strict=True):
        total += (guess - truth) ** 2
    return total / 2 / len(X)


def gradient(X, y, theta):
    guesses = predict(X, theta)
    return [sum((guesses[i] - y[i]) * X[i][j] for i in range(len(X))) / len(X) for j in range(len(theta))]


def update(theta, grad, alpha):
    return [weight - alpha * slope for weight, slope in zip(theta, grad, strict=True)]


def gradient_descent(X, y, theta, alpha, n_iters):
    thetas = [list(theta)]
    while len(thetas) <= n_iters:
        thetas.append(update(thetas[-1], gradient(X, y, thetas[-1]), alpha))
    return [thetas[-1], [cost(X, y, each) for each in thetas]]


def least_squares(X, y):
    table = [[float(sum(column * other)) for other in [*X.T, y]] for column in X.T]
    for i, pivot in enumerate(table):
        pivot[:] = [value / pivot[i] for value in pivot]
        for row in table:
            if row is not pivot:
                row[:] = [value - row[i] * above for value, above in zip(row, pivot, strict=True)]
    return [row[-1] for row in table]


def rmse(y, y_hat):
    return math.dist(y, y_hat) / math.sqrt(len(y))


def mae(y, y_hat):
    return sum(abs(a - b) for a, b in zip(y, y_hat, strict=True)) / len(y)


def r_squared(y, y_hat):
    middle = sum(y) / len(y)
    spread = sum((value - middle) ** 2 for value in y)
    return (spread - math.dist(y, y_hat) ** 2) / spread
