import numpy as np
from reference import cost, gradient, update

from autograder import mistake


@mistake("add_intercept", hint="The ones are in the last column. They go first, so that θ₀ is the intercept.")
def ones_last(features):
    return np.column_stack([features, np.ones(len(features))])


@mistake("add_intercept", hint="The new column holds zeros. It needs ones, or θ₀ would have no effect.")
def zeros_for_ones(features):
    return np.column_stack([np.zeros(len(features)), features])


@mistake("add_intercept", hint="The ones were added as a row. Each example needs its own 1, so add a column.")
def ones_as_a_row(features):
    return np.vstack([np.ones(features.shape[1]), features])


@mistake("add_intercept", hint="The ones replace the first feature. The result needs one more column than `features`.")
def overwrites_first_feature(features):
    return np.column_stack([np.ones(len(features)), features[:, 1:]])


@mistake("add_intercept", hint="It adds a column of ones for every feature. One column is enough, of shape (m, 1).")
def block_of_ones(features):
    return np.hstack([np.ones_like(features), features])


@mistake("predict", hint="Each prediction includes all the ones before it. Start the total again for each row.")
def running_total(X, theta):
    return np.cumsum(X @ theta)


@mistake("predict", hint="`*` multiplies entry by entry. A prediction also adds up each row, which `@` does.")
def elementwise_product(X, theta):
    return X * theta


@mistake("predict", hint="The intercept θ₀ is left out. `X` already has its column of ones, so use all of θ.")
def drops_intercept(X, theta):
    return X[:, 1:] @ theta[1:]


@mistake("predict", hint="θ₀ is added twice. The column of ones in `X` already brings it in.")
def intercept_twice(X, theta):
    return X @ theta + theta[0]


@mistake("predict", hint="Only θ₀ and θ₁ are used. There can be any number of features.")
def predicts_from_one_feature(X, theta):
    return theta[0] + theta[1] * X[:, 1]


@mistake("cost", hint="It multiplies by m where it should divide. Python reads `1/2*m` as (1/2)·m: write `1/(2*m)`.")
def half_times_m(X, y, theta):
    return 1 / 2 * len(y) * np.sum((X @ theta - y) ** 2)


@mistake("cost", hint="This is the plain sum of squared errors. The cost divides it by 2m.")
def plain_sum_of_squares(X, y, theta):
    return np.sum((X @ theta - y) ** 2)


@mistake("cost", hint="The ½ is missing: this is the mean squared error, which is twice the cost.")
def no_half(X, y, theta):
    return np.mean((X @ theta - y) ** 2)


@mistake("cost", hint="It halves the sum, but does not divide by m, the number of rows.")
def not_averaged(X, y, theta):
    return np.sum((X @ theta - y) ** 2) / 2


@mistake("cost", hint="The errors are added up first and squared after, so they cancel. Square each one, then add.")
def squares_the_sum(X, y, theta):
    return np.sum(X @ theta - y) ** 2 / (2 * len(y))


@mistake("cost", hint="The errors are not squared, so those above and below the line cancel.")
def errors_not_squared(X, y, theta):
    return np.sum(X @ theta - y) / (2 * len(y))


@mistake("cost", hint="It takes the size of each error, where the cost takes its square.")
def absolute_errors(X, y, theta):
    return np.sum(np.abs(X @ theta - y)) / (2 * len(y))


@mistake("cost", hint="Shapes (m, 1) and (m,) subtract to an (m, m) table of all pairs. Keep both vectors flat.")
def column_minus_row(X, y, theta):
    return np.sum((X @ theta - y[:, None]) ** 2) / (2 * len(y))


@mistake("cost", hint="Only θ₀ and θ₁ are used. There can be any number of features.")
def cost_of_one_feature(X, y, theta):
    return cost(X[:, :2], y, theta[:2])


@mistake("cost", hint="The first example is left out. Python counts from 0, where the formula counts from 1.")
def cost_skips_the_first(X, y, theta):
    return np.sum((X @ theta - y)[1:] ** 2) / (2 * len(y))


@mistake("cost", hint="Only the last example counts. In a loop, add to the total with `+=`.")
def only_the_last_error(X, y, theta):
    return (X @ theta - y)[-1] ** 2 / (2 * len(y))


@mistake("gradient", hint="The sum over the rows is not divided by m.")
def gradient_not_averaged(X, y, theta):
    return X.T @ (X @ theta - y)


