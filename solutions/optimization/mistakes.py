import numpy as np
from reference import (
    describe_run,
    minibatch_epoch,
    minimize,
    minmax_scale,
    numerical_gradient,
    robust_scale,
    standard_scale,
)

from autograder import mistake

FROM_NEW = "The statistics are taken from `new`. They must come from `train`, so that all data is scaled alike."
WHOLE_TABLE = "The statistics are taken over the whole table. Each column needs its own: see NumPy's `axis`."
ZERO_DIVISOR = "A column whose divisor is 0 gives NaN or infinity. Divide that column by 1 instead."
TRUNCATED = "The results are stored in an integer array, which drops their fractions. Make that array float."
AT_LEAST_ONE = "Every divisor below 1 is raised to 1. Replace a divisor only when it is exactly 0."


def scaled(new, centre, spread):
    return (new - centre) / np.where(spread == 0, 1, spread)


def quartile_range(train, axis=0, **options):
    lower, upper = np.percentile(train, [25, 75], axis=axis, **options)
    return upper - lower


@mistake("standard_scale", hint=FROM_NEW)
def mean_and_deviation_of_new(train, new):
    return standard_scale(new, new)


@mistake("standard_scale", hint=WHOLE_TABLE)
def one_mean_for_the_table(train, new):
    return scaled(new, train.mean(), train.std())


@mistake("standard_scale", hint="The standard deviation divides by m − 1 here. This exercise divides by m (ddof=0).")
def sample_deviation(train, new):
    return scaled(new, train.mean(axis=0), train.std(axis=0, ddof=1))


@mistake("standard_scale", hint="It divides by the variance. The standard deviation is the square root of that.")
def divides_by_variance(train, new):
    return scaled(new, train.mean(axis=0), train.var(axis=0))


@mistake("standard_scale", hint="Only the mean is divided. Division comes before subtraction, so check the brackets.")
def divides_only_the_mean(train, new):
    return new - scaled(train.mean(axis=0), 0, train.std(axis=0))


@mistake("standard_scale", hint="It returns `train`, scaled. `train` only supplies the statistics: scale `new`.")
def scales_train(train, new):
    return standard_scale(train, train)


@mistake("standard_scale", hint=AT_LEAST_ONE)
def deviation_at_least_one(train, new):
    return scaled(new, train.mean(axis=0), np.maximum(train.std(axis=0), 1))


@mistake("standard_scale", hint=ZERO_DIVISOR)
def zero_deviation(train, new):
    return (new - train.mean(axis=0)) / train.std(axis=0)


@mistake(
    "standard_scale", hint="A constant column of `train` gives all zeros. Still subtract its mean, and divide by 1."
)
def constant_column_zeroed(train, new):
    return standard_scale(train, new) * (train.std(axis=0) != 0)


@mistake("standard_scale", hint="A constant column of `train` is skipped. Still subtract its mean, and divide by 1.")
def constant_column_skipped(train, new):
    return np.where(train.std(axis=0) == 0, new, standard_scale(train, new))


@mistake("standard_scale", hint=TRUNCATED)
def integer_standard_scores(train, new):
    return standard_scale(train, new).astype(new.dtype)


@mistake("minmax_scale", hint=FROM_NEW)
def range_of_new(train, new):
    return minmax_scale(new, new)


@mistake("minmax_scale", hint=WHOLE_TABLE)
def one_range_for_the_table(train, new):
    return scaled(new, train.min(), np.ptp(train))


@mistake("minmax_scale", hint="It divides by the maximum. The range is the distance from the minimum to the maximum.")
def divides_by_maximum(train, new):
    return scaled(new, train.min(axis=0), train.max(axis=0))


@mistake("minmax_scale", hint="It subtracts the mean. Subtract the minimum, so that the smallest value becomes 0.")
def subtracts_the_mean(train, new):
    return scaled(new, train.mean(axis=0), np.ptp(train, axis=0))


@mistake("minmax_scale", hint="The results are cut off at 0 and 1. A value beyond the range of `train` stays beyond.")
def clipped_to_the_range(train, new):
    return np.clip(minmax_scale(train, new), 0, 1)


@mistake("minmax_scale", hint=AT_LEAST_ONE)
def range_at_least_one(train, new):
    return scaled(new, train.min(axis=0), np.maximum(np.ptp(train, axis=0), 1))


@mistake("minmax_scale", hint=ZERO_DIVISOR)
def zero_range(train, new):
    return (new - train.min(axis=0)) / np.ptp(train, axis=0)


@mistake("minmax_scale", hint=TRUNCATED)
def integer_shares_of_the_range(train, new):
    return minmax_scale(train, new).astype(new.dtype)


