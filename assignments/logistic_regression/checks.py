from pathlib import Path

import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st
from inputs import (
    certainties,
    costs,
    datasets,
    decisions,
    forecasts,
    is_fair,
    labellings,
    labellings_with_a_gap,
    lassos,
    models,
    ridges,
    saturated,
    scores,
    ties,
    unpenalised,
)
from penalties import (
    SOME_ZEROS,
    assert_zeros_start_at,
    lam_max,
    objective,
    standardise,
    tidy,
)
from strategies import INTEGERS, with_ones

from autograder import (
    check,
    choice,
    close,
    exercise,
    matches_reference,
    numbers,
    plot,
)

EXAMS = np.loadtxt(Path(__file__).with_name("exams.csv"), delimiter=",", skiprows=1)
EXAM_FEATURES, PASSED = with_ones(standardise(EXAMS[:, :-1])), EXAMS[:, -1]
NO_PENALTY = "With λ = 0 it is the plain log-loss"


exercise("sigmoid", formula=r"\sigma(z) = \frac{1}{1 + e^{-z}}")
matches_reference("sigmoid", scores(), title="Gives the right answer for an array", cases=70)
matches_reference("sigmoid", st.tuples(numbers(-9, 9)), title="Gives the right answer for a number", weight=3, cases=24)
matches_reference("sigmoid", scores(integers=True), title=INTEGERS, edge=True)


@check("sigmoid", drawn=scores(), cases=10)
def symmetric(student, drawn):
    """σ(−z) = 1 − σ(z), and σ is above ½ for positive z."""
    z = np.abs(drawn[0]) + 0.5
    above, below = student.sigmoid(z), student.sigmoid(-z)
    assert close(below, 1 - above), "The two must add up to 1."
    assert np.all((above > 0.5) & (above <= 1)), "A positive score gives a probability between ½ and 1."


@check("sigmoid", z=numbers(-4, 4), cases=2, edge=True)
def extreme_scores(student, z):
    """Gives 1 and 0 at ±1000, with no NaN or exception."""
    assert close(student.sigmoid(np.array([-1000, z, 1000]))[::2], [0, 1])
    assert close([student.sigmoid(-1000.0), student.sigmoid(1000.0)], [0, 1])


@plot("sigmoid", x_label="z", y_label="σ(z)")
def sigmoid_curve(student):
    """The sigmoid."""
    z = np.linspace(-6, 6, 25)
    return z, student.sigmoid(z)


exercise("predict_proba", formula=r"p = \sigma(X\theta)")
matches_reference("predict_proba", models())
matches_reference("predict_proba", models(integers=True), title=INTEGERS, edge=True)
matches_reference(
    "predict_proba", saturated().map(lambda p: p[::2]), title="Copes with huge scores", edge=True, cases=3
)

exercise("log_loss", formula=r"-\frac{1}{m} \sum_{i=1}^{m} \left( y_i \ln p_i + (1 - y_i) \ln(1 - p_i) \right)")
matches_reference("log_loss", forecasts(), weight=10)
matches_reference("log_loss", forecasts(integers=True), title="Works on integer labels", edge=True)
matches_reference("log_loss", certainties(), title="Clips probabilities of exactly 0 and 1", edge=True, rtol=1e-3)


@check("log_loss", forecast=forecasts(), cases=10)
def a_coin_toss(student, forecast):
    """At p = ½ the loss is ln 2."""
    y, _ = forecast
    assert close(student.log_loss(y, np.full(len(y), 0.5)), np.log(2)), "Every row costs ln 2, so their mean does too."


@check("log_loss", forecast=forecasts(), cases=6)
def confident_misses(student, forecast):
    """A confident miss costs most."""
    y, _ = forecast
    hit, miss, blunder = (student.log_loss(y, np.round(np.abs(y - off), 4)) for off in (0.1, 0.6, 0.9999))
    assert 0 < hit < miss < blunder / 5, "The loss must be positive, and grow steeply as p nears the wrong label."


