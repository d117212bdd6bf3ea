import math

import numpy as np
from reference import (
    classify,
    confusion_matrix,
    log_loss,
    logistic_cost,
    logistic_fit,
    logistic_gradient,
    logistic_lasso_cost,
    logistic_lasso_fit,
    newton,
    penalised,
    predict_proba,
    sigmoid,
)

from autograder import mistake

INTERCEPT = "θ₀ is being penalised. The penalty's sum starts at j = 1."
UNSCALED = "The penalty is not divided by 2m."
DOUBLED = "The penalty is twice too large. It is divided by 2m, not by m."
ZEROES_THETA = "It sets the caller's `theta[0]` to 0. Skip the intercept with a slice, or work on a copy."
UNCLIPPED = "A probability of exactly 0 or 1 reaches the logarithm, and ln 0 is infinite. Clip it first."


@mistake("sigmoid", hint="The curve runs backwards: this is σ(−z). Check the sign in the exponent.")
def sign_flipped(z):
    return sigmoid(-z)


@mistake("sigmoid", hint="Python reads `1/1 + ...` as (1/1) + …. Put the whole denominator in brackets.")
def no_brackets(z):
    return 1 / 1 + np.exp(-z)


@mistake("sigmoid", hint="The denominator subtracts the exponential. It should add it.")
def minus_in_the_denominator(z):
    return 1 / (1 - np.exp(-z))


@mistake("sigmoid", hint="Functions from `math` take one number at a time. NumPy's work on whole arrays too.")
def numbers_only(z):
    return 1 / (1 + math.exp(-z))


@mistake("sigmoid", hint="At z = 1000, eᶻ overflows, and ∞/∞ is NaN. Use a form with the exponential in one place.")
def infinity_over_infinity(z):
    return np.exp(z) / (1 + np.exp(z))


@mistake("sigmoid", hint="An array made like an integer `z` drops fractions. Make it float.")
def integer_sigmoid(z):
    return sigmoid(z).astype(np.asarray(z).dtype)


@mistake("predict_proba", hint="These are the scores Xθ. Pass them through the sigmoid to get probabilities.")
def no_sigmoid(X, theta):
    return X @ theta


@mistake("predict_proba", hint="`*` multiplies entry by entry. A score also adds up each row, which `@` does.")
def elementwise_product(X, theta):
    return sigmoid(X * theta)


@mistake("predict_proba", hint="This is the probability of class 0. Check the sign in the exponent.")
def probability_of_class_zero(X, theta):
    return sigmoid(-X @ theta)


@mistake("predict_proba", hint="The intercept θ₀ is left out. `X` already has its column of ones, so use all of θ.")
def drops_intercept(X, theta):
    return sigmoid(X[:, 1:] @ theta[1:])


@mistake("predict_proba", hint="The sigmoid is applied to `X`. Work out the scores first, and apply it to those.")
def sigmoid_first(X, theta):
    return sigmoid(X) @ theta


def unclipped(y, p):
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("log_loss", hint="The losses are added up, but not divided by m.")
def total_loss(y, p):
    return len(y) * log_loss(y, p)


@mistake("log_loss", hint="The sign is flipped. The logarithm of a probability is negative, and a loss is positive.")
def no_minus(y, p):
    return -log_loss(y, p)


@mistake("log_loss", hint="It is half what it should be. Unlike the squared error, the log-loss has no ½.")
def halved_loss(y, p):
    return log_loss(y, p) / 2


@mistake("log_loss", hint="Rows with y = 0 cost nothing. They need their own term, from 1 − p.")
def ones_only(y, p):
    return -np.mean(y * np.log(np.clip(p, 1e-15, 1)))


@mistake("log_loss", hint="The minus sign reaches the first term only. It covers both: check the brackets.")
def minus_on_one_term(y, p):
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("log_loss", hint="It uses logarithms to base 10. The natural logarithm is `np.log`.")
def base_ten(y, p):
    return log_loss(y, p) / np.log(10)


@mistake("log_loss", hint=UNCLIPPED)
def no_clipping(y, p):
    return unclipped(y, p)


@mistake("log_loss", hint="It clips the caller's `p` in place. Keep the clipped values in a new array.")
def clips_in_place(y, p):
    return unclipped(y, np.clip(p, 1e-15, 1 - 1e-15, out=p))


def cost_with(X, y, theta, penalty):
    return logistic_cost(X, y, theta, 0) + penalty / (2 * len(y))


@mistake("logistic_cost", hint=INTERCEPT)
def cost_penalises_intercept(X, y, theta, lam):
    return cost_with(X, y, theta, lam * theta @ theta)


@mistake("logistic_cost", hint=UNSCALED)
def penalty_unscaled(X, y, theta, lam):
    return logistic_cost(X, y, theta, 2 * len(y) * lam)