@mistake("robust_scale", hint=FROM_NEW)
def quartiles_of_new(train, new):
    return robust_scale(new, new)


@mistake("robust_scale", hint=WHOLE_TABLE)
def one_median_for_the_table(train, new):
    return scaled(new, np.median(train), quartile_range(train, axis=None))


@mistake("robust_scale", hint="It subtracts the mean, which an outlier drags along. Subtract the median.")
def mean_for_median(train, new):
    return scaled(new, train.mean(axis=0), quartile_range(train))


@mistake("robust_scale", hint="It uses the 0.25th and 0.75th percentiles. `np.percentile` counts from 0 to 100.")
def percentiles_as_fractions(train, new):
    return scaled(new, np.median(train, axis=0), np.ptp(np.percentile(train, [0.25, 0.75], axis=0), axis=0))


@mistake("robust_scale", hint="Every sign is flipped. Check the order of both subtractions: the divisor is positive.")
def quartiles_swapped(train, new):
    return scaled(new, np.median(train, axis=0), -quartile_range(train))


@mistake(
    "robust_scale", hint="It subtracts the lower quartile. Subtract the median, so that a typical value becomes 0."
)
def subtracts_lower_quartile(train, new):
    return scaled(new, np.percentile(train, 25, axis=0), quartile_range(train))


@mistake("robust_scale", hint=ZERO_DIVISOR)
def zero_quartile_range(train, new):
    return (new - np.median(train, axis=0)) / quartile_range(train)


@mistake("robust_scale", hint=TRUNCATED)
def integer_robust_scores(train, new):
    return robust_scale(train, new).astype(new.dtype)


def differences(f, theta, nudges):
    return np.array([f(theta + nudge) - f(theta - nudge) for nudge in nudges])


@mistake(
    "numerical_gradient", hint="This is a forward difference, from θ to θ + ε. Look both ways: from θ − ε to θ + ε."
)
def forward_difference(f, theta, eps):
    return np.array([f(theta + nudge) - f(theta) for nudge in eps * np.eye(len(theta))]) / eps


@mistake("numerical_gradient", hint="It is twice too large. The two points are 2ε apart, not ε.")
def divides_by_eps(f, theta, eps):
    return 2 * numerical_gradient(f, theta, eps)


@mistake("numerical_gradient", hint="It multiplies by ε where it should divide. Python reads `a / 2 * eps` as (a/2)·ε.")
def half_times_eps(f, theta, eps):
    return numerical_gradient(f, theta, eps) * eps**2


@mistake("numerical_gradient", hint="All of θ is nudged at once. For entry j, nudge θⱼ alone.")
def nudges_everything(f, theta, eps):
    return differences(f, theta, np.full((len(theta), len(theta)), eps)) / (2 * eps)


@mistake(
    "numerical_gradient", hint="Earlier nudges are still in place for later entries. Start each one from θ itself."
)
def nudges_pile_up(f, theta, eps):
    return differences(f, theta, eps * np.tri(len(theta))) / (2 * eps)


@mistake(
    "numerical_gradient",
    hint="It gives half the slope between θ and θ + ε. Taking ε off a nudged copy only brings it back to θ.",
)
def steps_back_to_theta(f, theta, eps):
    return forward_difference(f, theta, eps) / 2


@mistake("numerical_gradient", hint="The sign is flipped. Subtract the value behind θ from the value ahead of it.")
def behind_minus_ahead(f, theta, eps):
    return -numerical_gradient(f, theta, eps)


@mistake("numerical_gradient", hint="A copy of an integer `theta` cannot hold a nudge smaller than 1. Make it float.")
def integer_nudges(f, theta, eps):
    return numerical_gradient(lambda at: f(at.astype(theta.dtype)), theta, eps)


@mistake("numerical_gradient", hint=TRUNCATED)
def integer_slopes(f, theta, eps):
    return numerical_gradient(f, theta, eps).astype(theta.dtype)


def batches(order, size):
    return [order[start : start + size] for start in range(0, len(order), size)]


def descend(X, y, theta, alpha, groups, divisor=len):
    for group in groups:
        theta = theta - alpha * X[group].T @ (X[group] @ theta - y[group]) / divisor(group)
    return theta


@mistake("minibatch_epoch", hint="The rows are taken as they lie in `X`. Take them in the sequence that `order` gives.")
def ignores_order(X, y, theta, alpha, batch_size, order):
    return minibatch_epoch(X, y, theta, alpha, batch_size, np.arange(len(y)))


@mistake("minibatch_epoch", hint="`X` is put in order but `y` is not, so rows meet the wrong targets. Reorder both.")
def reorders_only_the_features(X, y, theta, alpha, batch_size, order):
    return minibatch_epoch(X[order], y, theta, alpha, batch_size, np.arange(len(y)))


