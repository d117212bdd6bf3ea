# # Regularization
#
# Give least squares many features and few examples, and it will use every one of them to chase noise. The symptom is
# large coefficients that cancel on the training rows and nowhere else. **Regularization** adds a price for large
# coefficients to the cost, so a feature must earn its place. The strength $\lambda \ge 0$ (`lam` in code) sets that price.
#
# As before, $X$ has $m$ rows and a first column of ones, and $\text{SSE} = \sum_i (\hat{y}_i - y_i)^2$ with
# $\hat{y} = X\theta$. **The intercept $\theta_0$ is never penalised**: it only says how high the data sits. Every function
# must accept integer arrays as well as floats, and must leave its arguments unchanged. You may call your earlier
# functions from later ones, and a slip in one is charged only once.
#
# ## The data
#
# Thirty made-up flats: area in m², rooms, distance from the centre in km, age in years, and monthly rent in hundreds of
# dollars. Two more features, the door number and the day of listing, have nothing to do with the rent. Will a model notice?
#
# We standardise each feature to mean 0 and standard deviation 1. For working by hand there is also a tiny example of two
# points: $x = -1, 1$ and $y = 1, 5$. Least squares fits it exactly, with $\theta = (3, 2)$.


import numpy as np


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    flats = np.loadtxt("flats.csv", delimiter=",", skiprows=1)
    names = ["area", "rooms", "distance", "age", "door number", "day listed"]
    raw, rents = flats[:, :-1], flats[:, -1]
    X_flats = np.column_stack([np.ones(len(raw)), (raw - raw.mean(axis=0)) / raw.std(axis=0)])

    X_tiny, y_tiny = np.array([[1.0, -1.0], [1.0, 1.0]]), np.array([1.0, 5.0])


# ## Ridge
#
# Ridge regression charges for the square of each coefficient:
#
# $$J(\theta) = \frac{1}{2m} \left( \text{SSE} + \lambda \sum_{j=1}^{n} \theta_j^2 \right).$$
#
# In the tiny example with $\lambda = 2$, the exact fit $(3, 2)$ costs $(0 + 2 \cdot 4)/4 = 2$. The flatter line $(3, 1)$
# misses each point by 1, yet costs only $(2 + 2 \cdot 1)/4 = 1$.


def ridge_cost(X, y, theta, lam):
    """The ridge cost: (SSE + λ·Σθⱼ²) / (2m), where SSE = Σ(Xθ − y)².

    The penalty's sum starts at j = 1: θ₀ is never penalised.
    X: (m, n + 1) array whose column 0 is all ones. y: (m,) array. theta: (n + 1,) array. lam: λ ≥ 0.
    The arrays may hold integers, and must be left unchanged.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The penalty adds $\lambda\theta_j/m$ to entry $j$ of the gradient, except for $j = 0$. Let $D$ be the identity matrix
# with its top-left entry changed to 0. Then
#
# $$\nabla J(\theta) = \frac{1}{m} \left( X^\top (X\theta - y) + \lambda D \theta \right).$$
#
# At the exact fit above there are no errors, so the gradient is the penalty's alone: $(0, 2)$.


def ridge_gradient(X, y, theta, lam):
    """The gradient of the ridge cost: Xᵀ(Xθ − y) / m, with λθⱼ / m added to each entry j ≥ 1.

    Entry 0 gets nothing added. The arguments are as in ridge_cost: they may hold integers, and must be left unchanged.
    Returns an (n + 1,) array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# You can now find the minimum by gradient descent. Or set the gradient to zero, which gives a linear system:
#
# $$(X^\top X + \lambda D)\,\theta = X^\top y .$$
#
# In the tiny example it reads $2\theta_0 = 6$ and $(2 + \lambda)\theta_1 = 4$. The slope $4/(2 + \lambda)$ shrinks as
# $\lambda$ grows, but never reaches 0.
#
# If you use descent, the step must shrink as $\lambda$ grows. The penalty alone multiplies $\theta_j$ by
# $1 - \alpha\lambda/m$ at each step, so a fixed rate diverges once $\alpha\lambda/m > 2$. The docstring gives a safe one.