@mistake("logistic_cost", hint=DOUBLED)
def penalty_doubled(X, y, theta, lam):
    return logistic_cost(X, y, theta, 2 * lam)


@mistake("logistic_cost", hint="The penalty is multiplied by m, not divided. Python reads `lam/2*m` as (λ/2)·m.")
def penalty_times_m(X, y, theta, lam):
    return logistic_cost(X, y, theta, lam * len(y) ** 2)


@mistake("logistic_cost", hint="The penalty adds up the θⱼ without squaring them.")
def penalty_not_squared(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(theta[1:]))


@mistake("logistic_cost", hint="The log-loss is divided by 2m too. It is a mean already: divide only the penalty.")
def loss_divided_again(X, y, theta, lam):
    return logistic_cost(X, y, theta, 2 * len(y) * lam) / (2 * len(y))


@mistake("logistic_cost", hint=ZEROES_THETA)
def cost_zeroes_theta(X, y, theta, lam):
    cost = logistic_cost(X, y, theta, lam)
    theta[0] = 0
    return cost


@mistake("logistic_cost", hint=UNCLIPPED)
def cost_without_clipping(X, y, theta, lam):
    return unclipped(y, predict_proba(X, theta)) + lam * theta[1:] @ theta[1:] / (2 * len(y))


@mistake("logistic_gradient", hint="Entry 0 gets a penalty term too. θ₀ is not penalised, so that entry ignores λ.")
def gradient_penalises_intercept(X, y, theta, lam):
    return logistic_gradient(X, y, theta, 0) + lam * theta / len(y)


@mistake("logistic_gradient", hint="This is linear regression's gradient. The error here is probability minus label.")
def gradient_without_sigmoid(X, y, theta, lam):
    return (X.T @ (X @ theta - y) + lam * penalised(X) * theta) / len(y)


@mistake("logistic_gradient", hint="The error's sign is flipped. It is probability minus label.")
def label_minus_probability(X, y, theta, lam):
    return -logistic_gradient(X, y, theta, -lam)


@mistake("logistic_gradient", hint="The penalty's term is not divided by m.")
def gradient_penalty_unscaled(X, y, theta, lam):
    return logistic_gradient(X, y, theta, lam * len(y))


@mistake("logistic_gradient", hint="The penalty's term is half what it should be. The 2 from θⱼ² cancels the 2 in 2m.")
def gradient_penalty_halved(X, y, theta, lam):
    return logistic_gradient(X, y, theta, lam / 2)


@mistake("logistic_gradient", hint="The sum of the θⱼ is added to each entry. Entry j gets a term from θⱼ alone.")
def whole_penalty_in_each_entry(X, y, theta, lam):
    return logistic_gradient(X, y, theta, 0) + penalised(X) * lam * np.sum(theta[1:]) / len(y)


@mistake("logistic_gradient", hint=ZEROES_THETA)
def gradient_zeroes_theta(X, y, theta, lam):
    gradient = logistic_gradient(X, y, theta, lam)
    theta[0] = 0
    return gradient


@mistake("logistic_gradient", hint="An array made like an integer `theta` drops fractions. Make it float.")
def integer_gradient(X, y, theta, lam):
    return logistic_gradient(X, y, theta, lam).astype(theta.dtype)


@mistake("logistic_fit", hint="θ₀ is being shrunk along with the rest. The penalty is for θ₁…θₙ alone.")
def fit_shrinks_intercept(X, y, lam):
    return newton(X, y, np.zeros(X.shape[1]), np.full(X.shape[1], lam))


@mistake(
    "logistic_fit", hint="The penalty is m times too strong. Divide both the errors and the penalty by m, or neither."
)
def fit_m_times_too_strong(X, y, lam):
    return logistic_fit(X, y, lam * len(y))


@mistake("logistic_fit", hint="The penalty is half as strong as it should be. The 2 from θⱼ² cancels the one in 2m.")
def fit_half_strength(X, y, lam):
    return logistic_fit(X, y, lam / 2)


@mistake("logistic_fit", hint="This is ridge regression on the labels. The sigmoid is missing from the errors.")
def fits_a_line(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.diag(penalised(X)), X.T @ y)


@mistake("logistic_fit", hint="This is where the first step lands. Is θ carried forward, and `return` after the loop?")
def one_step_only(X, y, lam):
    return -len(y) / (np.sum(X**2) / 4 + lam) * logistic_gradient(X, y, np.zeros(X.shape[1]), lam)


@mistake("logistic_lasso_cost", hint=INTERCEPT)
def lasso_penalises_intercept(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(np.abs(theta)))


@mistake("logistic_lasso_cost", hint="The θⱼ keep their signs, so a negative one lowers the cost. Use absolute values.")
def no_absolute_value(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(theta[1:]))


@mistake("logistic_lasso_cost", hint="The penalty squares each θⱼ. The lasso uses their absolute values.")
def squared_penalty(X, y, theta, lam):
    return logistic_cost(X, y, theta, lam)


