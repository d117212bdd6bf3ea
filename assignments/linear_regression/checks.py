import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st
from strategies import INTEGERS, problems, solvable, with_ones

from autograder import (
    arrays,
    check,
    choice,
    close,
    columns,
    counts,
    exercise,
    matches_reference,
    numbers,
    one_of,
    plot,
    rows,
)

# The five houses, with area in thousands of ft² so that plain descent can cope.
HOUSES = with_ones(np.array([2.104, 1.6, 2.4, 1.416, 3.0]))
PRICES = np.array([400.0, 330, 369, 232, 540])


def curvatures(X):
    """Eigenvalues of XᵀX/m in rising order, and their directions. Descent is stable for α < 2 / the last."""
    return np.linalg.eigh(X.T @ X / len(X))


@st.composite
def feature_tables(draw, integers=False):
    return (draw(arrays((draw(rows()), draw(columns())), integers=integers)),)


@st.composite
def two_thetas(draw):
    X, y, theta = draw(problems())
    other = draw(arrays(len(theta)))
    assume(np.any(X @ (theta - other)))
    return X, y, theta, other


@st.composite
def steps(draw, integers=False):
    size = draw(columns()) + 1
    theta, grad = draw(arrays(size, integers=integers)), draw(arrays(size, integers=integers))
    return theta, grad, draw(numbers(0.1, 1.5))


@st.composite
def descents(draw, integers=False, least=0, most=10):
    X, y, theta = draw(problems(integers))
    limit = 2 / curvatures(X)[0][-1]
    alpha = draw(one_of([rate for rate in (1.0, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01, 0.005) if rate < limit][:3]))
    return X, y, theta, alpha, draw(counts(least, most))


@st.composite
def round_bowls(draw):
    """Problems so well conditioned that 20 steps reach the minimum."""
    n = draw(columns(most=2))
    corners = with_ones(np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]])[: 2 * n, :n] * draw(one_of([1.0, 1.2])))
    return corners, draw(arrays(len(corners))), draw(arrays(n + 1))


@st.composite
def predictions(draw, integers=False, varied=False):
    m = draw(rows(2 if varied else 1))
    y, y_hat = draw(arrays(m, integers=integers)), draw(arrays(m, integers=integers))
    assume(not varied or np.ptp(y) >= 0.5)
    return y, y_hat


exercise("add_intercept", formula=r"X = \begin{bmatrix} \mathbf{1} & \text{features} \end{bmatrix}")
matches_reference("add_intercept", feature_tables())
matches_reference("add_intercept", feature_tables(integers=True), title=INTEGERS, edge=True)

exercise("predict", formula=r"\hat{y} = X\theta")
matches_reference("predict", problems().map(lambda problem: (problem[0], problem[2])))
matches_reference("predict", problems(True).map(lambda problem: (problem[0], problem[2])), title=INTEGERS, edge=True)


@check("predict", problem=two_thetas(), cases=12)
def linear(student, problem):
    """Predictions are linear in θ."""
    X, _, a, b = problem
    combined = 2 * student.predict(X, a) + student.predict(X, b)
    assert close(student.predict(X, 2 * a + b), combined), "Predicting with 2a + b must give 2·predict(a) + predict(b)."


exercise("cost", formula=r"J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} (\hat{y}_i - y_i)^2")
matches_reference("cost", problems(), weight=8)
matches_reference("cost", problems(integers=True), title=INTEGERS, edge=True)


@check("cost", problem=problems())
def zero_at_a_perfect_fit(student, problem):
    """The cost is 0 at a perfect fit."""
    X, _, theta = problem
    assert close(student.cost(X, X @ theta, theta), 0), "Every prediction here is exact."


@check("cost", problem=two_thetas(), cases=12)
def convex(student, problem):
    """The cost is convex: a bowl, with no bumps."""
    X, y, a, b = problem
    ends = (student.cost(X, y, a) + student.cost(X, y, b)) / 2
    assert student.cost(X, y, (a + b) / 2) < ends, "Halfway between two θ, the cost must be below their average cost."


@check("cost", problem=problems(), cases=12)
def an_average_over_rows(student, problem):
    """Reordering or repeating the rows leaves the cost alone."""
    X, y, theta = problem
    again = np.tile(np.arange(len(y))[::-1], 2)
    same = close(student.cost(X[again], y[again], theta), student.cost(X, y, theta))
    assert same, "Listing every row twice, in reverse order, changed the cost."


@plot("cost", x_label="slope θ₁", y_label="cost")
def cost_by_slope(student):
    """The cost of the five houses as the slope varies."""
    slopes = np.linspace(60, 270, 22)
    return slopes, [student.cost(HOUSES, PRICES, np.array([27.0, slope])) for slope in slopes]


