import numpy as np

MOST_SWEEPS, SETTLED = 300, 1e-11


def penalised(X):
    """1 for each θⱼ that a penalty covers, and 0 for the intercept."""
    return np.sign(np.arange(X.shape[1]))


def coordinate_descent(X, y, l1, l2):
    """Minimises SSE + Σ l1ⱼ|θⱼ| + Σ l2ⱼθⱼ², by solving for one θⱼ at a time."""
    gram, moments = X.T @ X, X.T @ y
    theta = np.zeros(len(gram))
    for _ in range(MOST_SWEEPS):
        previous = theta.copy()
        for j in range(len(theta)):
            pull = moments[j] - gram[j] @ theta + gram[j, j] * theta[j]
            theta[j] = soft_threshold(pull, l1[j] / 2) / (gram[j, j] + l2[j])
        if np.linalg.norm(theta - previous) < SETTLED:
            break
    return theta


def ridge_cost(X, y, theta, lam):
    """The ridge cost: (SSE + λ·Σθⱼ²) / (2m), where SSE = Σ(Xθ − y)².

    The penalty's sum starts at j = 1: θ₀ is never penalised.
    X: (m, n + 1) array whose column 0 is all ones. y: (m,) array. theta: (n + 1,) array. lam: λ ≥ 0.
    The arrays may hold integers, and must be left unchanged.
    Returns one number.
    """
    ### BEGIN SOLUTION
    errors = X @ theta - y
    return (errors @ errors + lam * np.sum(theta[1:] ** 2)) / (2 * len(y))
    ### END SOLUTION


def ridge_gradient(X, y, theta, lam):
    """The gradient of the ridge cost: Xᵀ(Xθ − y) / m, with λθⱼ / m added to each entry j ≥ 1.

    Entry 0 gets nothing added. The arguments are as in ridge_cost: they may hold integers, and must be left unchanged.
    Returns an (n + 1,) array.
    """
    ### BEGIN SOLUTION
    return (X.T @ (X @ theta - y) + lam * penalised(X) * theta) / len(y)
    ### END SOLUTION


def ridge_fit(X, y, lam):
    """The θ with the least ridge cost, as an (n + 1,) array.

    X has its column of ones, and full rank. Its features are roughly standardised, but do not count on a mean of
    exactly 0 or a standard deviation of exactly 1. X and y may hold integers. lam is from 0 to 100·m.

    Use any method but a ready-made solver (np.linalg is fine). Your θ must cost within one part in a million of the
    minimum. The equations in the text give that. So do 5,000 steps of gradient descent from θ = 0 with
        α = m / (S + λ), where S is the sum of the squares of all the entries of X.
    You may stop early once no θⱼ changes by more than 1e-6 in a step.
    """
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X + lam * np.diag(penalised(X)), X.T @ y)
    ### END SOLUTION


def lasso_cost(X, y, theta, lam):
    """The lasso cost: (SSE + λ·Σ|θⱼ|) / (2m).

    The penalty's sum starts at j = 1, and it too is divided by 2m. The arguments are as in ridge_cost.
    Returns one number.
    """
    ### BEGIN SOLUTION
    errors = X @ theta - y
    return (errors @ errors + lam * np.sum(np.abs(theta[1:]))) / (2 * len(y))
    ### END SOLUTION


def soft_threshold(z, t):
    """Move z towards 0 by t, and stop at 0: sign(z)·max(|z| − t, 0).

    z: a number, or a 1-D array whose entries are all treated alike. It may hold integers, and must be left unchanged.
    t: a number ≥ 0.
    Returns a number for a number, and an array for an array.
    """
    ### BEGIN SOLUTION
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)
    ### END SOLUTION


