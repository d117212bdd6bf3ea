import numpy as np


def add_intercept(features):
    """Put a column of ones in front of the features.

    features: (m, n) array, a row per example. m or n may be 1.
    Returns X, an (m, n + 1) array whose column 0 is all ones.
    """
    ### BEGIN SOLUTION
    return np.column_stack([np.ones(len(features)), features])
    ### END SOLUTION


def predict(X, theta):
    """The model's prediction for every row: Xθ.

    X: (m, n + 1) array that already has its column of ones.
    theta: (n + 1,) array.
    Returns an (m,) array.
    """
    ### BEGIN SOLUTION
    return X @ theta
    ### END SOLUTION


def cost(X, y, theta):
    """J(θ): the sum of squared errors, divided by 2m.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array.
    Returns one number.
    """
    ### BEGIN SOLUTION
    errors = X @ theta - y
    return errors @ errors / (2 * len(y))
    ### END SOLUTION


def gradient(X, y, theta):
    """The gradient of J at θ: Xᵀ(Xθ − y) / m.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array.
    Returns an (n + 1,) array of floats, even when the inputs are integer arrays.
    """
    ### BEGIN SOLUTION
    return X.T @ (X @ theta - y) / len(y)
    ### END SOLUTION


def update(theta, grad, alpha):
    """One step downhill: θ − α·grad.

    theta, grad: (n + 1,) arrays, which may be integer arrays. alpha: the learning rate.
    Returns a new (n + 1,) array, and leaves `theta` as it was.
    """
    ### BEGIN SOLUTION
    return theta - alpha * grad
    ### END SOLUTION


def gradient_descent(X, y, theta, alpha, n_iters):
    """Take exactly `n_iters` steps of batch gradient descent, starting from `theta`.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array.
    Every θⱼ moves at once, using the gradient from before the step. Never stop early or change
    `alpha`, even if the cost rises. `theta` may be an integer array, and must be left as it was.

    Returns (theta, history): the final (n + 1,) array, and a list in which history[k] is the
    cost after k steps. So history has n_iters + 1 entries, and n_iters may be 0.
    """
    ### BEGIN SOLUTION
    history = [cost(X, y, theta)]
    for _ in range(n_iters):
        theta = update(theta, gradient(X, y, theta), alpha)
        history.append(cost(X, y, theta))
    return theta, history
    ### END SOLUTION


def least_squares(X, y):
    """The θ with the least cost, found exactly. Anything in `np.linalg` is allowed.

    X: (m, n + 1) array with independent columns, so m ≥ n + 1. y: (m,) array.
    Returns an (n + 1,) array.
    """
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X, X.T @ y)
    ### END SOLUTION


def rmse(y, y_hat):
    """The root of the mean of the squared errors.

    y: (m,) true values. y_hat: (m,) predictions.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return np.sqrt(np.mean((y - y_hat) ** 2))
    ### END SOLUTION


def mae(y, y_hat):
    """The mean of the absolute errors.

    y: (m,) true values. y_hat: (m,) predictions.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return np.mean(np.abs(y - y_hat))
    ### END SOLUTION


def r_squared(y, y_hat):
    """R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)², where ȳ is the mean of the true values.

    y: (m,) true values, never all the same. y_hat: (m,) predictions.
    Returns one number, which is negative when the predictions are worse than ȳ.
    """
    ### BEGIN SOLUTION
    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - np.mean(y)) ** 2)
    ### END SOLUTION


choice_task = "c"
choice_slope = "b"
choice_outlier = "d"
