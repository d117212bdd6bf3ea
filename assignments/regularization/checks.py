from pathlib import Path

import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st
from inputs import (
    clearly_less,
    costs,
    datasets,
    disputes,
    fold_errors,
    folds_of,
    is_fair,
    is_solvable,
    lassos,
    mixed_costs,
    nets,
    one_real_feature,
    plain_cost,
    pooled_score,
    posteriors,
    ridges,
    score_with_leftovers_last,
    score_with_penalty,
    score_without_leftovers,
    searches,
    shrinkings,
    splits,
)
from penalties import (
    SOME_ZEROS,
    assert_zeros_start_at,
    lam_max,
    objective,
    standardise,
    tidy,
)
from strategies import INTEGERS, problems, with_ones

from autograder import check, choice, close, exercise, matches_reference, numbers, one_of, plot

FLATS = np.loadtxt(Path(__file__).with_name("flats.csv"), delimiter=",", skiprows=1)
FLAT_FEATURES, RENTS = with_ones(standardise(FLATS[:, :-1])), FLATS[:, -1]


exercise(
    "ridge_cost", formula=r"J(\theta) = \frac{1}{2m} \left( \text{SSE} + \lambda \sum_{j=1}^{n} \theta_j^2 \right)"
)
matches_reference("ridge_cost", costs(), weight=8)
matches_reference("ridge_cost", costs(integers=True), title=INTEGERS, edge=True)


@check("ridge_cost", problem=problems(), cases=10)
def no_penalty(student, problem):
    """With λ = 0 it is the plain cost."""
    assert close(student.ridge_cost(*problem, 0.0), plain_cost(*problem)), "With no penalty this must be SSE / (2m)."


@check("ridge_cost", problem=costs(), cases=10)
def convex(student, problem):
    """The cost is convex: a bowl, with no bumps."""
    X, y, theta, lam = problem
    low, middle, high = (student.ridge_cost(X, y, theta + shift, lam) for shift in (-1, 0, 1))
    assert 0 <= middle < (low + high) / 2, "Halfway between two θ, the cost must be from 0 to below their average cost."


exercise("ridge_gradient", formula=r"\nabla J = \frac{1}{m} \left( X^{\top} (X\theta - y) + \lambda D \theta \right)")
matches_reference("ridge_gradient", costs())
matches_reference("ridge_gradient", costs(integers=True), title=INTEGERS, edge=True)


@check("ridge_gradient", problem=costs(), cases=12)
def intercept_is_free(student, problem):
    """Entry 0 ignores λ."""
    X, y, theta, _ = problem
    assert close(student.ridge_gradient(*problem)[0], np.mean(X @ theta - y)), "Entry 0 is the mean error at any λ."


@check("ridge_gradient", problem=costs(), cases=12)
def finite_differences(student, problem):
    """Each entry is the slope of the ridge cost along that θⱼ."""
    X, y, theta, lam = problem
    ahead, behind = ([reference.ridge_cost(X, y, theta + s * e, lam) for e in np.eye(len(theta))] for s in (1, -1))
    slopes = np.subtract(ahead, behind) / 2
    assert close(student.ridge_gradient(*problem), slopes), "Nudging each θⱼ changes the cost at another rate."


exercise(
    "ridge_fit",
    iterates=True,
    minimises=objective(reference.ridge_cost),
    formula=r"(X^{\top} X + \lambda D)\theta = X^{\top} y",
)
matches_reference("ridge_fit", ridges(), cases=18)
matches_reference("ridge_fit", ridges(centred=False), title="Works on features that are not centred", weight=3, cases=8)
matches_reference("ridge_fit", ridges(st.just(0.0)), title="With λ = 0 it is least squares", weight=0.5, cases=2)
matches_reference("ridge_fit", ridges(one_of([0.5, 1.5]), integers=True), title=INTEGERS, edge=True, cases=3)


