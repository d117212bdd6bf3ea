# # Logistic regression
#
# Will a student pass the exam? The answer is a label, 0 or 1, so this is *classification*. A straight line is a poor model
# for it, since it runs below 0 and above 1. **Logistic regression** keeps the linear score $X\theta$, and bends it into a
# probability.
#
# As before, $X$ has $m$ rows and a first column of ones, and $\theta_0$ is never penalised. Every function must accept
# integer arrays as well as floats, and must leave its arguments unchanged. You may call your earlier functions from later
# ones, and a slip in one is charged only once.
#
# ## The data
#
# Sixty made-up students: hours studied, hours slept, shoe size, and whether they passed, which 38 did. We standardise the
# three features.


import numpy as np


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    exams = np.loadtxt("exams.csv", delimiter=",", skiprows=1)
    names = ["hours studied", "hours slept", "shoe size"]
    raw, passed = exams[:, :-1], exams[:, -1]
    X_exams = np.column_stack([np.ones(len(raw)), (raw - raw.mean(axis=0)) / raw.std(axis=0)])


    def draw_students():
        plt.scatter(*raw[passed == 1, :2].T, marker="o", label="passed")
        plt.scatter(*raw[passed == 0, :2].T, marker="x", label="failed")
        plt.gca().set(xlabel=names[0], ylabel=names[1])
        plt.legend()


    draw_students()
    plt.show()


# ## From scores to probabilities
#
# The *sigmoid* squeezes any number into the range from 0 to 1:
#
# $$\sigma(z) = \frac{1}{1 + e^{-z}}.$$
#
# A score of 0 gives ½, a score of 2 gives 0.881, and −2 gives $1 - 0.881 = 0.119$.


def sigmoid(z):
    """σ(z) = 1 / (1 + e⁻ᶻ).

    z: a number, or a 1-D array whose entries are all treated alike. It may hold integers.
    At z = ±1000 the answer must be 1 or 0, not NaN or an exception. An overflow warning is fine.
    Returns a number for a number, and an array for an array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    grid = np.linspace(-8, 8, 81)
    plt.figure(figsize=(6, 3))
    plt.plot(grid, sigmoid(grid))
    plt.gca().set(xlabel="score z", ylabel="σ(z)")
    plt.grid()
    plt.show()


# The model's probability that an example is class 1 is the sigmoid of its score, $p = \sigma(X\theta)$. With
# $\theta = (-1, 1.5)$, the row $(1, 2)$ scores 2, so $p = 0.881$.


def predict_proba(X, theta):
    """Each row's probability of being class 1: σ(Xθ).

    X: (m, n + 1) array that already has its column of ones. theta: (n + 1,) array.
    Both may hold integers, and the scores Xθ may be as large as ±1000.
    Returns an (m,) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# ## The log-loss
#
# A good forecast gives a high probability to what really happens. The *log-loss* charges each example minus the logarithm
# of that probability, and averages:
#
# $$\text{log-loss} = -\frac{1}{m} \sum_{i=1}^{m} \big( y_i \ln p_i + (1 - y_i) \ln(1 - p_i) \big).$$
#
# For a student who passed, $p = 0.9$ costs 0.105, a shrug of $p = ½$ costs $\ln 2 = 0.693$, and $p = 0.01$ costs 4.605.
# A confident miss costs most, and a certain one would cost infinity. In floating point $\sigma(40)$ is already exactly 1,
# so this does happen: clip $p$ first, as the docstring says.


