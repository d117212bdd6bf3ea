# # Basis functions
#
# Linear regression can fit curves. The model has to be linear in its *parameters*, but the columns of $X$ can be anything
# that we work out from the data:
#
# $$\hat{y} = \theta_0 + \theta_1 \phi_1(x) + \dots + \theta_k \phi_k(x) .$$
#
# The $\phi_j$ are called *basis functions*. Once their values fill the columns of $X$, least squares works as before, and
# here we leave it to `np.linalg.lstsq`. In this assignment you build several bases, learn to read what a fit leaves over,
# and choose how flexible a model should be.
#
# Every function must accept integer arrays as well as floats, and must leave its arguments unchanged. A function may call
# your earlier ones: a slip in one of them is not charged again.
#
# ## The data
#
# Hours of training, from 1 to 10 and three times over, against the weight lifted.


import numpy as np


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    hours, lifted = np.loadtxt("lifting.csv", delimiter=",", skiprows=1, unpack=True)
    plt.scatter(hours, lifted)
    plt.xlabel("hours of training")
    plt.ylabel("weight lifted")
    plt.show()


# ## Polynomials
#
# The simplest basis is the powers of $x$, $\phi_j(x) = x^j$. At degree 2, three hours becomes the row $(1, 3, 9)$. The
# power $x^0$ supplies the column of ones.
#
# Powers grow fast. NumPy's integers stop at about $9 \times 10^{18}$, and beyond that they wrap round without a warning.
# An area of 3000 ft² to the sixth power is $7 \times 10^{20}$, so work in floats.


def polynomial_basis(x, degree):
    """The powers of x as columns: x⁰, x¹, …, x^degree, in that order.

    x: (m,) array. degree: a whole number, which may be 0. x⁰ is 1 even where x is 0.
    Returns an (m, degree + 1) array of floats. x may be an integer array, and powers such as 3000⁶ are
    too large for NumPy's integers, so convert to floats before you raise to a power.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# At degree 2 the best fit is $-6.125 + 13.665\,h - 0.8016\,h^2$, which predicts 27.7 for three hours.


if __name__ == "__main__":
    any_hours = np.linspace(0.5, 10.5, 200)
    plt.scatter(hours, lifted, color="silver")
    for order in (1, 2):
        weights = np.linalg.lstsq(polynomial_basis(hours, order), lifted, rcond=None)[0]
        print(f"degree {order}:", weights)
        plt.plot(any_hours, polynomial_basis(any_hours, order) @ weights, label=f"degree {order}")
    plt.xlabel("hours of training")
    plt.ylabel("weight lifted")
    plt.legend()
    plt.show()


# ## Bumps and steps
#
# A power is *global*: changing its weight moves the curve everywhere. A *Gaussian* basis function is *local*. It is a
# bump of height 1 and width $s$, centred on $\mu_j$:
#
# $$\phi_j(x) = \exp\left(-\frac{(x - \mu_j)^2}{2s^2}\right) .$$
#
# With centres 3 and 7 and $s = 2$, three hours becomes the row $(1,\; e^0,\; e^{-2}) = (1, 1, 0.135)$.


def gaussian_basis(x, centers, s):
    """A column of ones, then one bump for each centre μⱼ: exp(−(x − μⱼ)² / (2s²)).

    x: (m,) array. centers: (k,) array, whose order the columns keep. Both may be integer arrays.
    s: the width of every bump, s > 0.
    Returns an (m, k + 1) array of floats.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# A *sigmoidal* basis function is a smooth step from 0 up to 1, halfway up at its centre. It suits a quantity that levels
# off:
#
# $$\phi_j(x) = \sigma\left(\frac{x - \mu_j}{s}\right), \qquad \sigma(z) = \frac{1}{1 + e^{-z}} .$$
#
# With the same centres and width, three hours becomes $(1,\; \sigma(0),\; \sigma(-2)) = (1, 0.5, 0.119)$.