@check("ridge_fit", data=datasets(), cases=3)
def underfits(student, data):
    """A huge λ underfits: θ₁…θₙ go to 0, and θ₀ to the mean of y."""
    X, y = data
    lam = 100.0 * len(y)
    assume(is_solvable(X, lam, lam))
    theta = student.ridge_fit(X, y, lam)
    assert close(theta[0], y.mean(), atol=0.02), "θ₀ is not penalised, so it must end up at the mean of y."
    bound = np.linalg.norm(X[:, 1:].T @ y) / lam
    assert 0 < np.linalg.norm(theta[1:]) <= 1.1 * bound, "At this λ, θ₁…θₙ must be tiny, though not 0."


@check("ridge_fit", problem=ridges(), cases=2, weight=0.5)
def trades_fit_for_size(student, problem):
    """As λ grows, ‖θ₁…θₙ‖ falls and the training error rises."""
    X, y, lam = problem
    assume(is_solvable(X, 5 * lam, 5 * lam))
    weak, strong = student.ridge_fit(X, y, lam), student.ridge_fit(X, y, 5 * lam)
    assert np.linalg.norm(strong[1:]) < np.linalg.norm(weak[1:]), "Five times the λ must give smaller coefficients."
    worse = np.linalg.norm(X @ strong - y) > np.linalg.norm(X @ weak - y)
    assert worse, "Five times the λ must fit the training rows less well."


@check("ridge_fit", data=datasets(least_columns=2), cases=2, weight=0.5)
def shrinks_without_zeroing(student, data):
    """It shrinks the coefficients without zeroing any."""
    X, y = data
    lam = 2.0 * len(y)
    assume(is_solvable(X, lam, lam) and np.abs(reference.ridge_fit(X, y, lam)).min() >= 0.05)
    slopes = student.ridge_fit(X, y, lam)[1:]
    assert slopes.all(), "Ridge makes coefficients small, but none is 0 here."
    assert np.linalg.norm(slopes) < 0.9 * np.linalg.norm(reference.ridge_fit(X, y, 0)[1:]), "They have not shrunk."


@plot("ridge_fit", x_label="λ", y_label="θ₁…θₙ", log_x=True)
def ridge_path(student):
    """The coefficients for the flats as λ grows."""
    lams = np.geomspace(1, 3000, 8)
    return lams, [student.ridge_fit(FLAT_FEATURES, RENTS, lam)[1:] for lam in lams]


exercise(
    "lasso_cost", formula=r"J(\theta) = \frac{1}{2m} \left( \text{SSE} + \lambda \sum_{j=1}^{n} |\theta_j| \right)"
)
matches_reference("lasso_cost", costs(), weight=8)
matches_reference(
    "lasso_cost", problems().map(lambda p: (*p, 0.0)), title="With λ = 0 it is the plain cost", weight=1, cases=10
)
matches_reference("lasso_cost", costs(integers=True), title=INTEGERS, edge=True)

exercise("soft_threshold", formula=r"S(z, t) = \text{sign}(z) \max(|z| - t, 0)")
matches_reference("soft_threshold", shrinkings(), title="Gives the right answer for an array", cases=70)
matches_reference(
    "soft_threshold", shrinkings(single=True), title="Gives the right answer for a number", weight=3, cases=30
)
matches_reference("soft_threshold", shrinkings(integers=True), title=INTEGERS, edge=True)


@check("soft_threshold", t=numbers(1, 4), beyond=numbers(1, 3), cases=4)
def three_pieces(student, t, beyond):
    """It is 0 within t of 0, and moves by t on either side."""
    for sign in (1, -1):
        assert close(student.soft_threshold(sign * t / 2, t), 0), "A z within t of 0 must become 0."
        assert close(student.soft_threshold(sign * (t + beyond), t), sign * beyond), "z must move towards 0 by t."


@plot("soft_threshold", x_label="z", y_label="soft_threshold(z, 1)")
def threshold_curve(student):
    """The soft threshold at t = 1."""
    z = np.linspace(-3, 3, 25)
    return z, student.soft_threshold(z, 1.0)