def log_loss(y, p):
    """The mean, over the rows, of −(y·ln p + (1 − y)·ln(1 − p)).

    y: (m,) array of 0 and 1, as floats or integers. p: (m,) array of probabilities, which may be exactly 0 or 1.
    First clip p to [1e-15, 1 − 1e-15], so that the loss is always finite. Leave the caller's p unchanged.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Why not square the errors, as before? Here are both costs for a model with one feature, as its slope varies. A convex
# curve never rises above the straight line between two of its points.


if __name__ == "__main__":
    slopes = np.linspace(-8, 8, 81)
    forecasts = [np.array(predict_proba(X_exams[:, :2], np.array([0.0, slope]))) for slope in slopes]
    curves = {
        "Mean squared error": np.array([np.mean((forecast - passed) ** 2) for forecast in forecasts]),
        "Log-loss": np.ravel([log_loss(passed, forecast) for forecast in forecasts]),
    }
    figure, panels = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    for panel, (title, curve) in zip(panels, curves.items()):
        panel.plot(slopes, curve)
        panel.plot(slopes[[0, 48]], curve[[0, 48]], "o--", color="grey")
        panel.set(xlabel="slope θ₁", ylabel="cost", title=title)
    plt.show()


# **Question.** Why is logistic regression fitted with the log-loss, and not with the squared error of its probabilities?
#
# - **a**: The squared error of a sigmoid has no derivative
# - **b**: The log-loss has a formula for its minimum, like the normal equations
# - **c**: The log-loss is convex in θ, while the squared error has flat stretches where descent can stall
# - **d**: The log-loss is always the smaller of the two


choice_convexity = None  # TODO: one letter in quotes, such as "a"


# ## Fitting
#
# If a line separates the classes perfectly, doubling $\theta$ always lowers the log-loss, and there is no minimum. A ridge
# penalty cures that, and curbs overfitting too:
#
# $$J(\theta) = \text{log-loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2 .$$
#
# Take one student who passed, with the row $(1, 2)$ and $\theta = (-1, 1.5)$ from above. With $\lambda = 2$ the cost is
# $-\ln 0.881 + 2 \cdot 2.25 / 2 = 2.377$.


def logistic_cost(X, y, theta, lam):
    """The log-loss of the model's probabilities, plus λ·Σθⱼ² / (2m).

    The penalty's sum starts at j = 1: θ₀ is never penalised.
    X: (m, n + 1) array with its column of ones. y: (m,) array of 0 and 1. theta: (n + 1,) array. lam: λ ≥ 0.
    The arrays may hold integers, and must be left unchanged.
    If any score Xθ is beyond ±15 (up to ±1000), sound methods round differently, so the cost need only be finite
    and not negative.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The gradient looks just like ridge regression's, with probabilities as the predictions. With $D$ the identity matrix whose
# top-left entry is changed to 0,
#
# $$\nabla J(\theta) = \frac{1}{m} \Big( X^\top \big(\sigma(X\theta) - y\big) + \lambda D \theta \Big).$$
#
# That one student's error is $0.881 - 1 = -0.119$, so the gradient is $(-0.119,\; -0.238 + 3) = (-0.119,\; 2.762)$.


def logistic_gradient(X, y, theta, lam):
    """The gradient of logistic_cost: Xᵀ(σ(Xθ) − y) / m, with λθⱼ / m added to each entry j ≥ 1.

    Entry 0 gets nothing added. The arrays may hold integers, and must be left unchanged.
    Returns an (n + 1,) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# No formula gives the minimum this time. But $J$ is convex, so gradient descent finds it. The sigmoid's slope is at most
# ¼, which is where the 4 in the docstring's safe step size comes from.


def logistic_fit(X, y, lam):
    """The θ with the least logistic_cost, as an (n + 1,) array.

    X has its column of ones, and full rank. Each feature has mean 0 and np.std 1. y holds both classes.
    X and y may hold integers. lam > 0.

    Use any method but a ready-made solver (np.linalg is fine). Your θ must cost within one part in a million of the
    minimum. 5,000 steps of gradient descent from θ = 0 are enough, with
        α = m / (S/4 + λ), where S is the sum of the squares of all the entries of X.
    You may stop early once no θⱼ changes by more than 1e-6 in a step.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The *decision boundary* is where the probability is ½. There the score is 0, so the boundary is a straight line.


if __name__ == "__main__":
    two_features = np.array(logistic_fit(X_exams[:, :3], passed, 1.0))
    print(two_features)  # 0.790, 1.478, 0.385

    studied, slept = np.meshgrid(np.linspace(-0.5, 12.5, 60), np.linspace(raw[:, 1].min() - 0.5, raw[:, 1].max() + 0.5, 60))
    points = (np.column_stack([studied.ravel(), slept.ravel()]) - raw[:, :2].mean(axis=0)) / raw[:, :2].std(axis=0)
    chances = np.reshape(predict_proba(np.insert(points, 0, 1, axis=1), two_features), studied.shape)
    lines = plt.contour(studied, slept, chances, levels=[0.1, 0.5, 0.9], colors="black", linestyles=[":", "-", ":"])
    plt.clabel(lines)
    draw_students()
    plt.title("The decision boundary")
    plt.show()


