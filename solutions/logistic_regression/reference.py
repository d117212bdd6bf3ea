import numpy as np

MOST_ROUNDS, SETTLED = 300, 1e-11


def penalised(X):
    """1 for each θⱼ that a penalty covers, and 0 for the intercept."""
    return np.sign(np.arange(X.shape[1]))


def newton(X, y, l1, l2):
    """Minimises log-loss + (Σ l1ⱼ|θⱼ| + Σ l2ⱼθⱼ²) / (2m). Each round improves every θⱼ once on a quadratic model."""
    theta = np.zeros(X.shape[1])
    for _ in range(MOST_ROUNDS):
        start, p = theta.copy(), predict_proba(X, theta)
        slopes, hessian = X.T @ (p - y), X.T * (p - p**2) @ X
        for j in range(len(theta)):
            pull = hessian[j, j] * theta[j] - slopes[j] - hessian[j] @ (theta - start)
            theta[j] = np.sign(pull) * max(abs(pull) - l1[j] / 2, 0) / (hessian[j, j] + l2[j])
        if np.linalg.norm(theta - start) < SETTLED:
            break
    return theta


def sigmoid(z):
    """σ(z) = 1 / (1 + e⁻ᶻ).

    z: a number, or a 1-D array whose entries are all treated alike. It may hold integers.
    At z = ±1000 the answer must be 1 or 0, not NaN or an exception. An overflow warning is fine.
    Returns a number for a number, and an array for an array.
    """
    ### BEGIN SOLUTION
    return np.exp(-np.logaddexp(0, -z))
    ### END SOLUTION


def predict_proba(X, theta):
    """Each row's probability of being class 1: σ(Xθ).

    X: (m, n + 1) array that already has its column of ones. theta: (n + 1,) array.
    Both may hold integers, and the scores Xθ may be as large as ±1000.
    Returns an (m,) array.
    """
    ### BEGIN SOLUTION
    return sigmoid(X @ theta)
    ### END SOLUTION


def log_loss(y, p):
    """The mean, over the rows, of −(y·ln p + (1 − y)·ln(1 − p)).

    y: (m,) array of 0 and 1, as floats or integers. p: (m,) array of probabilities, which may be exactly 0 or 1.
    First clip p to [1e-15, 1 − 1e-15], so that the loss is always finite. Leave the caller's p unchanged.
    Returns one number.
    """
    ### BEGIN SOLUTION
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
    ### END SOLUTION


def logistic_cost(X, y, theta, lam):
    """The log-loss of the model's probabilities, plus λ·Σθⱼ² / (2m).

    The penalty's sum starts at j = 1: θ₀ is never penalised.
    X: (m, n + 1) array with its column of ones. y: (m,) array of 0 and 1. theta: (n + 1,) array. lam: λ ≥ 0.
    The arrays may hold integers, and must be left unchanged.
    If any score Xθ is beyond ±15 (up to ±1000), sound methods round differently, so the cost need only be finite
    and not negative.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return log_loss(y, predict_proba(X, theta)) + lam * np.sum(theta[1:] ** 2) / (2 * len(y))
    ### END SOLUTION


def logistic_gradient(X, y, theta, lam):
    """The gradient of logistic_cost: Xᵀ(σ(Xθ) − y) / m, with λθⱼ / m added to each entry j ≥ 1.

    Entry 0 gets nothing added. The arrays may hold integers, and must be left unchanged.
    Returns an (n + 1,) array.
    """
    ### BEGIN SOLUTION
    return (X.T @ (predict_proba(X, theta) - y) + lam * penalised(X) * theta) / len(y)
    ### END SOLUTION


def logistic_fit(X, y, lam):
    """The θ with the least logistic_cost, as an (n + 1,) array.

    X has its column of ones, and full rank. Each feature has mean 0 and np.std 1. y holds both classes.
    X and y may hold integers. lam > 0.

    Use any method but a ready-made solver (np.linalg is fine). Your θ must cost within one part in a million of the
    minimum. 5,000 steps of gradient descent from θ = 0 are enough, with
        α = m / (S/4 + λ), where S is the sum of the squares of all the entries of X.
    You may stop early once no θⱼ changes by more than 1e-6 in a step.
    """
    ### BEGIN SOLUTION
    return newton(X, y, np.zeros(X.shape[1]), lam * penalised(X))
    ### END SOLUTION


def logistic_lasso_cost(X, y, theta, lam):
    """The log-loss of the model's probabilities, plus λ·Σ|θⱼ| / (2m).

    The penalty's sum starts at j = 1. The arguments, and the rule for scores beyond ±15, are as in logistic_cost.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return log_loss(y, predict_proba(X, theta)) + lam * np.sum(np.abs(theta[1:])) / (2 * len(y))
    ### END SOLUTION


def logistic_lasso_fit(X, y, lam):
    """The θ with the least logistic_lasso_cost, as an (n + 1,) array.

    The inputs, the accuracy and the early stop are as in logistic_fit. A θⱼ that is 0 at the minimum must be exactly 0:
    1e-9 will not do. This is enough: from θ = 0, repeat 5,000 times
        1. a step of gradient descent on the log-loss alone, with α = 4m / S (S as in logistic_fit);
        2. for j ≥ 1, replace θⱼ by sign(θⱼ)·max(|θⱼ| − t, 0), where t = αλ / (2m).
    If you want a helper for step 2, define it in this file.
    """
    ### BEGIN SOLUTION
    return newton(X, y, lam * penalised(X), np.zeros(X.shape[1]))
    ### END SOLUTION


def classify(X, theta, threshold):
    """1 for each row whose probability σ(Xθ) is at least threshold, and 0 for the others.

    A probability equal to the threshold gives 1, so at a threshold of 0.5 a score of exactly 0 is class 1.
    X, theta: as in predict_proba. threshold: a number strictly between 0 and 1.
    Returns an (m,) array of 0 and 1, or of booleans.
    """
    ### BEGIN SOLUTION
    return (predict_proba(X, theta) >= threshold).astype(int)
    ### END SOLUTION


def confusion_matrix(y, y_hat, n_classes):
    """A table whose entry [i, j] counts the examples of true class i that were predicted as class j.

    y, y_hat: (m,) integer arrays of labels from 0 to n_classes − 1. There may be more than two classes.
    A class that never occurs still has its row and its column, filled with zeros.
    Returns an (n_classes, n_classes) array.
    """
    ### BEGIN SOLUTION
    counts = np.zeros((n_classes, n_classes), dtype=int)
    np.add.at(counts, (y, y_hat), 1)
    return counts
    ### END SOLUTION


choice_convexity = "c"
