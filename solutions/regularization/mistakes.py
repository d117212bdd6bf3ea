import numpy as np
from reference import (
    bayesian_fit,
    coordinate_descent,
    elastic_net_cost,
    elastic_net_fit,
    lasso_cost,
    lasso_fit,
    penalised,
    ridge_cost,
    ridge_fit,
    ridge_gradient,
    soft_threshold,
)

from autograder import mistake

INTERCEPT = "θ₀ is being penalised. The penalty's sum starts at j = 1."
UNSCALED = "The penalty is not divided by 2m. The division covers the penalty as well as the squared errors."
HALF_TIMES_M = "It multiplies by m where it should divide. Python reads `1/2*m` as (1/2)·m: write `1/(2*m)`."
ZEROES_THETA = "It sets the caller's `theta[0]` to 0. Skip the intercept with a slice, or work on a copy."
NO_PENALTY = "λ has no effect: this is the plain least-squares fit."
SHRUNK_INTERCEPT = "θ₀ is being shrunk along with the rest. The penalty and the threshold are for θ₁…θₙ alone."
DOUBLE_THRESHOLD = "The pull towards 0 is twice too strong. The cost divides |θⱼ| by 2m, and no square cancels that 2."


def cost_with(X, y, theta, penalty):
    return (np.sum((X @ theta - y) ** 2) + penalty) / (2 * len(y))


@mistake("ridge_cost", hint=INTERCEPT)
def ridge_penalises_intercept(X, y, theta, lam):
    return cost_with(X, y, theta, lam * theta @ theta)


@mistake("ridge_cost", hint=UNSCALED)
def ridge_penalty_unscaled(X, y, theta, lam):
    return ridge_cost(X, y, theta, 2 * len(y) * lam)


@mistake("ridge_cost", hint="The penalty is twice too large. It is divided by 2m, like the squared errors.")
def ridge_penalty_doubled(X, y, theta, lam):
    return ridge_cost(X, y, theta, 2 * lam)


@mistake("ridge_cost", hint="The penalty is multiplied by m, not divided. Python reads `lam/2*m` as (λ/2)·m.")
def ridge_penalty_times_m(X, y, theta, lam):
    return ridge_cost(X, y, theta, lam * len(y) ** 2)


@mistake("ridge_cost", hint=HALF_TIMES_M)
def ridge_half_times_m(X, y, theta, lam):
    return ridge_cost(X, y, theta, lam) * len(y) ** 2


@mistake("ridge_cost", hint="The penalty adds up the θⱼ without squaring them.")
def penalty_not_squared(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(theta[1:]))


@mistake("ridge_cost", hint="The θⱼ are added up first and squared after, so they cancel. Square each one, then add.")
def penalty_squares_the_sum(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(theta[1:]) ** 2)


@mistake("ridge_cost", hint="θ₀ is missing from the predictions. It is left out of the penalty only.")
def intercept_left_out_of_predictions(X, y, theta, lam):
    return ridge_cost(X, y, penalised(X) * theta, lam)


@mistake("ridge_cost", hint=ZEROES_THETA)
def ridge_cost_zeroes_theta(X, y, theta, lam):
    cost = ridge_cost(X, y, theta, lam)
    theta[0] = 0
    return cost


@mistake("ridge_gradient", hint="Entry 0 gets a penalty term too. θ₀ is not penalised, so that entry ignores λ.")
def gradient_penalises_intercept(X, y, theta, lam):
    return (X.T @ (X @ theta - y) + lam * theta) / len(y)


@mistake("ridge_gradient", hint="The penalty's term is not divided by m.")
def gradient_penalty_unscaled(X, y, theta, lam):
    return ridge_gradient(X, y, theta, lam * len(y))


@mistake("ridge_gradient", hint="The penalty's term is half what it should be. The 2 from θⱼ² cancels the one in 2m.")
def gradient_penalty_halved(X, y, theta, lam):
    return ridge_gradient(X, y, theta, lam / 2)


@mistake("ridge_gradient", hint="The penalty's term is twice too large. The 2 from θⱼ² cancels the one in 2m.")
def gradient_penalty_doubled(X, y, theta, lam):
    return ridge_gradient(X, y, theta, 2 * lam)


@mistake("ridge_gradient", hint="The penalty's term is subtracted. It adds to the cost, so it adds to the gradient.")
def gradient_penalty_subtracted(X, y, theta, lam):
    return ridge_gradient(X, y, theta, -lam)


@mistake("ridge_gradient", hint="The sum of the θⱼ is added to each entry. Entry j gets a term from its own θⱼ alone.")
def whole_penalty_in_each_entry(X, y, theta, lam):
    return ridge_gradient(X, y, theta, 0) + penalised(X) * lam * np.sum(theta[1:]) / len(y)