exercise(
    "lasso_fit",
    iterates=True,
    minimises=objective(reference.lasso_cost),
    exact_zeros=True,
    formula=r"\min_{\theta} \frac{1}{2m} \left( \text{SSE} + \lambda \sum_{j=1}^{n} |\theta_j| \right)",
)
matches_reference("lasso_fit", lassos(), weight=5, cases=17)
matches_reference("lasso_fit", lassos(sparse=True), title=SOME_ZEROS, weight=3, cases=8)
matches_reference("lasso_fit", lassos(shares=[0]), title="With λ = 0 it is least squares", weight=0.5, cases=2)
matches_reference("lasso_fit", lassos(integers=True), title=INTEGERS, edge=True, cases=3)


@check("lasso_fit", data=datasets(), cases=3)
def exact_zeros(student, data):
    """θ₁…θₙ are all exactly 0 above a certain λ, and not below it."""
    X, y = data
    below, above = tidy(0.8 * lam_max(X, y)), tidy(1.25 * lam_max(X, y))
    assume(is_fair(X, y, below, 1) and is_fair(X, y, above, 1))
    assert_zeros_start_at(student.lasso_fit, X, y, below, above)


@check("lasso_fit", problem=one_real_feature(), cases=3)
def drops_noise(student, problem):
    """It drops the features that are only noise."""
    X, y, lam, real = problem
    kept = np.flatnonzero(student.lasso_fit(X, y, lam)[1:]) + 1
    assert list(kept) == [real], f"y depends on feature {real} alone. It must stay, and the others be exactly 0."


@plot("lasso_fit", x_label="λ", y_label="θ₁…θₙ", log_x=True)
def lasso_path(student):
    """The coefficients for the flats as λ grows."""
    lams = np.geomspace(3, 300, 8)
    return lams, [student.lasso_fit(FLAT_FEATURES, RENTS, lam)[1:] for lam in lams]


ELASTIC_NET = r"\frac{1}{2m} \left( \text{SSE} + \lambda r \sum_{j=1}^{n} |\theta_j| + \lambda (1 - r) \sum_{j=1}^{n} "
ELASTIC_NET += r"\theta_j^2 \right)"
exercise("elastic_net_cost", formula=rf"J(\theta) = {ELASTIC_NET}")
matches_reference("elastic_net_cost", mixed_costs(), weight=8)
matches_reference("elastic_net_cost", mixed_costs(integers=True), title=INTEGERS, edge=True)

exercise(
    "elastic_net_fit",
    iterates=True,
    minimises=objective(reference.elastic_net_cost),
    exact_zeros=True,
    formula=rf"\min_{{\theta}} {ELASTIC_NET}",
)
matches_reference("elastic_net_fit", nets(), weight=5, cases=17)
matches_reference("elastic_net_fit", nets(sparse=True), title=SOME_ZEROS, weight=3, cases=8)
matches_reference("elastic_net_fit", nets(integers=True), title=INTEGERS, edge=True, cases=3)

for end, title in ((0.0, "With l1_ratio = 0 it is ridge"), (1.0, "With l1_ratio = 1 it is the lasso")):
    matches_reference("elastic_net_cost", costs().map(lambda p, end=end: (*p, end)), title=title, weight=1, cases=10)
    matches_reference("elastic_net_fit", nets(st.just(end)), title=title, weight=1, cases=4)

exercise("choose_lambda", iterates=True, formula=r"\arg\min_{\lambda} \frac{1}{k} \sum_{f=1}^{k} \text{MSE}_f(\lambda)")
matches_reference("choose_lambda", searches(), weight=12, cases=18)
for title, strategy in {
    "The score leaves the penalty out": disputes(score_with_penalty, pooled_score),
    "Every fold counts equally, whatever its size": disputes(pooled_score),
    "Every row is in a fold": disputes(score_without_leftovers, score_with_leftovers_last),
    "Rows that are left over go to the first folds": disputes(score_with_leftovers_last),
}.items():
    matches_reference("choose_lambda", strategy, title=title, weight=0.5, cases=3)
matches_reference("choose_lambda", searches(integers=True), title=INTEGERS, edge=True, cases=3)


