# # Scaling and optimization
#
# Gradient descent is one line long, yet it can crawl, explode or stop in the wrong place. In this assignment you build
# the tools that make it dependable: features on a common scale, a way to test a gradient, cheaper and faster steps, and
# rules for when to stop and how to read a run.
#
# Throughout, there are $m$ examples and $n$ features. Every function must accept integer arrays as well as floats, and
# must leave its arguments unchanged.
#
# ## Why scale?
#
# Here are the five houses again. Areas are in the thousands, and bedrooms run from 2 to 4.


import numpy as np


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    houses = np.loadtxt("housing.csv", delimiter=",", skiprows=1)
    sizes, prices = houses[:, :2], houses[:, 2]
    print(houses.astype(int))


# A small change in the weight on area moves the predictions hundreds of times further than the same change in the weight
# on bedrooms. So the cost is a long, thin valley. A learning rate that is safe across the valley barely moves along it.
# Putting the features on one scale makes the valley rounder.
#
# Every scaler subtracts a *centre* from each column, and divides by a *spread*. Two rules hold for all of them:
#
# - **Both numbers come from the training data alone.** A new house must be scaled just as the training houses were, or
#   the weights would mean something else for it. That is why each function takes `train` and `new`. To scale the
#   training data itself, pass it as both.
# - **A spread of 0 is replaced by 1.** A column that never varies would otherwise give 0/0. Its centre is still
#   subtracted.
#
# ## Three scalers
#
# *Standard scaling* uses the mean $\mu$ and the standard deviation $\sigma$:
#
# $$x' = \frac{x - \mu}{\sigma}, \qquad \sigma = \sqrt{\frac{1}{m} \sum_i (x_i - \mu)^2} .$$
#
# Our areas have $\mu = 2104$ and $\sigma = 568.8$, so 3000 ft² becomes $896 / 568.8 = 1.575$.


def standard_scale(train, new):
    """Scale `new`: subtract each column's mean, and divide by its standard deviation.

    The mean and the standard deviation come from `train` alone. The standard deviation divides
    by m, not m − 1 (NumPy's default, ddof=0). Where it is 0, divide by 1 instead.
    Testing `== 0` is enough: the constant columns that are checked hold whole numbers.

    train: (m, n) array. new: (k, n) array. m, k or n may be 1, and both may be integer arrays.
    Returns a new (k, n) array of floats, and leaves both arguments as they were.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# *Min-max scaling* maps the training values onto $[0, 1]$:
#
# $$x' = \frac{x - \min}{\max - \min} .$$
#
# The areas run from 1416 to 3000, so 2104 becomes $688 / 1584 = 0.434$. A new house of 4000 ft² becomes 1.631.


def minmax_scale(train, new):
    """Scale `new`: subtract each column's minimum, and divide by its range (maximum − minimum).

    The minimum and the range come from `train` alone, so values of `new` may land outside [0, 1]:
    leave them there. Where the range is 0, divide by 1 instead.

    train: (m, n) array. new: (k, n) array. m, k or n may be 1, and both may be integer arrays.
    Returns a new (k, n) array of floats, and leaves both arguments as they were.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# *Robust scaling* looks only at the middle of the data. It uses the median, and the distance between the quartiles $Q_1$
# and $Q_3$, which are the 25th and 75th percentiles:
#
# $$x' = \frac{x - \text{median}}{Q_3 - Q_1} .$$
#
# The areas have median 2104 and quartiles 1600 and 2400, so 3000 becomes $896 / 800 = 1.12$.