def sigmoidal_basis(x, centers, s):
    """A column of ones, then one smooth step for each centre μⱼ: σ((x − μⱼ) / s), with σ(z) = 1 / (1 + e⁻ᶻ).

    x: (m,) array. centers: (k,) array, whose order the columns keep. Both may be integer arrays.
    s: the width of every step, s > 0.
    Returns an (m, k + 1) array of floats. Far from a centre, as at z = ±1000, the value must be 1 or 0,
    with no NaN and no exception. An overflow warning is fine.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Both fit the data well. See how they differ beyond it, where nothing holds them in place.


if __name__ == "__main__":
    wide_hours = np.linspace(0, 18, 200)
    figure, grid = plt.subplots(2, 2, figsize=(10, 6), sharex=True, layout="constrained")
    kinds = (
        ("Gaussian", gaussian_basis, np.array([4.0, 7.0, 10.0]), 2.0),
        ("Sigmoidal", sigmoidal_basis, np.array([2.0, 5.0, 8.0]), 1.0),
    )
    for (top, bottom), (title, basis, middles, width) in zip(grid.T, kinds):
        shapes = np.array(basis(wide_hours, middles, width))
        weights = np.linalg.lstsq(basis(hours, middles, width), lifted, rcond=None)[0]
        top.plot(wide_hours, shapes[:, 1:])
        top.set(title=f"{title} basis functions")
        bottom.scatter(hours, lifted, color="silver")
        bottom.plot(wide_hours, shapes @ weights, color="C3")
        bottom.set(xlabel="hours of training", ylabel="weight lifted", title="Their best weighted sum")
    plt.show()


# ## Interactions
#
# A plain linear model is *additive*: the effect of $x_1$ is the same whatever $x_2$ is. XOR, which is true when exactly
# one of two inputs is 1, is the opposite. Turning $x_1$ on makes it true when $x_2$ is off, and false when $x_2$ is on. No
# plane can do that, but one more column, the product $x_1 x_2$, can:
#
# | $x_1$ | $x_2$ | XOR | $1 - 2x_1 - 2x_2 + 4x_1x_2$ |
# |---|---|---|---|
# | 0 | 0 | false | +1 |
# | 0 | 1 | true | −1 |
# | 1 | 0 | true | −1 |
# | 1 | 1 | false | +1 |


def interaction_basis(features):
    """The columns 1, x₁, x₂ and x₁·x₂, in that order.

    features: (m, 2) array whose columns are x₁ and x₂. It may be an integer array, and m may be 1.
    Returns an (m, 4) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    print(interaction_basis(corners) @ np.array([1, -2, -2, 4]))  # 1, -1, -1, 1


# ## Categories
#
# Coding red, green and blue as 0, 1 and 2 would tell the model that green lies halfway between the others. Give each
# category a column of its own instead, with 1 for yes and 0 for no.
#
# Those columns would add up to the column of ones, so that many different $\theta$ gave the same predictions. So we leave
# out the first category. It becomes the baseline, and each other weight is a difference from it. With the categories red,
# green and blue, red is $(0, 0)$, green is $(1, 0)$ and blue is $(0, 1)$.


def one_hot(values, categories):
    """A column for every category but the first, holding 1 where the value is that category and 0 elsewhere.

    The columns keep the order of `categories`, and a category that never occurs still has its column.
    A value in the first category gives a row of zeros. There is no column of ones.

    values: a list of m strings, each exactly equal to one of the categories.
    categories: a list of c ≥ 2 different strings. Leave both lists as they were.
    Returns an (m, c − 1) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    print(one_hot(["blue", "red", "green", "blue"], ["red", "green", "blue"]))


# ## Transforming the target
#
# Sometimes it is $y$ that needs changing. Growth of the form $y = a e^{bx}$ is not linear in $b$, but its logarithm is a
# straight line:
#
# $$\ln y = \ln a + b x .$$
#
# For $x = 0, 1, 2$ and $y = 3, 6, 12$, the logarithms are 1.099, 1.792 and 2.485. That line has intercept 1.099 and slope
# 0.693, so $a = 3$ and $b = 0.693$.


def fit_exponential(x, y):
    """Fit y ≈ a·e^(bx), by fitting a straight line to ln y by ordinary least squares.

    x: (m,) array with at least two different values. y: (m,) array, all above 0. Both may be integer arrays.
    Anything in NumPy may be used, `np.linalg.lstsq` included.
    Returns (a, b): two numbers. The first is a itself, not its logarithm.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The square root is a milder transform than the logarithm, and is often used for counts. On this made-up growth it is too
# mild, while the logarithm both straightens the curve and evens out the scatter.


if __name__ == "__main__":
    days = np.linspace(0, 8, 60)
    cells = 3 * np.exp(0.5 * days + np.random.default_rng(1).normal(0, 0.2, 60))
    initial, growth = fit_exponential(days, cells)
    figure, panels = plt.subplots(1, 3, figsize=(11, 3.4), layout="constrained")
    for panel, (label, transform) in zip(panels, (("cells", np.array), ("√cells", np.sqrt), ("ln cells", np.log))):
        panel.scatter(days, transform(cells), s=12, color="grey")
        panel.plot(days, transform(initial * np.exp(growth * days)))
        panel.set(xlabel="day", ylabel=label)
    figure.suptitle(f"The fit has a = {initial:.2f} and b = {growth:.3f}")
    plt.show()


# ## Residuals
#
# A *residual* is what the model leaves over, $r_i = y_i - \hat{y}_i$. Our parabola predicts 27.7 for three hours, and the
# first such lift was 20, so that residual is −7.7.


