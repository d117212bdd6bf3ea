# # Linear regression
#
# How much should a house cost, given its size? **Regression** predicts a quantity from other quantities, the *features*.
# (Predicting a label, such as spam or not, is *classification*.) In this assignment you build the simplest regression
# model, measure how wrong it is, and find its best parameters in two ways.
#
# Throughout, there are $m$ examples and $n$ features. Every function must accept integer arrays as well as floats, and
# must leave its arguments unchanged.
#
# ## The data
#
# Five houses: area in ft², bedrooms, and price in thousands of dollars. Always look before you fit.


import numpy as np


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    houses = np.loadtxt("housing.csv", delimiter=",", skiprows=1)
    labels = ["area (ft²)", "bedrooms", "price ($1000)"]
    areas, prices = houses[:, :1], houses[:, 2]

    # A pair plot: histograms on the diagonal, and each column against each other one.
    figure, grid = plt.subplots(3, 3, figsize=(7, 6), layout="constrained")
    for row in range(3):
        for column in range(3):
            if row == column:
                grid[row, column].hist(houses[:, column], bins=5)
            else:
                grid[row, column].scatter(houses[:, column], houses[:, row])
            grid[row, column].set(xlabel=labels[column], ylabel="houses" if row == column else labels[row])
    plt.show()


# **Question.** Which of these is a regression task?
#
# - **a**: Deciding whether an e-mail is spam
# - **b**: Reading which digit, 0 to 9, a picture shows
# - **c**: Predicting tomorrow's highest temperature
# - **d**: Predicting which of three postcodes a house lies in


choice_task = None  # TODO: one letter in quotes, such as "a"


# ## The model
#
# A linear model predicts
#
# $$\hat{y} = \theta_0 + \theta_1 x_1 + \dots + \theta_n x_n .$$
#
# The *intercept* $\theta_0$ is the odd one out, since no feature multiplies it. Give every example an extra feature that
# is always 1, and it becomes like the others. With those examples as the rows of a matrix $X$, all $m$ predictions are
# one product, $\hat{y} = X\theta$.
#
# For example, the house of 2104 ft² becomes the row $(1, 2104)$. With $\theta = (50, 0.1)$ its predicted price is
# $50 + 210.4 = 260.4$.
#
# In NumPy, `A @ b` is a matrix product, while `A * b` multiplies entry by entry. `A.T` is the transpose, and `A.shape`
# gives the sizes.


def add_intercept(features):
    """Put a column of ones in front of the features.

    features: (m, n) array, a row per example. m or n may be 1.
    Returns X, an (m, n + 1) array whose column 0 is all ones.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict(X, theta):
    """The model's prediction for every row: Xθ.

    X: (m, n + 1) array that already has its column of ones.
    theta: (n + 1,) array.
    Returns an (m,) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# ## The cost
#
# To compare two choices of $\theta$ we need one number that says how wrong each is. Square each error, so that errors
# cannot cancel and large ones count most, and average:
#
# $$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} (\hat{y}_i - y_i)^2 .$$
#
# The ½ is a convenience that cancels when we differentiate. At $\theta = 0$ every prediction is 0, so for our houses
# $J = (400^2 + 330^2 + 369^2 + 232^2 + 540^2) / 10 = 75048.5$.


def cost(X, y, theta):
    """J(θ): the sum of squared errors, divided by 2m.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    print(cost(add_intercept(areas), prices, np.zeros(2)))  # 75048.5


# ## Gradient descent
#
# $J$ is *convex*: a bowl with one lowest point. The *gradient* points up its steepest slope. Entry $j$ is the average of
# each error times that example's feature $j$, and all the entries together are
#
# $$\nabla J(\theta) = \frac{1}{m} X^\top (X\theta - y).$$
#
# At $\theta = 0$, entry 0 is minus the mean price, $-374.2$. It is negative, so raising $\theta_0$ lowers the cost.


def gradient(X, y, theta):
    """The gradient of J at θ: Xᵀ(Xθ − y) / m.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array.
    Returns an (n + 1,) array of floats, even when the inputs are integer arrays.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# To go downhill, step against the gradient. The *learning rate* $\alpha$ sets the length of the step:
#
# $$\theta \leftarrow \theta - \alpha \nabla J(\theta).$$
#
# With $\alpha = 0.1$, the step above takes $\theta_0$ from 0 to $37.42$.


def update(theta, grad, alpha):
    """One step downhill: θ − α·grad.

    theta, grad: (n + 1,) arrays, which may be integer arrays. alpha: the learning rate.
    Returns a new (n + 1,) array, and leaves `theta` as it was.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Now repeat that step, and keep a record of the cost. You may call your earlier functions: a slip in one of them is not
# charged again here.
#
# Let $L$ be the bowl's curvature in its steepest direction (the largest eigenvalue of $X^\top X / m$). The cost never rises when $\alpha < 2/L$. With a larger rate each
# step overshoots by more than the last, and the cost grows without limit.


def gradient_descent(X, y, theta, alpha, n_iters):
    """Take exactly `n_iters` steps of batch gradient descent, starting from `theta`.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array.
    Every θⱼ moves at once, using the gradient from before the step. Never stop early or change
    `alpha`, even if the cost rises. `theta` may be an integer array, and must be left as it was.

    Returns (theta, history): the final (n + 1,) array, and a list in which history[k] is the
    cost after k steps. So history has n_iters + 1 entries, and n_iters may be 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Areas in the thousands make the bowl a long, thin valley, where descent crawls. So here we centre them, and measure