def lasso_fit(X, y, lam):
    """The θ with the least lasso cost, as an (n + 1,) array.

    X has its column of ones, and full rank. Each feature has mean 0 and np.std 1. X and y may hold integers. lam ≥ 0.

    Use any method but a ready-made solver. Your θ must cost within one part in a million of the minimum, and a θⱼ that
    is 0 at the minimum must be exactly 0: 1e-9 will not do. This is enough: from θ = 0, repeat 5,000 times
        1. a step of gradient descent on SSE / (2m) alone, with α = m / S (S as in ridge_fit);
        2. a soft threshold of θ₁…θₙ, but not θ₀, at t = αλ / (2m).
    You may stop early once no θⱼ changes by more than 1e-6 in one repeat. If you know coordinate descent, which solves
    for one θⱼ at a time, 200 passes over θ are enough too.
    """
    ### BEGIN SOLUTION
    return coordinate_descent(X, y, lam * penalised(X), np.zeros(X.shape[1]))
    ### END SOLUTION


def elastic_net_cost(X, y, theta, lam, l1_ratio):
    """The elastic-net cost: (SSE + λ·(r·Σ|θⱼ| + (1 − r)·Σθⱼ²)) / (2m), where r is l1_ratio.

    Both sums start at j = 1. 0 ≤ r ≤ 1. The other arguments are as in ridge_cost.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return l1_ratio * lasso_cost(X, y, theta, lam) + (1 - l1_ratio) * ridge_cost(X, y, theta, lam)
    ### END SOLUTION


def elastic_net_fit(X, y, lam, l1_ratio):
    """The θ with the least elastic-net cost, as an (n + 1,) array. r is l1_ratio, and may be 0 or 1.

    The inputs, the accuracy, the exact zeros and the early stop are as in lasso_fit. This is enough: from θ = 0, repeat
    5,000 times
        1. a step of gradient descent on the ridge cost at strength λ(1 − r), with α = m / (S + λ);
        2. a soft threshold of θ₁…θₙ, but not θ₀, at t = αλr / (2m).
    """
    ### BEGIN SOLUTION
    strengths = lam * penalised(X)
    return coordinate_descent(X, y, l1_ratio * strengths, (1 - l1_ratio) * strengths)
    ### END SOLUTION


def choose_lambda(X, y, lams, k):
    """The λ in lams whose ridge fit does best in k-fold cross-validation.

    Cut the rows, in their given order and without shuffling, into k folds as np.array_split does: where m is not a
    multiple of k, the first folds get one row more. For each fold, fit ridge at λ to all the other rows (do not
    standardise them again), and measure the mean squared error on the fold itself, with no penalty. A λ's score is the
    plain mean of its k errors, so every fold counts equally. The least score wins, and there are no ties.

    X, y: as in ridge_fit, which you may call: its method solves every one of these fits.
    lams: a list of numbers ≥ 0, in any order. k: from 2 to m.
    Returns the λ itself, not its position.
    """

    ### BEGIN SOLUTION
    def error_on(fold, lam):
        theta = ridge_fit(np.delete(X, fold, axis=0), np.delete(y, fold), lam)
        return np.mean((X[fold] @ theta - y[fold]) ** 2)

    folds = np.array_split(np.arange(len(y)), k)
    return min(lams, key=lambda lam: np.mean([error_on(fold, lam) for fold in folds]))
    ### END SOLUTION


def bayesian_fit(X, y, noise_var, prior_var):
    """The posterior of θ when y = Xθ + noise of variance noise_var, and θⱼ ~ N(0, prior_var) for j ≥ 1.

    θ₀ has a flat prior. With D the identity matrix whose top-left entry is changed to 0,
        cov = (XᵀX / noise_var + D / prior_var)⁻¹   and   mean = cov·Xᵀy / noise_var.
    X, y: as in ridge_fit. noise_var, prior_var: variances (not standard deviations), above 0.
    Returns (mean, cov): an (n + 1,) array and an (n + 1, n + 1) array, right to three decimal places.
    """
    ### BEGIN SOLUTION
    cov = np.linalg.inv(X.T @ X / noise_var + np.diag(penalised(X)) / prior_var)
    return cov @ X.T @ y / noise_var, cov
    ### END SOLUTION


choice_huge_lambda = "b"
choice_which_penalty = "d"
choice_standardise = "a"