@mistake("gradient", hint="The sign is flipped. The error is prediction minus truth, and the gradient points uphill.")
def truth_minus_prediction(X, y, theta):
    return -gradient(X, y, theta)


@mistake("gradient", hint="It is twice too large. The 2 from the square cancels the ½ in the cost.")
def keeps_the_two(X, y, theta):
    return 2 * gradient(X, y, theta)


@mistake("gradient", hint="It is half what it should be. The cost's ½ cancels against the 2 from the square.")
def keeps_the_half(X, y, theta):
    return gradient(X, y, theta) / 2


@mistake("gradient", hint="Every entry is the mean error. For entry j, weight each error by that row's feature j.")
def errors_not_weighted(X, y, theta):
    return np.full(len(theta), np.mean(X @ theta - y))


@mistake("gradient", hint="An array made like an integer `theta` holds integers, and drops fractions. Make it float.")
def integer_gradient(X, y, theta):
    result = np.zeros_like(theta)
    result[:] = gradient(X, y, theta)
    return result


@mistake("update", hint="It steps uphill. The gradient points to higher cost, so subtract it.")
def steps_uphill(theta, grad, alpha):
    return theta + alpha * grad


@mistake("update", hint="The learning rate is not used. Scale the gradient by `alpha`.")
def no_learning_rate(theta, grad, alpha):
    return theta - grad


@mistake("update", hint="`alpha` scales θ as well. It should scale the gradient alone: check the brackets.")
def scales_theta_too(theta, grad, alpha):
    return alpha * (theta - grad)


@mistake("update", hint="`-=` changes the caller's `theta`, and fails on an integer array. Build a new array.")
def updates_in_place(theta, grad, alpha):
    theta -= alpha * grad
    return theta


def descend(X, y, theta, n_iters, step):
    history = [cost(X, y, theta)]
    for _ in range(n_iters):
        theta = step(theta)
        history.append(cost(X, y, theta))
    return theta, history


def plain_descent(X, y, theta, alpha, n_iters):
    return descend(X, y, theta, n_iters, lambda at: update(at, gradient(X, y, at), alpha))


@mistake("gradient_descent", hint="`history` lacks the starting cost. Record it before the first step.")
def no_starting_cost(X, y, theta, alpha, n_iters):
    theta, history = plain_descent(X, y, theta, alpha, n_iters)
    return theta, history[1:]


@mistake("gradient_descent", hint="`history` lacks the cost after the last step. It needs n_iters + 1 entries.")
def no_final_cost(X, y, theta, alpha, n_iters):
    theta, history = plain_descent(X, y, theta, alpha, n_iters)
    return theta, history[:-1]


@mistake("gradient_descent", hint="It takes one step too many. There are n_iters + 1 costs, but only n_iters steps.")
def one_step_too_many(X, y, theta, alpha, n_iters):
    theta, history = plain_descent(X, y, theta, alpha, n_iters + 1)
    return theta, history[:-1]


@mistake("gradient_descent", hint="The gradient is computed once and reused. Compute it again at each new θ.")
def stale_gradient(X, y, theta, alpha, n_iters):
    return descend(X, y, theta, n_iters, lambda at: update(at, gradient(X, y, theta), alpha))


@mistake("gradient_descent", hint="It starts from zeros. Start from the `theta` that is passed in.")
def starts_from_zeros(X, y, theta, alpha, n_iters):
    return plain_descent(X, y, np.zeros(len(theta)), alpha, n_iters)


@mistake("gradient_descent", hint="Each step is m times too long: the gradient in it is not divided by m.")
def steps_not_averaged(X, y, theta, alpha, n_iters):
    return plain_descent(X, y, theta, alpha * len(y), n_iters)


@mistake("gradient_descent", hint="Each θⱼ moves using the ones already moved. Work out the whole gradient first.")
def one_at_a_time(X, y, theta, alpha, n_iters):
    def step(at):
        at = at.astype(float)
        for j in range(len(at)):
            at[j] -= alpha * gradient(X, y, at)[j]
        return at

    return descend(X, y, theta, n_iters, step)


@mistake(
    "gradient_descent",
    hint="From the second step on, the θⱼ move one at a time. After `theta = new`, both name one array: copy it.",
)
def aliased_after_one_step(X, y, theta, alpha, n_iters):
    new = np.zeros(len(theta))

    def step(at):
        for j in range(len(at)):
            new[j] = at[j] - alpha * gradient(X, y, at)[j]
        return new

    return descend(X, y, theta, n_iters, step)