def residuals(X, y, theta):
    """What the model leaves unexplained in each row: the true value minus the prediction Xθ.

    X: (m, n + 1) array that already has its column of ones. y: (m,) array. theta: (n + 1,) array.
    They may be integer arrays, and must be left as they were.
    Returns an (m,) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# If a model suits its data, the residuals are a shapeless band around 0. A pattern points to a broken assumption:
#
# | Assumption | It says that |
# |---|---|
# | Linearity | The average of $y$ is a weighted sum of the columns of $X$ |
# | Independent errors | One example's error tells you nothing about another's |
# | Constant variance | The errors are equally large at every level of the prediction |
# | Normal errors | The errors follow a bell curve, with no long tail |
# | No collinearity | No column is close to a weighted sum of the others |
# | No autocorrelation | In data taken over time, an error does not echo the one before it |
# | Additivity | The effect of one feature does not depend on another |


if __name__ == "__main__":
    figure, panels = plt.subplots(1, 2, figsize=(10, 3.5), sharey=True, layout="constrained")
    for panel, order, title in zip(panels, (1, 4), ("The straight line", "A more flexible model")):
        design = np.array(polynomial_basis(hours, order))
        weights = np.linalg.lstsq(design, lifted, rcond=None)[0]
        panel.scatter(hours, residuals(design, lifted, weights))
        panel.axhline(0, color="grey")
        panel.set(xlabel="hours of training", ylabel="residual", title=title)
    plt.show()


# **Written question.** Look at the residuals of the straight line, in the left-hand plot above. Which assumption of linear regression does it break: linearity, independent errors, constant variance, normal errors, no collinearity, no autocorrelation or additivity? In two or three sentences, name the one that is most clearly broken, say what in the plot shows it, and say how you would change the model.


# TODO: write your answer between the quotes. A person marks it.
written_assumption = r"""

"""


# ## Underfitting and overfitting
#
# Why not always take a high degree? Here are 20 noisy points from a smooth curve. Degree 1 *underfits*: it is too stiff
# to follow the curve. Degree 16 *overfits*: it follows the noise, and swings wildly between the points.


if __name__ == "__main__":
    noise = np.random.default_rng(3)
    seen, unseen, everywhere = np.linspace(-1, 1, 20), noise.uniform(-1, 1, 60), np.linspace(-1, 1, 400)
    seen_values = np.sin(2.5 * seen) + noise.normal(0, 0.2, 20)
    unseen_values = np.sin(2.5 * unseen) + noise.normal(0, 0.2, 60)

    figure, panels = plt.subplots(1, 3, figsize=(11, 3.4), sharey=True, layout="constrained")
    for panel, order in zip(panels, (1, 3, 16)):
        weights = np.linalg.lstsq(polynomial_basis(seen, order), seen_values, rcond=None)[0]
        panel.plot(everywhere, np.sin(2.5 * everywhere), "--", color="silver", label="true curve")
        panel.plot(everywhere, polynomial_basis(everywhere, order) @ weights, label="fit")
        panel.scatter(seen, seen_values, s=14, color="black")
        panel.set(xlabel="x", ylim=(-2.5, 2.5), title=f"degree {order}")
    panels[0].legend()
    plt.show()


# The error on the training data cannot reveal this. A higher degree can always copy a lower one's fit, so that error never
# rises. Instead, hold some data back as a *validation set*. Fit on the training set alone, and measure on both:
#
# $$\text{MSE} = \frac{1}{m} \sum_{i=1}^{m} (y_i - \hat{y}_i)^2 .$$
#
# For example, degree 0 fitted to the training values 1 and 3 always predicts 2, so its training MSE is 1. On one
# validation value of 5, its MSE is 9.


def validation_curve(x_train, y_train, x_val, y_val, degrees):
    """For each degree, fit a polynomial to the training data by least squares, and measure it on both sets.

    The measure is the mean squared error: a set's sum of squared residuals, divided by that set's own
    number of rows. There is no ½ and no square root. Anything in NumPy may be used for the fit.

    x_train, y_train: (m,) arrays. x_val, y_val: (k,) arrays. All may be integer arrays.
    Every x is small. (Powers of values in the thousands would need scaling before any fit.)
    degrees: a list of whole numbers in any order, which may include 0. Each has one best fit.
    Returns (train_mse, val_mse): two arrays with an entry per degree, in the order of `degrees`.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The validation error falls while the model learns the curve, and rises once it learns the noise. It need not do either
# smoothly. Choose the degree at which it is least.


def best_degree(x_train, y_train, x_val, y_val, degrees):
    """The degree whose polynomial, fitted to the training data, has the least validation error.

    The arguments are those of `validation_curve`. `degrees` may have gaps and be in any order. There are no ties.
    Returns the degree itself, one of the entries of `degrees`.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    orders = list(range(17))
    on_seen, on_unseen = validation_curve(seen, seen_values, unseen, unseen_values, orders)
    chosen = best_degree(seen, seen_values, unseen, unseen_values, orders)
    plt.semilogy(orders, on_seen, "o-", label="training")
    plt.semilogy(orders, on_unseen, "o-", label="validation")
    plt.axvline(chosen, color="grey", linestyle=":", label=f"best degree: {chosen}")
    plt.xlabel("degree")
    plt.ylabel("mean squared error")
    plt.legend()
    plt.show()


# Choosing the degree is one way to hold a model back. The next assignment shows another, which keeps every column and
# limits the size of the weights.


# ## Checking and handing in
#
# In this folder, `pytest` checks every exercise, and `pytest -k NAME` checks one. `python basis_functions.py` runs the examples.
# Hand in this file. README.md has the details.