def robust_scale(train, new):
    """Scale `new`: subtract each column's median, and divide by its interquartile range.

    That range is the 75th percentile minus the 25th, as `np.percentile` gives them by default. It and
    the median come from `train` alone. Where it is 0, divide by 1 instead. That can happen even in
    a column that is not constant.

    train: (m, n) array. new: (k, n) array. m, k or n may be 1, and both may be integer arrays.
    Returns a new (k, n) array of floats, and leaves both arguments as they were.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Now suppose that a mansion of 30,000 ft² joins the training data. Watch what becomes of the five ordinary houses.


if __name__ == "__main__":
    areas = sizes[:, :1]
    with_mansion = np.vstack([areas, [[30000]]])
    figure, panels = plt.subplots(1, 2, figsize=(10, 2.8), sharex=True, sharey=True, layout="constrained")
    for panel, learnt_from, title in zip(panels, (areas, with_mansion), ("Five houses", "Five houses and a mansion")):
        for label, scaler in (("standard", standard_scale), ("min-max", minmax_scale), ("robust", robust_scale)):
            panel.plot(np.ravel(scaler(learnt_from, areas)), [label] * 5, "o", alpha=0.6)
        panel.set(xlabel="scaled area of the five houses", title=title)
        panel.margins(y=0.3)
    plt.show()


# **Question.** Among 1,000 incomes, three are a thousand times the rest. Which scaler keeps the other 997 well spread out?
#
# - **a**: `standard_scale`
# - **b**: `minmax_scale`
# - **c**: `robust_scale`
# - **d**: All three do equally well


choice_scaler = None  # TODO: one letter in quotes, such as "a"


# ## Testing a gradient
#
# A wrong gradient often still lowers the cost, so the bug hides. To test one, measure the slope directly. Nudge one
# $\theta_j$ by a small $\varepsilon$ each way, and hold the others still:
#
# $$\frac{\partial f}{\partial \theta_j} \approx
# \frac{f(\theta + \varepsilon e_j) - f(\theta - \varepsilon e_j)}{2\varepsilon} .$$
#
# Here $e_j$ is 1 in place $j$ and 0 elsewhere. Take $f = x^2 + xy + y^2$ at $(1, 1)$, with $\varepsilon = 0.1$. Nudging
# $x$ gives $(3.31 - 2.71) / 0.2 = 3$, which is exactly $2x + y$. This *central difference* is exact on any quadratic, and
# on other smooth functions its error shrinks like $\varepsilon^2$. It takes two calls of $f$ for every parameter, so it
# is for testing and not for training.


def numerical_gradient(f, theta, eps):
    """Estimate the gradient of `f` at `theta` by central differences.

    Entry j is (f(θ + ε·eⱼ) − f(θ − ε·eⱼ)) / (2ε), where eⱼ is 1 in place j and 0 elsewhere.

    f: a function that takes one (d,) array and returns a number.
    theta: (d,) array, for any d ≥ 1. It may be an integer array, and must be left as it was: nudge a float copy.
    eps: the nudge ε > 0. Use it as given, even when it is large.
    Returns a (d,) array of floats.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Smaller is not always better: two nearly equal floats lose their digits when they are subtracted.


if __name__ == "__main__":
    point = np.array([1.0, 2.0])
    by_calculus = np.array([2 * 1 * 2, 1**2 + np.cos(2)])  # the gradient of x²y + sin y is (2xy, x² + cos y)
    trial_nudges = np.logspace(-13, 0, 27)
    estimates = [numerical_gradient(lambda t: t[0] ** 2 * t[1] + np.sin(t[1]), point, size) for size in trial_nudges]
    plt.loglog(trial_nudges, np.abs(estimates - by_calculus).max(axis=1), "o-")
    plt.xlabel("ε")
    plt.ylabel("error of the estimate")
    plt.show()


# ## Mini-batches
#
# Batch descent reads all $m$ rows before it takes one step. A few rows are enough to tell roughly which way is down. So
# shuffle the rows, cut them into *batches*, and take a step for each batch $B$ of $b$ rows:
#
# $$\theta \leftarrow \theta - \frac{\alpha}{b} X_B^\top (X_B \theta - y_B) .$$
#
# One pass over all the rows is an *epoch*. With batches of one row, this is *stochastic* gradient descent.
#
# For example, with the order $(3, 0, 4, 1, 2)$ and a batch size of 2, the batches are rows $(3, 0)$, rows $(4, 1)$ and
# row $(2)$ alone. From $\theta = 0$ with $\alpha = 0.1$, the first takes $\theta_0$ to $0.1 \cdot (232 + 400) / 2 = 31.6$.