# them in thousands of ft². The next assignment explains why that helps.


if __name__ == "__main__":
    centred = add_intercept((areas - areas.mean()) / 1000)
    start = np.array([0.0, -150.0])
    path = np.array([gradient_descent(centred, prices, start, 0.5, steps)[0] for steps in range(30)])

    intercepts, slopes = np.linspace(-50, 650, 40), np.linspace(-250, 550, 40)
    surface = [[np.ravel(cost(centred, prices, np.array([a, b])))[0] for a in intercepts] for b in slopes]
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    left.contour(intercepts, slopes, surface, levels=np.geomspace(1e3, 1e5, 10), colors="silver")
    left.plot(*path.T, "o-")
    left.set(xlabel="θ₀", ylabel="θ₁", title="Contours of the cost, and the path of descent")
    for rate in (0.1, 0.5, 2.05):
        right.semilogy(gradient_descent(centred, prices, start, rate, 30)[1], label=f"α = {rate}")
    right.set(xlabel="step", ylabel="cost", title="Here 2/L = 2")
    right.legend()
    plt.show()


# ## The exact answer
#
# At the bottom of the bowl the gradient is zero. That gives the *normal equations*,
#
# $$X^\top X \theta = X^\top y ,$$
#
# a linear system that can be solved directly: `np.linalg.solve(A, b)` finds the $x$ with $Ax = b$. They say that the errors
# are *orthogonal* to every column of $X$, meaning that their dot product is 0: nothing that a feature could explain is
# left over.


def least_squares(X, y):
    """The θ with the least cost, found exactly. Anything in `np.linalg` is allowed.

    X: (m, n + 1) array with independent columns, so m ≥ n + 1. y: (m,) array.
    Returns an (n + 1,) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    by_area = least_squares(add_intercept(areas), prices)
    by_both = least_squares(add_intercept(houses[:, :2]), prices)
    print(by_area)  # 26.7899, 0.165119
    print(by_both)  # -70.4346, 0.0638434, 103.436

    span = np.array([[1200.0], [3200.0]])
    plt.scatter(areas, prices, label="houses")
    plt.plot(span, predict(add_intercept(span), by_area), color="C1", label="fitted line")
    plt.xlabel(labels[0])
    plt.ylabel(labels[2])
    plt.legend()
    plt.show()


# **Question.** With area in ft² and price in $1000s, the fitted line is price = 26.8 + 0.165 · area. What does it say?
#
# - **a**: Each extra square foot adds about $0.17 to the prediction
# - **b**: Each extra square foot adds about $165 to the prediction
# - **c**: Each extra square foot adds about $26,800 to the prediction
# - **d**: The cheapest house in the data costs about $26,800


choice_slope = None  # TODO: one letter in quotes, such as "a"


# **Question.** The largest house's price is mistyped as ten times its true value. What happens to the least-squares line?
#
# - **a**: Nothing much: the other houses outvote it
# - **b**: It shifts upward, and keeps its slope
# - **c**: It becomes flatter
# - **d**: It becomes much steeper


choice_outlier = None  # TODO: one letter in quotes, such as "a"


# ## How good is the fit?
#
# The cost is for optimising. For reporting, these are easier to read:
#
# $$\text{RMSE} = \sqrt{\frac{1}{m}\sum_i (y_i - \hat{y}_i)^2}, \qquad
# \text{MAE} = \frac{1}{m}\sum_i |y_i - \hat{y}_i|, \qquad
# R^2 = 1 - \frac{\sum_i (y_i - \hat{y}_i)^2}{\sum_i (y_i - \bar{y})^2}.$$
#
# RMSE and MAE are in the units of $y$. For errors of 3 and −4, the MAE is 3.5 and the RMSE is $\sqrt{12.5} \approx 3.54$.
# The RMSE is never the smaller, since it weighs large errors more. $R^2$ compares the model with always guessing the mean
# $\bar{y}$: it is 1 for a perfect fit, 0 for no better than the mean, and negative for worse.


def rmse(y, y_hat):
    """The root of the mean of the squared errors.

    y: (m,) true values. y_hat: (m,) predictions.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mae(y, y_hat):
    """The mean of the absolute errors.

    y: (m,) true values. y_hat: (m,) predictions.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def r_squared(y, y_hat):
    """R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)², where ȳ is the mean of the true values.

    y: (m,) true values, never all the same. y_hat: (m,) predictions.
    Returns one number, which is negative when the predictions are worse than ȳ.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    for title, used, fitted in (("area", areas, by_area), ("area and bedrooms", houses[:, :2], by_both)):
        guesses = np.array(predict(add_intercept(used), fitted))
        print(title, "RMSE", rmse(prices, guesses), "MAE", mae(prices, guesses), "R²", r_squared(prices, guesses))


# Adding a feature never lowers $R^2$ on the data that was fitted. Whether it helps on *new* houses is another question,
# which the assignment on basis functions takes up.


# ## Checking and handing in
#
# In this folder, `pytest` checks every exercise, and `pytest -k NAME` checks one. `python linear_regression.py` runs the examples.
# Hand in this file. README.md has the details.