@plot("log_loss", x_label="p", y_label="loss when y = 1 and when y = 0")
def loss_curves(student):
    """The loss of one example."""
    p = np.linspace(0.02, 0.98, 17)
    return p, [[student.log_loss(np.array([y]), np.array([each])) for y in (1.0, 0.0)] for each in p]


exercise("logistic_cost", formula=r"J(\theta) = \text{log-loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2")
matches_reference("logistic_cost", costs(), weight=8)
matches_reference("logistic_cost", unpenalised(), title=NO_PENALTY, weight=1, cases=10)
matches_reference("logistic_cost", costs(integers=True), title=INTEGERS, edge=True)


@check("logistic_cost", problem=costs(), cases=10)
def convex(student, problem):
    """The cost is convex: a bowl, with no bumps."""
    X, y, theta, lam = problem
    assume(theta[1:].any())
    low, middle, high = (student.logistic_cost(X, y, scale * theta, lam) for scale in (-1, 0, 1))
    assert 0 < middle < (low + high) / 2, "Halfway between two θ, the cost must be positive and below their average."


@check("logistic_cost", problem=saturated(), cases=3, edge=True, shared=True)
def cost_stays_finite(student, problem):
    """Stays finite for huge scores."""
    assert 0 <= student.logistic_cost(*problem) < np.inf, "Probabilities round to 0 and 1 here, and ln 0 is infinite."


exercise(
    "logistic_gradient",
    formula=r"\nabla J = \frac{1}{m} \left( X^{\top} (\sigma(X\theta) - y) + \lambda D \theta \right)",
)
matches_reference("logistic_gradient", costs())
matches_reference(
    "logistic_gradient", unpenalised(), title="With λ = 0 it is the log-loss's gradient", weight=1, cases=10
)
matches_reference("logistic_gradient", costs(integers=True), title=INTEGERS, edge=True)


@check("logistic_gradient", problem=costs(), cases=12)
def finite_differences(student, problem):
    """Each entry is the slope of the cost along that θⱼ."""
    X, y, theta, lam = problem
    nudges = 1e-3 * np.eye(len(theta))
    ahead, behind = ([reference.logistic_cost(X, y, theta + s * e, lam) for e in nudges] for s in (1, -1))
    slopes = np.subtract(ahead, behind) / 2e-3
    assert close(student.logistic_gradient(*problem), slopes, atol=1e-5), "Nudging θⱼ changes the cost at another rate."


exercise(
    "logistic_fit",
    iterates=True,
    minimises=objective(reference.logistic_cost),
    formula=r"\min_{\theta} \; \text{log-loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2",
)
matches_reference("logistic_fit", ridges(), weight=8)
matches_reference("logistic_fit", ridges(integers=True), title=INTEGERS, edge=True, cases=3)


@check("logistic_fit", data=datasets(), cases=3)
def base_rate(student, data):
    """With a huge λ, it predicts the share of 1s for every row."""
    X, y = data
    lam = 20.0 * len(y)
    assume(is_fair(X, y, 0, lam))
    p = 1 / (1 + np.exp(-X @ student.logistic_fit(X, y, lam)))
    assert close(p.mean(), y.mean(), atol=0.005), "θ₀ is not penalised, so the mean probability is the share of 1s."
    assert close(p, y.mean(), atol=0.05), (
        "At this λ, θ₁…θₙ are so small that every row gets about the same probability."
    )


@plot("logistic_fit", x_label="λ", y_label="θ₁…θₙ", log_x=True)
def ridge_path(student):
    """The coefficients for the exam data as λ grows."""
    lams = np.geomspace(0.5, 500, 7)
    return lams, [student.logistic_fit(EXAM_FEATURES, PASSED, lam)[1:] for lam in lams]