def minibatch_epoch(X, y, theta, alpha, batch_size, order):
    """One pass of mini-batch gradient descent for linear regression.

    The first batch is the rows named by the first `batch_size` entries of `order`, the second batch by the
    next `batch_size`, and so on. The last batch may be short, and is used all the same. `batch_size` may
    exceed m. After each batch, θ ← θ − α·X_Bᵀ(X_B θ − y_B) / b, where b is the number of rows in that batch.

    X: (m, n + 1) array. y: (m,) array. theta: (n + 1,) array. All three may be integer arrays.
    order: (m,) integer array that holds each of 0 … m − 1 once. It is already shuffled.
    Returns the final θ as a new (n + 1,) array, and leaves every argument as it was.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Small batches gain more in each epoch, though they jitter a little around the minimum. Without scaling, the rate has to
# be so small that the run soon stalls.


if __name__ == "__main__":
    def errors_by_epoch(inputs, rate, size):
        design = np.column_stack([np.ones(5), inputs])
        shuffler, weights, record = np.random.default_rng(0), np.zeros(3), []
        for _ in range(81):
            record.append(np.linalg.norm(design @ weights - prices) / np.sqrt(5))
            weights = np.array(minibatch_epoch(design, prices, weights, rate, size, shuffler.permutation(5)))
        return record


    for size in (5, 2, 1):
        plt.semilogy(errors_by_epoch(standard_scale(sizes, sizes), 0.1, size), label=f"scaled, batches of {size}")
    plt.semilogy(errors_by_epoch(sizes, 1e-7, 5), "--", color="grey", label="unscaled, batches of 5, α = 1e-7")
    plt.xlabel("epoch")
    plt.ylabel("RMSE ($1000)")
    plt.legend()
    plt.show()


# ## Momentum
#
# In a thin valley, the gradient mostly points across it. *Momentum* keeps a running total of past gradients, the
# *velocity* $v$. Pushes that alternate cancel out, and pushes that agree add up:
#
# $$v \leftarrow \beta v + \nabla J(\theta), \qquad \theta \leftarrow \theta - \alpha v .$$
#
# With $\theta = 1$, $v = 2$, a gradient of 3, $\alpha = 0.1$ and $\beta = 0.5$, the velocity becomes 4 and $\theta$
# becomes 0.6. Books differ on where $\alpha$ and $\beta$ go, so follow this version.


def momentum_step(theta, velocity, grad, alpha, beta):
    """One step with momentum: first v ← βv + grad, and then θ ← θ − αv with that new v.

    theta, velocity, grad: (d,) arrays. They may be integer arrays, and must be left as they were.
    alpha: the learning rate. beta: the share of the old velocity that is kept, 0 ≤ β < 1.
    Returns (theta, velocity): the two new (d,) arrays.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    def valley(t):
        return (t[0] ** 2 + 25 * t[1] ** 2) / 2


    grid = np.meshgrid(np.linspace(-11, 3, 80), np.linspace(-1.6, 1.6, 80))
    figure, panels = plt.subplots(1, 2, figsize=(10, 3.5), sharey=True, layout="constrained")
    for panel, kept in zip(panels, (0.0, 0.5)):
        path, speed = [np.array([-10.0, 1.0])], np.zeros(2)
        for _ in range(20):
            downhill = np.array(numerical_gradient(valley, path[-1], 1e-4))
            place, speed = np.array(momentum_step(path[-1], speed, downhill, 0.07, kept))
            path.append(place)
        panel.contour(*grid, valley(grid), levels=12, colors="silver")
        panel.plot(*np.transpose(path), "o-", markersize=4)
        panel.plot(0, 0, "k+", markersize=14)
        panel.set(xlabel="θ₀", ylabel="θ₁", title=f"20 steps with β = {kept}")
    plt.show()


# ## When to stop
#
# A fixed number of steps is either wasteful or too few. It is better to stop when the ground is flat:
#
# $$\|\nabla f(\theta)\|_2 = \sqrt{\sum_j \left(\frac{\partial f}{\partial \theta_j}\right)^2} \le \text{tol} .$$
#
# Keep a limit on the steps as well, in case that never happens. For $f = \theta^2 / 2$ the gradient is $\theta$. From 8
# with $\alpha = 0.5$ the run goes 8, 4, 2, 1. With a tolerance of 1.5 it stops at 1, after 3 steps.