@mistake("gradient_descent", hint="Only θ₀ and θ₁ move. There can be any number of features.")
def moves_two_parameters(X, y, theta, alpha, n_iters):
    first_two = np.arange(len(theta)) < 2
    return descend(X, y, theta, n_iters, lambda at: update(at, first_two * gradient(X, y, at), alpha))


@mistake("gradient_descent", hint="A copy of an integer `theta` drops the fractions of each step. Make it float first.")
def integer_steps(X, y, theta, alpha, n_iters):
    return descend(X, y, theta, n_iters, lambda at: update(at, gradient(X, y, at), alpha).astype(theta.dtype))


@mistake("least_squares", hint="XᵀX is multiplied where it should be undone. Solve the system, or use its inverse.")
def no_inverse(X, y):
    return X.T @ X @ X.T @ y


@mistake("least_squares", hint="`** -1` and `1 /` invert each entry, not the matrix. Use `np.linalg`.")
def entrywise_inverse(X, y):
    return (1 / (X.T @ X)) @ X.T @ y


@mistake("least_squares", hint="Each θⱼ is fitted as if its column stood alone. They must be solved for together.")
def columns_one_by_one(X, y):
    return X.T @ y / np.sum(X**2, axis=0)


@mistake("least_squares", hint="`np.linalg.lstsq` returns four things. θ is the first of them.")
def whole_lstsq_tuple(X, y):
    return np.linalg.lstsq(X, y, rcond=None)


@mistake("rmse", hint="This is the mean squared error. Take its square root.")
def no_root(y, y_hat):
    return np.mean((y - y_hat) ** 2)


@mistake("rmse", hint="The squared errors are added up but not averaged. Divide by m under the root.")
def root_of_the_sum(y, y_hat):
    return np.sqrt(np.sum((y - y_hat) ** 2))


@mistake("rmse", hint="It divides by m after the root. Take the mean first, and the root last.")
def divides_after_the_root(y, y_hat):
    return np.sqrt(np.sum((y - y_hat) ** 2)) / len(y)


@mistake("rmse", hint="The root is taken of each error, which only undoes its square. Take the mean first.")
def root_before_the_mean(y, y_hat):
    return np.mean(np.abs(y - y_hat))


@mistake("mae", hint="The errors keep their signs, so they cancel. Take the absolute value of each.")
def signed_errors(y, y_hat):
    return np.mean(y - y_hat)


@mistake("mae", hint="The absolute value is taken after the errors have cancelled. Take it of each error first.")
def absolute_value_last(y, y_hat):
    return abs(np.mean(y - y_hat))


@mistake("mae", hint="The errors are added up, but not divided by m.")
def total_error(y, y_hat):
    return np.sum(np.abs(y - y_hat))


@mistake("mae", hint="The first example is left out. Python counts from 0, where the formula counts from 1.")
def mae_skips_the_first(y, y_hat):
    return np.sum(np.abs(y - y_hat)[1:]) / len(y)


@mistake("mae", hint="This is the median of the errors. MAE is their mean.")
def median_error(y, y_hat):
    return np.median(np.abs(y - y_hat))


@mistake("r_squared", hint="This is the share that is left unexplained. R² is 1 minus that.")
def unexplained_share(y, y_hat):
    return np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)


@mistake("r_squared", hint="ȳ is taken from the predictions. It is the mean of the true values, `y`.")
def mean_of_predictions(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y_hat.mean()) ** 2)


@mistake("r_squared", hint="The denominator measures the spread of the predictions. It should be the spread of `y`.")
def spread_of_predictions(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y_hat - y_hat.mean()) ** 2)


@mistake(
    "r_squared", hint="The squared correlation equals R² only for a least-squares fit. Use the docstring's formula."
)
def squared_correlation(y, y_hat):
    return np.corrcoef(y, y_hat)[0, 1] ** 2


@mistake("r_squared", hint="Explained over total spread equals R² only for a least-squares fit. Start from the errors.")
def explained_share(y, y_hat):
    return np.sum((y_hat - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)


@mistake("r_squared", hint="Negative values are cut off at 0. R² is negative for predictions worse than the mean.")
def clipped_at_zero(y, y_hat):
    return max(0, 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2))