exercise("logistic_lasso_cost", formula=r"J(\theta) = \text{log-loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} |\theta_j|")
matches_reference("logistic_lasso_cost", costs(), weight=8)
matches_reference("logistic_lasso_cost", unpenalised(), title=NO_PENALTY, weight=1, cases=10)
matches_reference("logistic_lasso_cost", costs(integers=True), title=INTEGERS, edge=True)


@check("logistic_lasso_cost", problem=saturated(), cases=3, edge=True, shared=True)
def lasso_cost_stays_finite(student, problem):
    """Stays finite for huge scores."""
    cost = student.logistic_lasso_cost(*problem)
    assert 0 <= cost < np.inf, "Probabilities round to 0 and 1 here, and ln 0 is infinite."


exercise(
    "logistic_lasso_fit",
    iterates=True,
    minimises=objective(reference.logistic_lasso_cost),
    exact_zeros=True,
    formula=r"\min_{\theta} \; \text{log-loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} |\theta_j|",
)
matches_reference("logistic_lasso_fit", lassos(), weight=5, cases=17)
matches_reference("logistic_lasso_fit", lassos(sparse=True), title=SOME_ZEROS, weight=3, cases=8)
matches_reference("logistic_lasso_fit", lassos(integers=True), title=INTEGERS, edge=True, cases=3)


@check("logistic_lasso_fit", data=datasets(), cases=3, weight=2)
def exact_zeros(student, data):
    """θ₁…θₙ are all exactly 0 above a certain λ, and not below it."""
    X, y = data
    below, above = tidy(0.8 * lam_max(X, y)), tidy(1.25 * lam_max(X, y))
    assume(is_fair(X, y, below, 0) and is_fair(X, y, above, 0))
    assert_zeros_start_at(student.logistic_lasso_fit, X, y, below, above)


@plot("logistic_lasso_fit", x_label="λ", y_label="θ₁…θₙ", log_x=True)
def lasso_path(student):
    """The coefficients for the exam data as λ grows."""
    lams = np.geomspace(1, 60, 7)
    return lams, [student.logistic_lasso_fit(EXAM_FEATURES, PASSED, lam)[1:] for lam in lams]


exercise("classify", formula=r"\hat{y} = 1 \text{ if } \sigma(X\theta) \ge \text{threshold, else } 0")
matches_reference("classify", decisions(), cases=80)
matches_reference("classify", decisions([0.5]), title="Works at the usual threshold of 0.5", weight=2, cases=20)
matches_reference("classify", decisions(integers=True), title=INTEGERS, edge=True)
matches_reference("classify", ties(), title="A probability equal to the threshold gives class 1", edge=True)

exercise("confusion_matrix", formula=r"C_{ij} = \text{the number of rows with } y = i \text{ and } \hat{y} = j")
matches_reference("confusion_matrix", labellings(), cases=80)
matches_reference(
    "confusion_matrix", labellings_with_a_gap(), title="An absent class keeps its row", weight=2, cases=24
)


@check("confusion_matrix", labelling=labellings(), cases=12)
def counts_each_example_once(student, labelling):
    """The counts add up to m, with the right predictions on the diagonal."""
    y, y_hat, _ = labelling
    table = student.confusion_matrix(*labelling)
    assert table.sum() == len(y), "Each example must be counted exactly once."
    assert np.trace(table) == np.sum(y == y_hat), "The diagonal counts the examples that were predicted rightly."


choice(
    "choice_convexity",
    "Why is logistic regression fitted with the log-loss, and not with the squared error of its probabilities?",
    a="The squared error of a sigmoid has no derivative",
    b="The log-loss has a formula for its minimum, like the normal equations",
    c="The log-loss is convex in θ, while the squared error has flat stretches where descent can stall",
    d="The log-loss is always the smaller of the two",
    hints={
        "a": "Both curves in the plot are smooth. Compare their shapes far from the minimum.",
        "b": "No such formula exists, which is why the fits here take many steps.",
        "d": "Look at the plot's two scales. And would a smaller number make the minimum easier to find?",
    },
)