def minimize(grad, theta, alpha, tol, max_iters):
    """Take steps θ ← θ − α·grad(θ) until the ground is flat, or `max_iters` steps have been taken.

    Before each step, the first included, stop if the Euclidean length ‖grad(θ)‖₂ is at most `tol`.
    A length exactly equal to `tol` stops it.

    grad: a function that takes one (d,) array and returns the gradient there, a (d,) array.
    theta: the start, a (d,) array. It may be an integer array, and must be left as it was.
    Returns (theta, steps): the final (d,) array, and how many steps were taken, from 0 to `max_iters`.
    `max_iters` may be 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


# Flat does not mean lowest. The cost of linear regression has one minimum, but this curve has two.


if __name__ == "__main__":
    def wells(t):
        return t**4 - 2 * t**2 + 0.5 * t


    span = np.linspace(-1.7, 1.7, 200)
    plt.plot(span, wells(span), color="silver")
    for begin, colour in ((-0.1, "C0"), (0.35, "C1"), (1.55, "C2")):
        end, taken = minimize(lambda t: 4 * t**3 - 4 * t + 0.5, np.array([begin]), 0.02, 1e-4, 1000)
        plt.plot(begin, wells(begin), "o", color=colour, label=f"from {begin} to {end[0]:.2f} in {taken} steps")
        plt.annotate("", (end[0], wells(end[0])), (begin, wells(begin)), arrowprops={"arrowstyle": "->", "color": colour})
    plt.xlabel("θ")
    plt.ylabel("f(θ)")
    plt.legend()
    plt.show()


# **Question.** θ sits exactly at a local minimum, and a deeper one lies nearby. What does the next step of plain descent do?
#
# - **a**: It leaves θ where it is
# - **b**: It moves θ towards the deeper minimum
# - **c**: It moves θ by α, in a random direction
# - **d**: It leaves the minimum, provided that α is large enough


choice_local_minimum = None  # TODO: one letter in quotes, such as "a"


# ## Reading a run
#
# The record of the cost tells you what to do next. With a tolerance of 0.01:
#
# | Costs | Verdict | Why |
# |---|---|---|
# | 9, 30, 400 | diverged | It ends above its start |
# | 9, inf, NaN | diverged | The numbers overflowed |
# | 9, 2.004, 2.001 | converged | The last change is within the tolerance |
# | 9, 8, 7 | slow | It is still moving |
#
# Take care with NaN, "not a number": it is neither above, below nor equal to anything, itself included.


def describe_run(history, tol):
    """Say how a run of descent went. The first of these that applies is the answer:

    "diverged"   the last cost is not finite (inf, -inf or NaN), or is strictly above the first cost
    "converged"  the last two costs differ by at most `tol`, in either direction; exactly `tol` counts
    "slow"       anything else

    history: a list of two or more costs, the earliest first. Leave it as it was.
    Returns one of those three strings.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


if __name__ == "__main__":
    for rate in (0.002, 0.4, 1.4):
        record = errors_by_epoch(standard_scale(sizes, sizes), rate, 5)[:41]
        plt.semilogy(record, label=f"α = {rate}: {describe_run(record, 0.01)}")
    plt.ylim(10, 1e4)
    plt.xlabel("step")
    plt.ylabel("RMSE ($1000)")
    plt.legend()
    plt.show()


# **Question.** In run A the cost falls at every step, but is still falling after 10,000. In run B it grows at every step. Both use batch descent on the same linear regression. What should you try?
#
# - **a**: A larger α in both
# - **b**: A smaller α in both
# - **c**: A smaller α in A, and a larger α in B
# - **d**: A larger α in A, and a smaller α in B


choice_learning_rate = None  # TODO: one letter in quotes, such as "a"


# ## Checking and handing in
#
# In this folder, `pytest` checks every exercise, and `pytest -k NAME` checks one. `python optimization.py` runs the examples.
# Hand in this file. README.md has the details.