@mistake("minibatch_epoch", hint="Rows left over after the last full batch are dropped. They make one short batch.")
def drops_the_short_batch(X, y, theta, alpha, batch_size, order):
    return descend(X, y, theta, alpha, batches(order, batch_size)[: len(y) // batch_size])


@mistake("minibatch_epoch", hint="A short batch is divided by `batch_size`. Divide by the rows that it really has.")
def divides_by_batch_size(X, y, theta, alpha, batch_size, order):
    return descend(X, y, theta, alpha, batches(order, batch_size), lambda _: batch_size)


@mistake("minibatch_epoch", hint="Each gradient is divided by m, the size of all the data. Average over the batch.")
def divides_by_all_rows(X, y, theta, alpha, batch_size, order):
    return descend(X, y, theta, alpha, batches(order, batch_size), lambda _: len(y))


@mistake("minibatch_epoch", hint="Each gradient is a sum over its batch. It should be the mean.")
def sums_the_batch(X, y, theta, alpha, batch_size, order):
    return descend(X, y, theta, alpha, batches(order, batch_size), lambda _: 1)


@mistake(
    "minibatch_epoch",
    hint="The batches are evened out, as `np.array_split` does. All but the last must have `batch_size` rows.",
)
def evens_out_the_batches(X, y, theta, alpha, batch_size, order):
    return descend(X, y, theta, alpha, np.array_split(order, -(-len(y) // batch_size)))


@mistake("minibatch_epoch", hint="Only the first batch is used. Check that `return` is not inside the loop.")
def first_batch_only(X, y, theta, alpha, batch_size, order):
    return descend(X, y, theta, alpha, [order[:batch_size]])


@mistake(
    "minibatch_epoch", hint="Every gradient is taken at the starting θ. Each batch starts where the last one ended."
)
def gradients_at_the_start(X, y, theta, alpha, batch_size, order):
    return theta + sum(descend(X, y, theta, alpha, [group]) - theta for group in batches(order, batch_size))


@mistake("minibatch_epoch", hint="`-=` changes the caller's `theta`, and fails on an integer array. Build a new array.")
def epoch_in_place(X, y, theta, alpha, batch_size, order):
    theta -= theta - minibatch_epoch(X, y, theta, alpha, batch_size, order)
    return theta


@mistake("momentum_step", hint="θ moves by the old velocity. Update the velocity first, and step with the new one.")
def steps_with_old_velocity(theta, velocity, grad, alpha, beta):
    return theta - alpha * velocity, beta * velocity + grad


@mistake("momentum_step", hint="The gradient is scaled by 1 − β, as in some books. Here it is added in full.")
def averages_the_gradient(theta, velocity, grad, alpha, beta):
    velocity = beta * velocity + (1 - beta) * grad
    return theta - alpha * velocity, velocity


@mistake("momentum_step", hint="α is folded into the velocity, as in some books. Here it scales only the step in θ.")
def rate_inside_the_velocity(theta, velocity, grad, alpha, beta):
    velocity = beta * velocity + alpha * grad
    return theta - velocity, velocity


@mistake("momentum_step", hint="The velocity holds −α times the gradient, as in some books. Here it adds the gradient.")
def velocity_points_downhill(theta, velocity, grad, alpha, beta):
    velocity = beta * velocity - alpha * grad
    return theta + velocity, velocity


@mistake("momentum_step", hint="θ moves by the gradient alone, so the velocity has no effect. Step with the velocity.")
def steps_with_the_gradient(theta, velocity, grad, alpha, beta):
    return theta - alpha * grad, beta * velocity + grad


@mistake("momentum_step", hint="θ is right, but the old velocity is returned. The next step needs the new one.")
def returns_old_velocity(theta, velocity, grad, alpha, beta):
    return theta - alpha * (beta * velocity + grad), velocity


@mistake("momentum_step", hint="The two results are swapped. θ comes first, and the velocity second.")
def velocity_first(theta, velocity, grad, alpha, beta):
    velocity = beta * velocity + grad
    return velocity, theta - alpha * velocity


@mistake("momentum_step", hint="θ moves uphill. The velocity is made of gradients, so subtract it.")
def rolls_uphill(theta, velocity, grad, alpha, beta):
    velocity = beta * velocity + grad
    return theta + alpha * velocity, velocity


def until(flat, grad, theta, alpha, max_iters):
    for steps in range(max_iters):
        if flat(grad(theta)):
            return theta, steps
        theta = theta - alpha * grad(theta)
    return theta, max_iters


@mistake("minimize", hint="It always takes `max_iters` steps. Stop as soon as the gradient's length is at most `tol`.")
def never_stops_early(grad, theta, alpha, tol, max_iters):
    return until(lambda _: False, grad, theta, alpha, max_iters)


@mistake("minimize", hint="It takes one more step after the gradient is small enough. Test first, and step after.")
def steps_before_testing(grad, theta, alpha, tol, max_iters):
    steps = minimize(grad, theta, alpha, tol, max_iters)[1]
    return never_stops_early(grad, theta, alpha, tol, min(steps + 1, max_iters))


@mistake("minimize", hint="θ is right, but the test that stops the run is counted as a step. Count only the moves.")
def counts_the_last_test(grad, theta, alpha, tol, max_iters):
    theta, steps = minimize(grad, theta, alpha, tol, max_iters)
    return theta, min(steps + 1, max_iters)


@mistake("minimize", hint="When the steps run out, the count is one short. A loop's variable ends at max_iters − 1.")
def returns_the_loop_variable(grad, theta, alpha, tol, max_iters):
    theta, steps = minimize(grad, theta, alpha, tol, max_iters)
    return theta, min(steps, max_iters - 1)


@mistake("minimize", hint="It can take max_iters + 1 steps. Check the comparison or the range that ends the loop.")
def one_step_over(grad, theta, alpha, tol, max_iters):
    return minimize(grad, theta, alpha, tol, max_iters + 1)


@mistake("minimize", hint="The squared length of the gradient is compared with `tol`. Take its square root first.")
def squared_length(grad, theta, alpha, tol, max_iters):
    return until(lambda slope: slope @ slope <= tol, grad, theta, alpha, max_iters)


@mistake("minimize", hint="Each entry of the gradient is compared with `tol`. Compare the length of the whole vector.")
def largest_entry(grad, theta, alpha, tol, max_iters):
    return until(lambda slope: np.abs(slope).max() <= tol, grad, theta, alpha, max_iters)


@mistake("minimize", hint="The sizes of the gradient's entries are added up. Its Euclidean length uses their squares.")
def sum_of_sizes(grad, theta, alpha, tol, max_iters):
    return until(lambda slope: np.abs(slope).sum() <= tol, grad, theta, alpha, max_iters)


@mistake("minimize", hint="The length of the step is compared with `tol`. Measure the gradient, before α scales it.")
def length_of_the_step(grad, theta, alpha, tol, max_iters):
    return minimize(grad, theta, alpha, tol / alpha, max_iters)


@mistake("minimize", hint="It goes on when the gradient's length equals `tol` exactly. That is flat enough to stop.")
def strictly_below_tol(grad, theta, alpha, tol, max_iters):
    return until(lambda slope: np.linalg.norm(slope) < tol, grad, theta, alpha, max_iters)


def verdict(diverged, converged):
    return "diverged" if diverged else "converged" if converged else "slow"


def ends_badly(history):
    return describe_run(history, 0) == "diverged"


def last_change(history):
    return abs(history[-1] - history[-2])


@mistake("describe_run", hint='A run that settles above its start is called "converged". Test for divergence first.')
def convergence_first(history, tol):
    return "converged" if last_change(history) <= tol else describe_run(history, tol)


@mistake("describe_run", hint="Any last step downward counts as converged, however large. Use the size of the change.")
def any_fall_converges(history, tol):
    return verdict(ends_badly(history), history[-1] - history[-2] <= tol)


@mistake("describe_run", hint="Any last step upward counts as converged, however large. Use the size of the change.")
def any_rise_converges(history, tol):
    return verdict(ends_badly(history), history[-2] - history[-1] <= tol)


@mistake(
    "describe_run", hint="For divergence, the last cost is compared with the one before. Compare it with the first."
)
def diverged_by_the_last_step(history, tol):
    return verdict(ends_badly(history[-2:]), last_change(history) <= tol)


@mistake("describe_run", hint="For convergence, the last cost is compared with the first. Compare the last two.")
def converged_by_the_whole_run(history, tol):
    return verdict(ends_badly(history), abs(history[-1] - history[0]) <= tol)


@mistake("describe_run", hint="A last cost of NaN is missed: every `>` or `==` with NaN is false. Ask if it is finite.")
def misses_nan(history, tol):
    return verdict(history[-1] > history[0], last_change(history) <= tol)


@mistake("describe_run", hint="A last change of exactly `tol` is called slow. At most `tol` includes `tol` itself.")
def change_strictly_below_tol(history, tol):
    return verdict(ends_badly(history), last_change(history) < tol)


@mistake("describe_run", hint="A last cost equal to the first is called diverged. Only a higher one is.")
def level_is_diverged(history, tol):
    return verdict(ends_badly(history) or history[-1] == history[0], last_change(history) <= tol)
