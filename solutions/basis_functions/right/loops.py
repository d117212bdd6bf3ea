"""Plain Python loops, returning lists, and the normal equations with an inverse."""

import math
import statistics

import numpy as np


def polynomial_basis(x, degree):
    return [[math.pow(value, power) for power in range(degree + 1)] for value in x]


def gaussian_basis(x, centers, s):
    return [[1] + [math.exp(-0.5 * ((value - center) / s) ** 2) for center in centers] for value in x]


def sigmoid(z):
    return 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))


def sigmoidal_basis(x, centers, s):
    return [[1] + [sigmoid((value - center) / s) for center in centers] for value in x]


def interaction_basis(features):
    return [[1, a, b, a * b] for a, b in features]


def one_hot(values, categories):
    table = [[0] * len(categories) for _ in values]
    for row, value in zip(table, values, strict=True):
        row[categories.index(value)] = 1
    return [row[1:] for row in table]


def fit_exponential(x, y):
    slope, intercept = statistics.linear_regression(x.tolist(), [math.log(value) for value in y])
    return [math.exp(intercept), slope]


def residuals(X, y, theta):
    return [y[i] - sum(X[i][j] * theta[j] for j in range(len(theta))) for i in range(len(y))]


def mse(x, y, theta):
    return sum(left**2 for left in residuals(polynomial_basis(x, len(theta) - 1), y, theta)) / len(y)


def validation_curve(x_train, y_train, x_val, y_val, degrees):
    designs = [np.array(polynomial_basis(x_train, degree)) for degree in degrees]
    fits = [np.linalg.inv(X.T @ X) @ X.T @ y_train for X in designs]
    return [mse(x_train, y_train, theta) for theta in fits], [mse(x_val, y_val, theta) for theta in fits]


def best_degree(x_train, y_train, x_val, y_val, degrees):
    return min(degrees, key=lambda degree: validation_curve(x_train, y_train, x_val, y_val, [degree])[1][0])
