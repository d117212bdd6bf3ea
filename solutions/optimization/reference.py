import numpy as np


def standard_scale(train, new):
    """Scale `new`: subtract each column's mean, and divide by its standard deviation.

    The mean and the standard deviation come from `train` alone. The standard deviation divides
    by m, not m − 1 (NumPy's default, ddof=0). Where it is 0, divide by 1 instead.
    Testing `== 0` is enough: the constant columns that are checked hold whole numbers.

    train: (m, n) array. new: (k, n) array. m, k or n may be 1, and both may be integer arrays.
    Returns a new (k, n) array of floats, and leaves both arguments as they were.
    """
    ### BEGIN SOLUTION
    spread = np.std(train, axis=0)
    return (new - np.mean(train, axis=0)) / np.where(spread == 0, 1, spread)
    ### END SOLUTION


def minmax_scale(train, new):
    """Scale `new`: subtract each column's minimum, and divide by its range (maximum − minimum).

    The minimum and the range come from `train` alone, so values of `new` may land outside [0, 1]:
    leave them there. Where the range is 0, divide by 1 instead.

    train: (m, n) array. new: (k, n) array. m, k or n may be 1, and both may be integer arrays.
    Returns a new (k, n) array of floats, and leaves both arguments as they were.
    """
    ### BEGIN SOLUTION
    low = np.min(train, axis=0)
    spread = np.max(train, axis=0) - low
    return (new - low) / np.where(spread == 0, 1, spread)
    ### END SOLUTION


def robust_scale(train, new):
    """Scale `new`: subtract each column's median, and divide by its interquartile range.

    That range is the 75th percentile minus the 25th, as `np.percentile` gives them by default. It and
    the median come from `train` alone. Where it is 0, divide by 1 instead. That can happen even in
    a column that is not constant.

    train: (m, n) array. new: (k, n) array. m, k or n may be 1, and both may be integer arrays.
    Returns a new (k, n) array of floats, and leaves both arguments as they were.
    """
    ### BEGIN SOLUTION
    lower, median, upper = np.percentile(train, [25, 50, 75], axis=0)
    return (new - median) / np.where(upper == lower, 1, upper - lower)
    ### END SOLUTION


def numerical_gradient(f, theta, eps):
    """Estimate the gradient of `f` at `theta` by central differences.

    Entry j is (f(θ + ε·eⱼ) − f(θ − ε·eⱼ)) / (2ε), where eⱼ is 1 in place j and 0 elsewhere.

    f: a function that takes one (d,) array and returns a number.
    theta: (d,) array, for any d ≥ 1. It may be an integer array, and must be left as it was: nudge a float copy.
    eps: the nudge ε > 0. Use it as given, even when it is large.
    Returns a (d,) array of floats.
    """
    ### BEGIN SOLUTION
    nudges = eps * np.eye(len(theta))
    return np.array([f(theta + nudge) - f(theta - nudge) for nudge in nudges]) / (2 * eps)
    ### END SOLUTION


def minibatch_epoch(X, y, theta, alpha, batch_size, order):
    """One pass of mini-batch gradient descent for linear regression.

    The first batch is the rows named by the first `batch_size` entries of `order`, the second batch by the
    next `batch_size`, and so on. The last batch may be short, and is used all the same. `batch_size` may
    exceed m. After each batch, θ ← θ − α·X_Bᵀ(X_B θ − y_B) / b, where b is the number of rows in that batch.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array. All three may be integer arrays.
    order: (m,) integer array that holds each of 0 … m − 1 once. It is already shuffled.
    Returns the final θ as a new (n + 1,) array, and leaves every argument as it was.
    """
    ### BEGIN SOLUTION
    for start in range(0, len(order), batch_size):
        batch = order[start : start + batch_size]
        errors = X[batch] @ theta - y[batch]
        theta = theta - alpha * X[batch].T @ errors / len(batch)
    return theta
    ### END SOLUTION


def momentum_step(theta, velocity, grad, alpha, beta):
    """One step with momentum: first v ← βv + grad, and then θ ← θ − αv with that new v.

    theta, velocity, grad: (d,) arrays. They may be integer arrays, and must be left as they were.
    alpha: the learning rate. beta: the share of the old velocity that is kept, 0 ≤ β < 1.
    Returns (theta, velocity): the two new (d,) arrays.
    """
    ### BEGIN SOLUTION
    velocity = beta * velocity + grad
    return theta - alpha * velocity, velocity
    ### END SOLUTION


def minimize(grad, theta, alpha, tol, max_iters):
    """Take steps θ ← θ − α·grad(θ) until the ground is flat, or `max_iters` steps have been taken.

    Before each step, the first included, stop if the Euclidean length ‖grad(θ)‖₂ is at most `tol`.
    A length exactly equal to `tol` stops it.

    grad: a function that takes one (d,) array and returns the gradient there, a (d,) array.
    theta: the start, a (d,) array. It may be an integer array, and must be left as it was.
    Returns (theta, steps): the final (d,) array, and how many steps were taken, from 0 to `max_iters`.
    `max_iters` may be 0.
    """
    ### BEGIN SOLUTION
    for steps in range(max_iters):
        slope = grad(theta)
        if np.linalg.norm(slope) <= tol:
            return theta, steps
        theta = theta - alpha * slope
    return theta, max_iters
    ### END SOLUTION


def describe_run(history, tol):
    """Say how a run of descent went. The first of these that applies is the answer:

    "diverged"   the last cost is not finite (inf, -inf or NaN), or is strictly above the first cost
    "converged"  the last two costs differ by at most `tol`, in either direction; exactly `tol` counts
    "slow"       anything else

    history: a list of two or more costs, the earliest first. Leave it as it was.
    Returns one of those three strings.
    """
    ### BEGIN SOLUTION
    if not np.isfinite(history[-1]) or history[-1] > history[0]:
        return "diverged"
    return "converged" if abs(history[-1] - history[-2]) <= tol else "slow"
    ### END SOLUTION


choice_local_minimum = "a"
choice_learning_rate = "d"
choice_scaler = "c"