def ridge_fit(X, y, lam):
    """The θ with the least ridge cost, as an (n + 1,) array.

    X has its column of ones, and full rank. Its features are roughly standardised, but do not count on a mean of
    exactly 0 or a standard deviation of exactly 1. X and y may hold integers. lam is from 0 to 100·m.

    Use any method but a ready-made solver (np.linalg is fine). Your θ must cost within one part in a million of the
    minimum. The equations in the text give that. So do 5,000 steps of gradient descent from θ = 0 with
        α = m / (S + λ), where S is the sum of the squares of all the entries of X.
    You may stop early once no θⱼ changes by more than 1e-6 in a step.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# A *path* shows each coefficient as $\lambda$ varies. Together they shrink, though a single one may grow for a while: watch
# `rooms` take over some of the work of `area`, with which it is correlated.


if __name__ == "__main__":
    def draw_path(fit, strengths, title):
        path = np.array([fit(X_flats, rents, strength) for strength in strengths])
        plt.figure(figsize=(7, 4))
        plt.axhline(0, color="silver")
        plt.semilogx(strengths, path[:, 1:], label=names)
        plt.gca().set(xlabel="λ", ylabel="coefficient", title=title)
        plt.legend()
        plt.show()


    print(ridge_fit(X_tiny, y_tiny, 2.0))  # 3, 1
    draw_path(ridge_fit, np.geomspace(0.1, 3000, 30), "The ridge path")


# **Question.** You fit ridge regression exactly, with an extremely large λ such as 10¹⁰. What is the result?
#
# - **a**: It overfits: the curve passes through every training point
# - **b**: It underfits: it predicts about the mean of y for every input
# - **c**: It predicts about 0 for every input
# - **d**: The same as least squares, since λ only changes how fast the fit is found


choice_huge_lambda = None  # TODO: one letter in quotes, such as "a"


# ## The lasso
#
# The lasso charges for each coefficient's size instead:
#
# $$J(\theta) = \frac{1}{2m} \left( \text{SSE} + \lambda \sum_{j=1}^{n} |\theta_j| \right).$$
#
# In the tiny example with $\lambda = 2$, the exact fit costs $(0 + 2 \cdot 2)/4 = 1$.


def lasso_cost(X, y, theta, lam):
    """The lasso cost: (SSE + λ·Σ|θⱼ|) / (2m).

    The penalty's sum starts at j = 1, and it too is divided by 2m. The arguments are as in ridge_cost.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# A square's pull towards 0 fades as the coefficient gets small. An absolute value pulls just as hard all the way, so it
# can hold a coefficient at *exactly* 0 and drop that feature from the model.
#
# But $|\theta_j|$ has a corner at 0, and plain descent hops back and forth across it for ever. The remedy is to apply the
# pull separately, and stop at 0. That is the *soft threshold*:
#
# $$\operatorname{soft}(z, t) = \operatorname{sign}(z) \max(|z| - t, 0).$$
#
# With $t = 1$ it takes 3 to 2, −3 to −2, and anything between −1 and 1 to 0.


def soft_threshold(z, t):
    """Move z towards 0 by t, and stop at 0: sign(z)·max(|z| − t, 0).

    z: a number, or a 1-D array whose entries are all treated alike. It may hold integers, and must be left unchanged.
    t: a number ≥ 0.
    Returns a number for a number, and an array for an array.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# To fit the lasso, alternate two moves: an ordinary gradient step on the squared errors, then
# $\theta_j \leftarrow \operatorname{soft}(\theta_j, \alpha\lambda/(2m))$ for every $j \ge 1$. This is *proximal gradient descent*.
#
# In the tiny example the slope comes out as $\operatorname{soft}(2, \lambda/4)$: it is 1.5 at $\lambda = 2$, and 0 from $\lambda = 8$ on. In
# general, all of $\theta_1, \dots, \theta_n$ are 0 once $\lambda \ge 2 \max_j |x_j^\top (y - \bar{y})|$, where $x_j$ is
# feature $j$'s column. For the flats that is about 198.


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
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    print(lasso_fit(X_tiny, y_tiny, 2.0))  # 3, 1.5
    draw_path(lasso_fit, np.geomspace(0.1, 3000, 60), "The lasso path")


# **Question.** A lab measures 500 genes, expects only a few to matter, and wants a model that needs just those. What suits it?
#
# - **a**: Ridge, because it sets the coefficients of useless features to exactly 0
# - **b**: Ridge, because it keeps a little of every feature
# - **c**: The lasso, because it always has the lower training error
# - **d**: The lasso, because it sets the coefficients of useless features to exactly 0


choice_which_penalty = None  # TODO: one letter in quotes, such as "a"


# ## Which features matter?
#
# A standardised coefficient is the change in rent for one standard deviation of its feature, so the sizes can be
# compared. Read them as a rough guide to importance, since correlated features can trade credit between them.


if __name__ == "__main__":
    places = np.arange(len(names))
    fits = {
        "least squares": ridge_fit(X_flats, rents, 0.0),
        "ridge, λ = 15": ridge_fit(X_flats, rents, 15.0),
        "lasso, λ = 15": lasso_fit(X_flats, rents, 15.0),
    }
    plt.figure(figsize=(8, 4))
    for offset, (label, fitted) in zip((-0.27, 0, 0.27), fits.items()):
        plt.bar(places + offset, np.abs(fitted[1:]), width=0.27, label=label)
    plt.xticks(places, names)
    plt.ylabel("size of the standardised coefficient")
    plt.legend()
    plt.show()


# **Question.** Why are features standardised before a penalty is applied?
#
# - **a**: A coefficient's size depends on its feature's units, so the penalty would otherwise hit features unequally
# - **b**: The ridge equations have no solution otherwise
# - **c**: It makes the features uncorrelated
# - **d**: It removes the need to choose λ


choice_standardise = None  # TODO: one letter in quotes, such as "a"


# ## The elastic net
#
# Among correlated features the lasso tends to keep one and drop the rest, while ridge shares the weight out. The elastic
# net mixes the two penalties, giving a share $r$ (`l1_ratio`) to the lasso's:
#
# $$J(\theta) = \frac{1}{2m} \left( \text{SSE} + \lambda \Big( r \sum_{j=1}^{n} |\theta_j| + (1 - r) \sum_{j=1}^{n} \theta_j^2 \Big) \right).$$
#
# In the tiny example with $\lambda = 2$ and $r = ½$, the exact fit costs $(0 + 2 \cdot (1 + 2))/4 = 1.5$.


def elastic_net_cost(X, y, theta, lam, l1_ratio):
    """The elastic-net cost: (SSE + λ·(r·Σ|θⱼ| + (1 − r)·Σθⱼ²)) / (2m), where r is l1_ratio.

    Both sums start at j = 1. 0 ≤ r ≤ 1. The other arguments are as in ridge_cost.
    Returns one number.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# The squared part is smooth, so it joins the gradient step. The absolute part sets the threshold.