@mistake("ridge_gradient", hint=ZEROES_THETA)
def gradient_zeroes_theta(X, y, theta, lam):
    gradient = ridge_gradient(X, y, theta, lam)
    theta[0] = 0
    return gradient


@mistake("ridge_gradient", hint="An array made like an integer `theta` drops fractions. Make it float.")
def integer_gradient(X, y, theta, lam):
    return ridge_gradient(X, y, theta, lam).astype(theta.dtype)


@mistake("ridge_fit", hint="θ₀ is being shrunk along with the rest. λ must not reach the intercept's equation.")
def ridge_fit_shrinks_intercept(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@mistake(
    "ridge_fit", hint="The penalty is m times too strong. Divide both the errors and the penalty by m, or neither."
)
def ridge_fit_m_times_too_strong(X, y, lam):
    return ridge_fit(X, y, lam * len(y))


@mistake("ridge_fit", hint="The penalty is m times too weak. Divide both the errors and the penalty by m, or neither.")
def ridge_fit_m_times_too_weak(X, y, lam):
    return ridge_fit(X, y, lam / len(y))


@mistake("ridge_fit", hint="The penalty is half as strong as it should be. The 2 from θⱼ² cancels the one in 2m.")
def ridge_fit_half_strength(X, y, lam):
    return ridge_fit(X, y, lam / 2)


@mistake("ridge_fit", hint=NO_PENALTY)
def ridge_fit_ignores_lambda(X, y, lam):
    return ridge_fit(X, y, 0)


@mistake("ridge_fit", hint="λ is added to every entry of XᵀX. It belongs on the diagonal, and not in the first place.")
def lambda_added_everywhere(X, y, lam):
    return np.linalg.solve(X.T @ X + lam, X.T @ y)


@mistake("ridge_fit", hint="θ₀ is set to the mean of y. That is right only when every feature has a mean of 0.")
def intercept_is_the_mean(X, y, lam):
    return np.append(y.mean(), ridge_fit(X, y, lam)[1:])


@mistake("ridge_fit", hint="With an integer `X`, the matrix that λ goes into drops its fraction. Make that float.")
def integer_lambda(X, y, lam):
    return ridge_fit(X, y, X.dtype.type(lam))


@mistake("lasso_cost", hint=INTERCEPT)
def lasso_penalises_intercept(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(np.abs(theta)))


@mistake("lasso_cost", hint="The θⱼ keep their signs, so a negative one lowers the penalty. Use absolute values.")
def no_absolute_value(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(theta[1:]))


@mistake("lasso_cost", hint="The absolute value is taken after the θⱼ have cancelled. Take it of each one first.")
def absolute_value_of_the_sum(X, y, theta, lam):
    return cost_with(X, y, theta, lam * abs(np.sum(theta[1:])))


@mistake("lasso_cost", hint="This is the ridge cost. The lasso penalises the size of each θⱼ, not its square.")
def lasso_cost_is_ridge(X, y, theta, lam):
    return ridge_cost(X, y, theta, lam)


@mistake("lasso_cost", hint=UNSCALED)
def lasso_penalty_unscaled(X, y, theta, lam):
    return lasso_cost(X, y, theta, 2 * len(y) * lam)


@mistake("lasso_cost", hint="The penalty is twice too large. It is divided by 2m, like the squared errors.")
def lasso_penalty_doubled(X, y, theta, lam):
    return lasso_cost(X, y, theta, 2 * lam)


@mistake("soft_threshold", hint="Values beyond t are kept as they are. They must move towards 0 by t as well.")
def hard_threshold(z, t):
    return np.where(np.abs(z) > t, z, 0.0)


@mistake("soft_threshold", hint="The sign is lost. A negative z must stay negative, or become 0.")
def loses_the_sign(z, t):
    return np.maximum(np.abs(z) - t, 0)


@mistake("soft_threshold", hint="Every negative z becomes 0. It is the size of z that is compared with t.")
def zeroes_all_negatives(z, t):
    return np.maximum(z - t, 0)


@mistake("soft_threshold", hint="Values within t of 0 overshoot to the other side. They must stop at 0.")
def overshoots_zero(z, t):
    return z - np.sign(z) * t


@mistake("soft_threshold", hint="`if` and Python's `max` take one number at a time. For arrays, see `np.maximum`.")
def numbers_only(z, t):
    return np.sign(z) * max(abs(z) - t, 0)


@mistake("soft_threshold", hint="`np.max` finds an array's largest entry. To compare each with 0, use `np.maximum`.")
def max_for_maximum(z, t):
    return np.sign(z) * np.max(np.abs(z) - t, 0)


@mistake("soft_threshold", hint="An array made like an integer `z` drops fractions. Make it float.")
def integer_threshold(z, t):
    return soft_threshold(z, t).astype(np.asarray(z).dtype)


@mistake("lasso_fit", hint=SHRUNK_INTERCEPT)
def lasso_fit_shrinks_intercept(X, y, lam):
    return coordinate_descent(X, y, np.full(X.shape[1], lam), np.zeros(X.shape[1]))


@mistake("lasso_fit", hint=DOUBLE_THRESHOLD)
def lasso_threshold_doubled(X, y, lam):
    return lasso_fit(X, y, 2 * lam)


@mistake("lasso_fit", hint="The pull towards 0 is 2m times too strong. The cost divides the penalty by 2m.")
def lasso_threshold_unscaled(X, y, lam):
    return lasso_fit(X, y, 2 * len(y) * lam)


@mistake("lasso_fit", hint="The pull towards 0 is n + 1 times too strong, as when the threshold is not scaled by α.")
def threshold_without_the_step(X, y, lam):
    return lasso_fit(X, y, lam * X.shape[1])


@mistake("lasso_fit", hint="This is the least-squares fit, thresholded once. Threshold after every step instead.")
def thresholds_once(X, y, lam):
    theta = ridge_fit(X, y, 0)
    return np.append(theta[0], soft_threshold(theta[1:], lam / (2 * len(y))))


@mistake("lasso_fit", hint="This is the ridge fit. The lasso's penalty acts through the soft threshold alone.")
def lasso_fit_is_ridge(X, y, lam):
    return ridge_fit(X, y, lam)


@mistake("lasso_fit", hint="This is the elastic net with both penalties at full strength. Leave out the ridge term.")
def keeps_the_ridge_term(X, y, lam):
    return elastic_net_fit(X, y, 2 * lam, 0.5)


@mistake("lasso_fit", hint=NO_PENALTY)
def lasso_fit_ignores_lambda(X, y, lam):
    return ridge_fit(X, y, 0)


@mistake("elastic_net_cost", hint="The shares are swapped. `l1_ratio` goes with the absolute values.")
def cost_shares_swapped(X, y, theta, lam, l1_ratio):
    return elastic_net_cost(X, y, theta, lam, 1 - l1_ratio)


@mistake("elastic_net_cost", hint="θ₀ is being penalised. Both of the penalty's sums start at j = 1.")
def net_penalises_intercept(X, y, theta, lam, l1_ratio):
    return cost_with(X, y, theta, lam * (l1_ratio * np.sum(np.abs(theta)) + (1 - l1_ratio) * theta @ theta))


@mistake("elastic_net_cost", hint="The squared errors are counted twice. The ridge and lasso costs each include them.")
def errors_counted_twice(X, y, theta, lam, l1_ratio):
    return lasso_cost(X, y, theta, lam * l1_ratio) + ridge_cost(X, y, theta, lam * (1 - l1_ratio))


@mistake("elastic_net_cost", hint="λ multiplies the absolute values but not the squares. Check the brackets.")
def lambda_on_one_term(X, y, theta, lam, l1_ratio):
    return cost_with(X, y, theta, lam * l1_ratio * np.sum(np.abs(theta[1:])) + (1 - l1_ratio) * theta[1:] @ theta[1:])


@mistake("elastic_net_cost", hint=UNSCALED)
def net_penalty_unscaled(X, y, theta, lam, l1_ratio):
    return elastic_net_cost(X, y, theta, 2 * len(y) * lam, l1_ratio)


def net_with(X, y, l1, l2):
    return coordinate_descent(X, y, l1 * penalised(X), l2 * penalised(X))


@mistake("elastic_net_fit", hint="The shares are swapped. `l1_ratio` goes with the threshold, and the rest with ridge.")
def fit_shares_swapped(X, y, lam, l1_ratio):
    return elastic_net_fit(X, y, lam, 1 - l1_ratio)


@mistake("elastic_net_fit", hint=SHRUNK_INTERCEPT)
def net_fit_shrinks_intercept(X, y, lam, l1_ratio):
    strengths = np.full(X.shape[1], lam)
    return coordinate_descent(X, y, l1_ratio * strengths, (1 - l1_ratio) * strengths)


@mistake("elastic_net_fit", hint="The ridge part uses all of λ. Its share is 1 − `l1_ratio`.")
def ridge_part_at_full_strength(X, y, lam, l1_ratio):
    return net_with(X, y, lam * l1_ratio, lam)


@mistake("elastic_net_fit", hint="The threshold uses all of λ. Its share is `l1_ratio`.")
def lasso_part_at_full_strength(X, y, lam, l1_ratio):
    return net_with(X, y, lam, lam * (1 - l1_ratio))


@mistake("elastic_net_fit", hint=DOUBLE_THRESHOLD)
def net_threshold_doubled(X, y, lam, l1_ratio):
    return net_with(X, y, 2 * lam * l1_ratio, lam * (1 - l1_ratio))


@mistake("elastic_net_fit", hint="This averages a ridge fit and a lasso fit. Mix the penalties, and fit once.")
def averages_two_fits(X, y, lam, l1_ratio):
    return l1_ratio * lasso_fit(X, y, lam) + (1 - l1_ratio) * ridge_fit(X, y, lam)


def blocks(y, k):
    return np.array_split(np.arange(len(y)), k)


def held_out(X, y, lam, folds):
    """Each fold's rows, with the fit to the other rows."""
    return [(X[f], y[f], ridge_fit(np.delete(X, f, axis=0), np.delete(y, f), lam)) for f in folds]


def score(X, y, lam, folds):
    return np.mean([ridge_cost(*fold, 0) for fold in held_out(X, y, lam, folds)])


@mistake(
    "choose_lambda", hint="It always picks the smallest λ, as training error does. Score on rows the fit never saw."
)
def scores_on_training_rows(X, y, lams, k):
    return min(lams)


@mistake("choose_lambda", hint="It returns the best λ's position in `lams`. Return the λ itself.")
def returns_the_position(X, y, lams, k):
    return np.argmin([score(X, y, lam, blocks(y, k)) for lam in lams])


@mistake("choose_lambda", hint="It picks the λ with the largest error. The least error wins.")
def picks_the_worst(X, y, lams, k):
    return max(lams, key=lambda lam: score(X, y, lam, blocks(y, k)))


@mistake("choose_lambda", hint="Only the last fold counts. Keep each fold's error, and average all k.")
def last_fold_only(X, y, lams, k):
    return min(lams, key=lambda lam: score(X, y, lam, blocks(y, k)[-1:]))


@mistake("choose_lambda", hint="The validation score includes the penalty. That is for fitting: score by errors alone.")
def scores_with_the_penalty(X, y, lams, k):
    return min(lams, key=lambda lam: sum(ridge_cost(*fold, lam) for fold in held_out(X, y, lam, blocks(y, k))))


@mistake(
    "choose_lambda", hint="All the squared errors are pooled, so larger folds count more. Average each fold first."
)
def pools_the_folds(X, y, lams, k):
    return min(lams, key=lambda lam: sum(len(f[1]) * ridge_cost(*f, 0) for f in held_out(X, y, lam, blocks(y, k))))


@mistake("choose_lambda", hint="Folds of `m // k` rows leave the last rows in no fold. See `np.array_split`.")
def drops_leftover_rows(X, y, lams, k):
    return min(lams, key=lambda lam: score(X, y, lam, np.arange(len(y) // k * k).reshape(k, -1)))


@mistake("choose_lambda", hint="The last fold takes all the rows left over. `np.array_split` gives them to the first.")
def leftover_rows_last(X, y, lams, k):
    return min(lams, key=lambda lam: score(X, y, lam, np.split(np.arange(len(y)), len(y) // k * np.arange(1, k))))


@mistake(
    "bayesian_fit", hint="θ₀ gets the same prior as the rest. Its prior is flat, so it adds nothing to the matrix."
)
def prior_on_the_intercept(X, y, noise_var, prior_var):
    cov = np.linalg.inv(X.T @ X / noise_var + np.eye(X.shape[1]) / prior_var)
    return cov @ X.T @ y / noise_var, cov


@mistake("bayesian_fit", hint="The second value is the precision matrix. The covariance is its inverse.")
def returns_the_precision(X, y, noise_var, prior_var):
    mean, cov = bayesian_fit(X, y, noise_var, prior_var)
    return mean, np.linalg.inv(cov)


@mistake("bayesian_fit", hint="The covariance lacks a factor of `noise_var`. Noisier data must leave θ less certain.")
def covariance_without_noise(X, y, noise_var, prior_var):
    mean, cov = bayesian_fit(X, y, noise_var, prior_var)
    return mean, cov / noise_var


@mistake("bayesian_fit", hint="The mean is `noise_var` times too large. Xᵀy is divided by it, as XᵀX is.")
def mean_without_noise(X, y, noise_var, prior_var):
    mean, cov = bayesian_fit(X, y, noise_var, prior_var)
    return mean * noise_var, cov


@mistake("bayesian_fit", hint="The two variances are being squared. They are variances already.")
def squares_the_variances(X, y, noise_var, prior_var):
    return bayesian_fit(X, y, noise_var**2, prior_var**2)


@mistake("bayesian_fit", hint="It multiplies by `prior_var` where it should divide. A wider prior is a weaker penalty.")
def prior_upside_down(X, y, noise_var, prior_var):
    return bayesian_fit(X, y, noise_var, 1 / prior_var)


@mistake("soft_threshold", hint="t is subtracted whatever the sign, so negative values move away from 0, not to it.")
def always_subtracts(z, t):
    return np.where(np.abs(z) > t, z - t, 0.0)