exercise("gradient", formula=r"\nabla J(\theta) = \frac{1}{m} X^{\top} (X\theta - y)")
matches_reference("gradient", problems())
matches_reference("gradient", problems(integers=True), title=INTEGERS, edge=True)


@check("gradient", problem=problems())
def finite_differences(student, problem):
    """Each entry is the slope of the cost along that θⱼ."""
    X, y, theta = problem
    slopes = [(reference.cost(X, y, theta + e) - reference.cost(X, y, theta - e)) / 2 for e in np.eye(len(theta))]
    assert close(student.gradient(X, y, theta), slopes), "Nudging each θⱼ changes the cost at another rate than this."


@check("gradient", data=solvable(), cases=12)
def flat_at_the_optimum(student, data):
    """The gradient is 0 at the best θ."""
    X, y = data
    assert close(student.gradient(X, y, reference.least_squares(X, y)), 0, atol=1e-7), "This θ is the minimum."


exercise("update", formula=r"\theta \leftarrow \theta - \alpha \nabla J(\theta)")
matches_reference("update", steps())
matches_reference("update", steps(integers=True), title=INTEGERS, edge=True)


@check("update", step=steps(), cases=12)
def rests_on_the_flat(student, step):
    """A zero gradient leaves θ alone."""
    theta, grad, alpha = step
    assert close(student.update(theta, 0 * grad, alpha), theta)


exercise(
    "gradient_descent", iterates=True, formula=r"\theta \leftarrow \theta - \frac{\alpha}{m} X^{\top} (X\theta - y)"
)
matches_reference("gradient_descent", descents(), weight=10)
matches_reference("gradient_descent", descents(integers=True, least=1, most=4), title=INTEGERS, edge=True)


@check("gradient_descent", run=descents(least=2))
def cost_never_rises(student, run):
    """With a small enough learning rate, the cost never rises."""
    X, y, theta, _, _ = run
    assume(np.abs(reference.gradient(X, y, theta)).max() > 0.01)
    _, history = student.gradient_descent(*run)
    assert np.all(np.diff(history) <= 1e-9 * (1 + history[0])), "The cost rose from one step to the next."
    assert history[-1] < history[0], "The cost never fell."


@check("gradient_descent", problem=problems(), cases=4)
def diverges(student, problem):
    """With too large a learning rate, the cost grows."""
    X, y, theta = problem
    values, directions = curvatures(X)
    assume(
        abs(reference.gradient(X, y, theta) @ directions[:, -1]) > 0.3 * np.linalg.norm(reference.gradient(X, y, theta))
    )
    _, history = student.gradient_descent(X, y, theta, float(np.ceil(400 / values[-1]) / 100), 6)
    assert history[-1] > history[0], "Each step should overshoot here. Take the steps as they come."


@check("gradient_descent", run=descents(least=2, most=2))
def simultaneous(student, run):
    """Every θⱼ moves at once."""
    X, y, theta, alpha, _ = run
    assume(np.abs(reference.gradient(X, y, theta)).max() > 0.01)
    for _ in range(2):
        theta = reference.update(theta, reference.gradient(X, y, theta), alpha)
    assert close(student.gradient_descent(*run)[0], theta), "Each step must use the whole gradient from before it."


@check("gradient_descent", problem=round_bowls(), cases=3)
def one_minimum(student, problem):
    """Any start leads to the one minimum."""
    X, y, start = problem
    assert close(student.gradient_descent(X, y, start, 0.8, 15)[0], reference.least_squares(X, y), atol=1e-6)


@check("gradient_descent", run=descents(most=0), cases=4)
def no_steps(student, run):
    """With n_iters = 0, it returns the start and its cost."""
    theta, history = student.gradient_descent(*run)
    assert close(theta, run[2]) and close(history, reference.cost(*run[:3]))


@check("gradient_descent", problem=round_bowls(), cases=1)
def a_long_run(student, problem):
    """A long run takes every one of its steps."""
    theta, history = student.gradient_descent(*problem, 0.02, 110)
    expected = reference.gradient_descent(*problem, 0.02, 110)
    assert close(theta, expected[0]) and close(history, expected[1])


@plot("gradient_descent", x_label="step", y_label="cost")
def cost_by_step(student):
    """The cost after each step, on the five houses."""
    return np.arange(13), student.gradient_descent(HOUSES, PRICES, np.zeros(2), 0.04, 12)[1]


