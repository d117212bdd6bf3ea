"""NumPy's own polynomial tools, SciPy's sigmoid, booleans for labels and one array for two results."""

import numpy as np
from scipy.special import expit


def polynomial_basis(x, degree=2):
    return np.vander(1.0 * x, degree + 1, increasing=True)


def gaussian_basis(x, centers, s):
    basis = np.ones((x.size, centers.size + 1))
    for j, center in enumerate(centers, 1):
        basis[:, j] = np.e ** (-np.square(x - center) / 2 / s / s)
    return basis


def sigmoidal_basis(x, centers, s):
    return np.insert(expit(np.subtract.outer(x, centers) / s), 0, 1, axis=1)


def interaction_basis(features):
    return np.c_[np.ones(features.shape[0]), features, features.prod(axis=1)]


def one_hot(values, categories):
    return (np.array(values).reshape(-1, 1) == np.array(categories))[:, 1:]


def fit_exponential(x, y):
    slope, intercept = np.polyfit(x, np.log2(y), 1)
    return np.array([2**intercept, slope * np.log(2)])


def residuals(X, y, theta):
    return -((X * theta).sum(axis=1) - y)


def validation_curve(x_train, y_train, x_val, y_val, degrees):
    errors = np.zeros((2, len(degrees)))
    for place, degree in enumerate(degrees):
        fitted = np.poly1d(np.polyfit(x_train, y_train, degree))
        errors[:, place] = np.square(fitted(x_train) - y_train).mean(), np.square(fitted(x_val) - y_val).mean()
    return errors


def best_degree(x_train, y_train, x_val, y_val, degrees):
    fits = [np.linalg.pinv(polynomial_basis(x_train, degree)) @ y_train for degree in degrees]
    misses = [np.linalg.norm(np.polyval(theta[::-1], x_val) - y_val) for theta in fits]
    return np.array(degrees)[np.argsort(misses)[:1]]