def elastic_net_fit(X, y, lam, l1_ratio):
    """The θ with the least elastic-net cost, as an (n + 1,) array. r is l1_ratio, and may be 0 or 1.

    The inputs, the accuracy, the exact zeros and the early stop are as in lasso_fit. This is enough: from θ = 0, repeat
    5,000 times
        1. a step of gradient descent on the ridge cost at strength λ(1 − r), with α = m / (S + λ);
        2. a soft threshold of θ₁…θₙ, but not θ₀, at t = αλr / (2m).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    print(elastic_net_fit(X_tiny, y_tiny, 2.0, 0.5))  # 3, 1.1667
    for share in (0.0, 0.5, 1.0):
        print("r =", share, np.round(elastic_net_fit(X_flats, rents, 15.0, share), 2).tolist())


# ## Choosing λ
#
# The training error cannot choose $\lambda$, since it is always least at $\lambda = 0$. We need rows that the fit has not
# seen. In *$k$-fold cross-validation* the rows are cut into $k$ folds, and each fold in turn is held out to score a fit to
# all the others. With 7 rows and $k = 3$, the folds are rows 0–2, 3–4 and 5–6.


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

    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    print(choose_lambda(X_flats, rents, [0.0, 1.0, 3.0, 10.0, 30.0, 100.0], 5))  # 3.0


# ## The Bayesian view
#
# A penalty is a belief in disguise. Suppose that $y$ is $X\theta$ plus normal noise of variance $\sigma^2$ (`noise_var`).
# Before seeing data, we believe each $\theta_j$ with $j \ge 1$ to be normal around 0 with variance $\tau^2$ (`prior_var`),
# and have no opinion on $\theta_0$. After seeing it, our belief about $\theta$, the *posterior*, is normal with
#
# $$\text{covariance } \Sigma = \left( \frac{X^\top X}{\sigma^2} + \frac{D}{\tau^2} \right)^{-1}, \qquad
# \text{mean } \mu = \frac{\Sigma X^\top y}{\sigma^2}.$$
#
# The mean is exactly the ridge fit at $\lambda = \sigma^2/\tau^2$, and the covariance says how sure we are of it. In the
# tiny example with $\sigma^2 = 2$ and $\tau^2 = 1$, the mean is $(3, 1)$ and the two variances are 1 and ½.


def bayesian_fit(X, y, noise_var, prior_var):
    """The posterior of θ when y = Xθ + noise of variance noise_var, and θⱼ ~ N(0, prior_var) for j ≥ 1.

    θ₀ has a flat prior. With D the identity matrix whose top-left entry is changed to 0,
        cov = (XᵀX / noise_var + D / prior_var)⁻¹   and   mean = cov·Xᵀy / noise_var.
    X, y: as in ridge_fit. noise_var, prior_var: variances (not standard deviations), above 0.
    Returns (mean, cov): an (n + 1,) array and an (n + 1, n + 1) array, right to three decimal places.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    centre, spread = (np.array(part) for part in bayesian_fit(X_flats, rents, 3.0, 1.0))
    plt.figure(figsize=(8, 4))
    plt.axhline(0, color="silver")
    plt.errorbar(names, centre[1:], yerr=2 * np.sqrt(np.diag(spread))[1:], fmt="o", capsize=4)
    plt.gca().set(ylabel="coefficient", title="Posterior means, ± 2 standard deviations")
    plt.show()


# Where a bar crosses 0, thirty flats are too few to tell even the sign of that feature's effect.


# ## Checking and handing in
#
# In this folder, `pytest` checks every exercise, and `pytest -k NAME` checks one. `python regularization.py` runs the examples.
# Hand in this file. README.md has the details.
