import numpy as np


def polynomial_basis(x, degree):
    """The powers of x as columns: x⁰, x¹, …, x^degree, in that order.

    x: (m,) array. degree: a whole number, which may be 0. x⁰ is 1 even where x is 0.
    Returns an (m, degree + 1) array of floats. x may be an integer array, and powers such as 3000⁶ are
    too large for NumPy's integers, so convert to floats before you raise to a power.
    """
    ### BEGIN SOLUTION
    return x.astype(float)[:, None] ** np.arange(degree + 1)
    ### END SOLUTION


def gaussian_basis(x, centers, s):
    """A column of ones, then one bump for each centre μⱼ: exp(−(x − μⱼ)² / (2s²)).

    x: (m,) array. centers: (k,) array, whose order the columns keep. Both may be integer arrays.
    s: the width of every bump, s > 0.
    Returns an (m, k + 1) array of floats.
    """
    ### BEGIN SOLUTION
    bumps = np.exp(-((x[:, None] - centers) ** 2) / (2 * s**2))
    return np.column_stack([np.ones(len(x)), bumps])
    ### END SOLUTION


def sigmoidal_basis(x, centers, s):
    """A column of ones, then one smooth step for each centre μⱼ: σ((x − μⱼ) / s), with σ(z) = 1 / (1 + e⁻ᶻ).

    x: (m,) array. centers: (k,) array, whose order the columns keep. Both may be integer arrays.
    s: the width of every step, s > 0.
    Returns an (m, k + 1) array of floats. Far from a centre, as at z = ±1000, the value must be 1 or 0,
    with no NaN and no exception. An overflow warning is fine.
    """
    ### BEGIN SOLUTION
    z = (x[:, None] - centers) / s
    return np.column_stack([np.ones(len(x)), 1 / (1 + np.exp(-z))])
    ### END SOLUTION


def interaction_basis(features):
    """The columns 1, x₁, x₂ and x₁·x₂, in that order.

    features: (m, 2) array whose columns are x₁ and x₂. It may be an integer array, and m may be 1.
    Returns an (m, 4) array.
    """
    ### BEGIN SOLUTION
    first, second = features.T
    return np.column_stack([np.ones(len(features)), first, second, first * second])
    ### END SOLUTION


def one_hot(values, categories):
    """A column for every category but the first, holding 1 where the value is that category and 0 elsewhere.

    The columns keep the order of `categories`, and a category that never occurs still has its column.
    A value in the first category gives a row of zeros. There is no column of ones.

    values: a list of m strings, each exactly equal to one of the categories.
    categories: a list of c ≥ 2 different strings. Leave both lists as they were.
    Returns an (m, c − 1) array.
    """
    ### BEGIN SOLUTION
    return np.array([[value == category for category in categories[1:]] for value in values], dtype=float)
    ### END SOLUTION


def fit_exponential(x, y):
    """Fit y ≈ a·e^(bx), by fitting a straight line to ln y by ordinary least squares.

    x: (m,) array with at least two different values. y: (m,) array, all above 0. Both may be integer arrays.
    Anything in NumPy may be used, `np.linalg.lstsq` included.
    Returns (a, b): two numbers. The first is a itself, not its logarithm.
    """
    ### BEGIN SOLUTION
    log_a, b = np.linalg.lstsq(polynomial_basis(x, 1), np.log(y), rcond=None)[0]
    return np.exp(log_a), b
    ### END SOLUTION


def residuals(X, y, theta):
    """What the model leaves unexplained in each row: the true value minus the prediction Xθ.

    X: (m, n + 1) array that already has its column of ones. y: (m,) array. theta: (n + 1,) array.
    They may be integer arrays, and must be left as they were.
    Returns an (m,) array.
    """
    ### BEGIN SOLUTION
    return y - X @ theta
    ### END SOLUTION


def validation_curve(x_train, y_train, x_val, y_val, degrees):
    """For each degree, fit a polynomial to the training data by least squares, and measure it on both sets.

    The measure is the mean squared error: a set's sum of squared residuals, divided by that set's own
    number of rows. There is no ½ and no square root. Anything in NumPy may be used for the fit.

    x_train, y_train: (m,) arrays. x_val, y_val: (k,) arrays. All may be integer arrays.
    Every x is small. (Powers of values in the thousands would need scaling before any fit.)
    degrees: a list of whole numbers in any order, which may include 0. Each has one best fit.
    Returns (train_mse, val_mse): two arrays with an entry per degree, in the order of `degrees`.
    """
    ### BEGIN SOLUTION
    train_mse, val_mse = [], []
    for degree in degrees:
        X_train, X_val = polynomial_basis(x_train, degree), polynomial_basis(x_val, degree)
        theta = np.linalg.lstsq(X_train, y_train, rcond=None)[0]
        train_mse.append(np.mean(residuals(X_train, y_train, theta) ** 2))
        val_mse.append(np.mean(residuals(X_val, y_val, theta) ** 2))
    return np.array(train_mse), np.array(val_mse)
    ### END SOLUTION


def best_degree(x_train, y_train, x_val, y_val, degrees):
    """The degree whose polynomial, fitted to the training data, has the least validation error.

    The arguments are those of `validation_curve`. `degrees` may have gaps and be in any order. There are no ties.
    Returns the degree itself, one of the entries of `degrees`.
    """
    ### BEGIN SOLUTION
    _, val_mse = validation_curve(x_train, y_train, x_val, y_val, degrees)
    return degrees[np.argmin(val_mse)]
    ### END SOLUTION


# For whoever marks written_assumption: one point for naming linearity, with the arch as evidence (the residuals are
# negative at both ends and positive between). One for a remedy that bends the model, such as a column of hours².