exercise("least_squares", formula=r"X^{\top} X \theta = X^{\top} y", atol=1e-8)
matches_reference("least_squares", solvable())
matches_reference("least_squares", solvable(integers=True), title=INTEGERS, edge=True)


@check("least_squares", data=solvable())
def orthogonal_residuals(student, data):
    """The residuals are orthogonal to every column."""
    X, y = data
    leftover = X.T @ (y - X @ student.least_squares(X, y))
    assert close(leftover / len(y), 0, atol=1e-4), "A column could still explain part of what is left over."


@plot("least_squares", x_label="area (1000 ft²)", y_label="price ($1000)")
def fitted_line(student):
    """The line fitted to the five houses."""
    areas = np.linspace(1, 3.2, 12)
    return areas, with_ones(areas) @ student.least_squares(HOUSES, PRICES)


exercise("rmse", formula=r"\text{RMSE} = \sqrt{\frac{1}{m} \sum_{i=1}^{m} (y_i - \hat{y}_i)^2}")
matches_reference("rmse", predictions())
matches_reference("rmse", predictions(integers=True), title=INTEGERS, edge=True)


@check("rmse", pair=predictions(), cases=12)
def rmse_bounds(student, pair):
    """RMSE lies between the MAE and the largest error."""
    assert (
        reference.mae(*pair) * (1 - 1e-6) <= student.rmse(*pair) <= np.abs(pair[0] - pair[1]).max() * (1 + 1e-6) + 1e-9
    )


exercise("mae", formula=r"\text{MAE} = \frac{1}{m} \sum_{i=1}^{m} \left|y_i - \hat{y}_i\right|")
matches_reference("mae", predictions())
matches_reference("mae", predictions(integers=True), title=INTEGERS, edge=True)


@check("mae", pair=predictions(), cases=12)
def mae_bounds(student, pair):
    """MAE lies between the smallest error and the RMSE."""
    assert (
        np.abs(pair[0] - pair[1]).min() * (1 - 1e-6) <= student.mae(*pair) <= reference.rmse(*pair) * (1 + 1e-6) + 1e-9
    )


exercise("r_squared", formula=r"R^2 = 1 - \frac{\sum_i (y_i - \hat{y}_i)^2}{\sum_i (y_i - \bar{y})^2}")
matches_reference("r_squared", predictions(varied=True))
matches_reference("r_squared", predictions(integers=True, varied=True), title=INTEGERS, edge=True)


@check("r_squared", pair=predictions(varied=True), cases=8)
def zero_for_the_mean(student, pair):
    """R² is 0 for always predicting the mean, and 1 for a perfect fit."""
    y, _ = pair
    assert close(student.r_squared(y, np.full(len(y), y.mean())), 0) and close(student.r_squared(y, y), 1)


@check("r_squared", pair=predictions(varied=True), cases=8)
def can_be_negative(student, pair):
    """R² is negative for predictions worse than the mean."""
    y, _ = pair
    assert student.r_squared(y, -y) < 0


choice(
    "choice_task",
    "Which of these is a regression task?",
    a="Deciding whether an e-mail is spam",
    b="Reading which digit, 0 to 9, a picture shows",
    c="Predicting tomorrow's highest temperature",
    d="Predicting which of three postcodes a house lies in",
    hints={
        "a": "Spam or not spam is a pair of classes. Regression predicts a quantity.",
        "b": "Digits look like numbers, but here they are labels: a 7 is no closer to an 8 than to a 1.",
        "d": "A postcode is a label, however it is written. Averaging two of them means nothing.",
    },
)
choice(
    "choice_slope",
    "With area in ft² and price in $1000s, the fitted line is price = 26.8 + 0.165 · area. What does it say?",
    a="Each extra square foot adds about $0.17 to the prediction",
    b="Each extra square foot adds about $165 to the prediction",
    c="Each extra square foot adds about $26,800 to the prediction",
    d="The cheapest house in the data costs about $26,800",
    hints={
        "a": "Check the units in which price is measured.",
        "c": "That figure is the intercept, which does not change with area.",
        "d": "The intercept is the line's value at an area of 0, far from any house in the data.",
    },
)
choice(
    "choice_outlier",
    "The largest house's price is mistyped as ten times its true value. What happens to the least-squares line?",
    a="Nothing much: the other houses outvote it",
    b="It shifts upward, and keeps its slope",
    c="It becomes flatter",
    d="It becomes much steeper",
    hints={
        "a": "Errors are squared, so one huge error outweighs many small ones. Try it on the data.",
        "b": "That would happen for a house of average area. This one is at the far end of the data.",
        "c": "Think about which end of the line is pulled, and in which direction.",
    },
)