@check("choose_lambda", split=splits(ks=[2], most_rows=8), cases=1)
def follows_the_data(student, split):
    """It picks a small λ for an exact line, and a large one for noise."""
    X, y, k = split
    lams, line = [20.0, 0.5], X[:, 0] + 2 * X[:, 1]
    strong, weak = (np.mean(fold_errors(X, y, lam, folds_of(y, k))) for lam in lams)
    assume(clearly_less(strong, weak))
    assume(clearly_less(*(np.mean(fold_errors(X, line, lam, folds_of(y, k))) for lam in lams[::-1])))
    assert close(student.choose_lambda(X, line, lams, k), 0.5), "Here y is exactly linear, so a penalty only hurts."
    assert close(student.choose_lambda(X, y, lams, k), 20), "Here a close fit to one fold predicts the other badly."


# Loose enough for a mean that comes from a `ridge_fit` by descent.
POSTERIOR_TOLERANCE = {"rtol": 1e-3, "atol": 2e-3}
exercise(
    "bayesian_fit",
    iterates=True,
    formula=r"\Sigma = \left( \frac{X^{\top} X}{\sigma^2} + \frac{D}{\tau^2} \right)^{-1}, "
    r"\quad \mu = \frac{\Sigma X^{\top} y}{\sigma^2}",
    **POSTERIOR_TOLERANCE,
)
matches_reference("bayesian_fit", posteriors())
matches_reference("bayesian_fit", posteriors(integers=True), title=INTEGERS, edge=True, cases=3)


@check("bayesian_fit", problem=posteriors(), cases=4, weight=2)
def mean_is_ridge(student, problem):
    """The mean is the ridge fit at λ = noise_var / prior_var."""
    X, y, noise_var, prior_var = problem
    mean, _ = student.bayesian_fit(*problem)
    assert close(mean, reference.ridge_fit(X, y, noise_var / prior_var), **POSTERIOR_TOLERANCE)


@check("bayesian_fit", problem=posteriors(), cases=4, weight=2)
def covariance(student, problem):
    """The covariance combines the data with the prior."""
    _, cov = student.bayesian_fit(*problem)
    assert close(cov, reference.bayesian_fit(*problem)[1], **POSTERIOR_TOLERANCE)


choice(
    "choice_huge_lambda",
    "You fit ridge regression exactly, with an extremely large λ such as 10¹⁰. What is the result?",
    a="It overfits: the curve passes through every training point",
    b="It underfits: it predicts about the mean of y for every input",
    c="It predicts about 0 for every input",
    d="The same as least squares, since λ only changes how fast the fit is found",
    hints={
        "a": "Following every point takes large coefficients. What does a large λ do to those?",
        "c": "One parameter is not penalised. Where does it end up?",
        "d": "λ is part of the cost, so it moves the minimum itself. Look at the ridge path.",
    },
)
choice(
    "choice_which_penalty",
    "A lab measures 500 genes, expects only a few to matter, and wants a model that needs just those. What suits it?",
    a="Ridge, because it sets the coefficients of useless features to exactly 0",
    b="Ridge, because it keeps a little of every feature",
    c="The lasso, because it always has the lower training error",
    d="The lasso, because it sets the coefficients of useless features to exactly 0",
    hints={
        "a": "Compare the two paths. In which one do coefficients reach 0?",
        "b": "That is true of ridge, but the lab would then have to go on measuring all 500 genes.",
        "c": "Neither always has the lower training error, and the lab's aim is another one.",
    },
)
choice(
    "choice_standardise",
    "Why are features standardised before a penalty is applied?",
    a="A coefficient's size depends on its feature's units, so the penalty would otherwise hit features unequally",
    b="The ridge equations have no solution otherwise",
    c="It makes the features uncorrelated",
    d="It removes the need to choose λ",
    hints={
        "b": "With λ > 0 they have a solution in any units. Is it the same model in each?",
        "c": "Shifting and scaling a column leaves its correlations as they were.",
        "d": "The paths above were drawn on standardised features, and λ still mattered.",
    },
)