# As $\lambda$ grows, the features are ignored and only $\theta_0$ is left. Every student then gets the *base rate*, the
# share who passed: $38/60 = 0.633$.


if __name__ == "__main__":
    print(np.round(predict_proba(X_exams[:5], np.array(logistic_fit(X_exams, passed, 2000.0))), 2))


# ## Dropping features
#
# The lasso's penalty works here too:
#
# $$J(\theta) = \text{log-loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} |\theta_j| .$$
#
# For the one student above, it gives $0.127 + 2 \cdot 1.5 / 2 = 1.627$.


def logistic_lasso_cost(X, y, theta, lam):
    """The log-loss of the model's probabilities, plus λ·Σ|θⱼ| / (2m).

    The penalty's sum starts at j = 1. The arguments, and the rule for scores beyond ±15, are as in logistic_cost.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Fit it as you fitted the lasso: a gradient step on the smooth part, then a soft threshold on $\theta_1, \dots, \theta_n$.
# Again they are all exactly 0 once $\lambda \ge 2 \max_j |x_j^\top (y - \bar{y})|$, where $x_j$ is feature $j$'s column.


def logistic_lasso_fit(X, y, lam):
    """The θ with the least logistic_lasso_cost, as an (n + 1,) array.

    The inputs, the accuracy and the early stop are as in logistic_fit. A θⱼ that is 0 at the minimum must be exactly 0:
    1e-9 will not do. This is enough: from θ = 0, repeat 5,000 times
        1. a step of gradient descent on the log-loss alone, with α = 4m / S (S as in logistic_fit);
        2. for j ≥ 1, replace θⱼ by sign(θⱼ)·max(|θⱼ| − t, 0), where t = αλ / (2m).
    If you want a helper for step 2, define it in this file.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    strengths = np.geomspace(0.3, 100, 30)
    path = np.array([logistic_lasso_fit(X_exams, passed, strength) for strength in strengths])
    plt.figure(figsize=(7, 4))
    plt.axhline(0, color="silver")
    plt.semilogx(strengths, path[:, 1:], label=names)
    plt.gca().set(xlabel="λ", ylabel="coefficient", title="The lasso path")
    plt.legend()
    plt.show()


# ## Decisions
#
# To act on a probability, compare it with a *threshold*: predict class 1 where $p$ is **at least** the threshold. The usual
# choice is ½. Raise it when a false 1 is the costlier error, and lower it when a false 0 is.


def classify(X, theta, threshold):
    """1 for each row whose probability σ(Xθ) is at least threshold, and 0 for the others.

    A probability equal to the threshold gives 1, so at a threshold of 0.5 a score of exactly 0 is class 1.
    X, theta: as in predict_proba. threshold: a number strictly between 0 and 1.
    Returns an (m,) array of 0 and 1, or of booleans.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The share of right answers hides which errors were made. A *confusion matrix* has a row for each true class and a column
# for each predicted one. For true labels 0, 0, 1, 1, 1 and predictions 0, 1, 1, 1, 1 it is
#
# $$\begin{bmatrix} 1 & 1 \\ 0 & 3 \end{bmatrix}.$$
#
# The diagonal counts the right answers. At the top right is the one 0 that was taken for a 1.


def confusion_matrix(y, y_hat, n_classes):
    """A table whose entry [i, j] counts the examples of true class i that were predicted as class j.

    y, y_hat: (m,) integer arrays of labels from 0 to n_classes − 1. There may be more than two classes.
    A class that never occurs still has its row and its column, filled with zeros.
    Returns an (n_classes, n_classes) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    for cut in (0.2, 0.5, 0.8):
        guesses = np.array(classify(X_exams[:, :3], two_features, cut), dtype=int)
        print("threshold", cut)
        print(np.array(confusion_matrix(passed.astype(int), guesses, 2)))


# A higher threshold moves students from the right column to the left: fewer false positives, and more false negatives. These
# counts come from the rows that were fitted, so expect a little worse on next year's class.


# ## Checking and handing in
#
# In this folder, `pytest` checks every exercise, and `pytest -k NAME` checks one. `python logistic_regression.py` runs the examples.
# Hand in this file. README.md has the details.