@mistake("logistic_lasso_cost", hint="Both penalties are charged. `logistic_cost` brings its own unless its λ is 0.")
def both_penalties(X, y, theta, lam):
    return cost_with(X, y, theta, lam * np.sum(np.abs(theta[1:]) + theta[1:] ** 2))


@mistake("logistic_lasso_cost", hint=UNSCALED)
def lasso_penalty_unscaled(X, y, theta, lam):
    return logistic_lasso_cost(X, y, theta, 2 * len(y) * lam)


@mistake("logistic_lasso_cost", hint=DOUBLED)
def lasso_penalty_doubled(X, y, theta, lam):
    return logistic_lasso_cost(X, y, theta, 2 * lam)


@mistake("logistic_lasso_fit", hint="θ₀ is being pulled towards 0 too. The threshold is for θ₁…θₙ alone.")
def thresholds_intercept(X, y, lam):
    return newton(X, y, np.full(X.shape[1], lam), np.zeros(X.shape[1]))


@mistake("logistic_lasso_fit", hint="The pull towards 0 is twice too strong. The cost divides |θⱼ| by 2m, not by m.")
def threshold_doubled(X, y, lam):
    return logistic_lasso_fit(X, y, 2 * lam)


@mistake("logistic_lasso_fit", hint="The pull towards 0 is off by a factor of α. The threshold scales with the step.")
def threshold_without_the_step(X, y, lam):
    return logistic_lasso_fit(X, y, lam * X.shape[1] / 4)


@mistake("logistic_lasso_fit", hint="A squared penalty acts as well. The gradient step is on the log-loss alone.")
def keeps_the_ridge_term(X, y, lam):
    return newton(X, y, lam * penalised(X), lam * penalised(X))


@mistake("logistic_lasso_fit", hint="This is the fit with a squared penalty. The lasso's acts through the threshold.")
def lasso_fit_is_ridge(X, y, lam):
    return logistic_fit(X, y, lam)


@mistake("classify", hint='A probability equal to the threshold gives 0. It must give 1: the rule is "at least".')
def strictly_above(X, theta, threshold):
    return predict_proba(X, theta) > threshold


@mistake("classify", hint="`threshold` is not used: the cut is always at 0.5.")
def ignores_the_threshold(X, theta, threshold):
    return classify(X, theta, 0.5)


@mistake("classify", hint="The score Xθ is compared with the threshold. Compare the probability.")
def thresholds_the_score(X, theta, threshold):
    return X @ theta >= threshold


@mistake("classify", hint="The classes are swapped. A high probability means class 1.")
def classes_swapped(X, theta, threshold):
    return 1 - classify(X, theta, threshold)


@mistake("classify", hint="These are the probabilities. Compare each with the threshold to get 0 or 1.")
def returns_probabilities(X, theta, threshold):
    return predict_proba(X, theta)


@mistake("classify", hint="`if` takes one truth value, not an array of them. Compare the whole array at once.")
def if_on_an_array(X, theta, threshold):
    return 1 if predict_proba(X, theta) >= threshold else 0


@mistake("confusion_matrix", hint="The table is transposed. Rows are the true class, and columns the predicted one.")
def transposed(y, y_hat, n_classes):
    return confusion_matrix(y_hat, y, n_classes)


@mistake("confusion_matrix", hint="No count passes 1. Indexing with whole arrays adds only once for a repeated pair.")
def counts_each_pair_once(y, y_hat, n_classes):
    return np.minimum(confusion_matrix(y, y_hat, n_classes), 1)


@mistake("confusion_matrix", hint="The table's size comes from the labels that occur. It must come from `n_classes`.")
def sized_by_the_labels(y, y_hat, n_classes):
    return confusion_matrix(y, y_hat, max(y.max(), y_hat.max()) + 1)


@mistake("confusion_matrix", hint="Classes that never occur are left out. Each keeps its row and its column.")
def drops_absent_classes(y, y_hat, n_classes):
    present = np.union1d(y, y_hat)
    return confusion_matrix(y, y_hat, n_classes)[np.ix_(present, present)]


@mistake("confusion_matrix", hint="Only classes 0 and 1 are counted. There can be any number of classes.")
def two_classes_only(y, y_hat, n_classes):
    return confusion_matrix(y, y_hat, n_classes)[:2, :2]


@mistake("confusion_matrix", hint="Every row is the same. `[row] * n` repeats one list, so make each row separately.")
def one_row_repeated(y, y_hat, n_classes):
    return np.tile(np.bincount(y_hat, minlength=n_classes), (n_classes, 1))


@mistake("logistic_cost", hint="The log-loss is given the scores Xθ. It needs probabilities: apply the sigmoid first.")
def log_loss_of_scores(X, y, theta, lam):
    return log_loss(y, X @ theta) + lam * np.sum(theta[1:] ** 2) / (2 * len(y))
