import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st
from strategies import INTEGERS, problems

from autograder import (
    arrays,
    check,
    close,
    columns,
    counts,
    exercise,
    matches_reference,
    numbers,
    one_of,
    plot,
    rows,
    written,
)

SPAN = np.linspace(-4, 4, 41)
CENTERS = np.array([-1.5, 1.0])
# Some names hold another, to tell `==` from `in`.
CATEGORIES = [
    ["red", "green", "blue", "dark red", "amber"],
    ["north", "south", "east", "west", "north-east"],
    ["small", "medium", "large", "extra large", "tiny"],
]


@st.composite
def shuffled(draw, items):
    return [items[place] for place in np.argsort(draw(arrays(len(items), 0, 100)), kind="stable")]


@st.composite
def powers(draw, integers=False):
    return draw(arrays(draw(rows()), -3, 3, integers=integers)), draw(counts(1, 7))


@st.composite
def large_areas(draw):
    return 1500 + 100 * draw(arrays(draw(rows(most=4)), 0, 25, integers=True)), draw(counts(6, 7))


exercise("polynomial_basis", formula=r"\phi_j(x) = x^j, \qquad j = 0, \dots, \text{degree}")
matches_reference("polynomial_basis", powers(), weight=8)
matches_reference("polynomial_basis", powers(integers=True), title=INTEGERS, edge=True)
matches_reference(
    "polynomial_basis", large_areas(), title="Large powers of integer areas do not overflow", edge=True, cases=6
)


@check("polynomial_basis", case=powers(), cases=6)
def degree_zero(student, case):
    """Degree 0 gives one column of ones."""
    assert close(student.polynomial_basis(case[0], 0), 1), "x⁰ is 1 for every x."


@check("polynomial_basis", case=powers(), cases=10)
def each_column_times_x(student, case):
    """Each column is the one before it, times x."""
    x, degree = case
    basis = student.polynomial_basis(x, degree + 1)
    assert close(basis[:, 0], 1), "Column 0 must be all ones."
    assert close(basis[:, 1:], basis[:, :-1] * x[:, None]), "Each column must be one power higher than the last."


@st.composite
def centred(draw, integers=False):
    """`(x, centers, s)`. No point is more than 20 widths from a centre, so nothing overflows."""
    x, centers = draw(arrays(draw(rows()), integers=integers)), draw(arrays(draw(columns()), integers=integers))
    return x, centers, draw(counts(1, 3) if integers else numbers(0.5, 3))


@st.composite
def far_from_the_centres(draw):
    centers, s = draw(arrays(draw(columns(most=2)))), draw(one_of([0.1, 0.5, 1.0]))
    return centers[0] + s * np.array([-1000.0, 0, 1000]), centers, s


exercise("gaussian_basis", formula=r"\phi_j(x) = \exp\left(-\frac{(x - \mu_j)^2}{2s^2}\right)")
matches_reference("gaussian_basis", centred())
matches_reference("gaussian_basis", centred(integers=True), title=INTEGERS, edge=True)


@check("gaussian_basis", center=numbers(), s=numbers(0.5, 3), cases=8)
def peaks_on_its_centre(student, center, s):
    """A bump peaks at 1 on its centre, and falls alike on both sides."""
    left, top, right = student.gaussian_basis(center + s * np.array([-1, 0, 1]), np.array([center]), s)[:, 1]
    assert close(top, 1), "On its centre, a bump is 1."
    assert close(left, right) and 0 < right < 0.9, "One width to either side, it must be equally far below its peak."


@check("gaussian_basis", center=numbers(), s=numbers(0.5, 3), cases=8)
def local(student, center, s):
    """A bump is local: still high half a width away, and almost 0 at six widths."""
    near, *far = student.gaussian_basis(center + s * np.array([0.5, -6, 6]), np.array([center]), s)[:, 1]
    assert 0.7 < near < 1, "Half a width from its centre, a bump is only a little below 1."
    assert close(far, 0, atol=1e-6), "Six widths from its centre, a bump has died away."


@plot("gaussian_basis", x_label="x", y_label="value")
def bumps(student):
    """Bumps of width 0.7, centred on −1.5 and 1."""
    return SPAN, student.gaussian_basis(SPAN, CENTERS, 0.7)[:, 1:]


exercise("sigmoidal_basis", formula=r"\phi_j(x) = \sigma\left(\frac{x - \mu_j}{s}\right)")
matches_reference("sigmoidal_basis", centred())
matches_reference("sigmoidal_basis", centred(integers=True), title=INTEGERS, edge=True)
matches_reference(
    "sigmoidal_basis", far_from_the_centres(), title="Gives 0 and 1 a thousand widths from a centre", edge=True, cases=4
)


@check("sigmoidal_basis", center=numbers(), s=numbers(0.5, 3), cases=8)
def half_on_its_centre(student, center, s):
    """A step is ½ on its centre, and symmetric about that point."""
    left, middle, right = student.sigmoidal_basis(center + s * np.array([-1, 0, 1]), np.array([center]), s)[:, 1]
    assert close(middle, 0.5), "On its centre, a step is halfway up."
    assert close(left + right, 1) and not close(left, right), (
        "It must be as far below ½ on one side as above on the other."
    )


@check("sigmoidal_basis", center=numbers(), s=numbers(0.5, 3), cases=8)
def monotone(student, center, s):
    """A step rises steadily from 0 to 1."""
    heights = student.sigmoidal_basis(center + s * np.array([-8, -2, -1, 1, 2, 8]), np.array([center]), s)[:, 1]
    assert np.all(np.diff(heights) > 0), "A larger x must give a larger value."
    assert close(heights[[0, -1]], [0, 1], atol=0.01), "Eight widths away it is near 0 on the left, and 1 on the right."


@plot("sigmoidal_basis", x_label="x", y_label="value")
def steps(student):
    """Steps of width 0.5, centred on −1.5 and 1."""
    return SPAN, student.sigmoidal_basis(SPAN, CENTERS, 0.5)[:, 1:]


@st.composite
def feature_pairs(draw, integers=False):
    return (draw(arrays((draw(rows()), 2), integers=integers)),)


exercise("interaction_basis", formula=r"\phi(x_1, x_2) = (1, x_1, x_2, x_1 x_2)")
matches_reference("interaction_basis", feature_pairs())
matches_reference("interaction_basis", feature_pairs(integers=True), title=INTEGERS, edge=True)


@check("interaction_basis", table=shuffled([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), cases=4)
def xor_becomes_linear(student, table):
    """XOR becomes linear: the weights (1, −2, −2, 4) give −1 where it is true, and +1 elsewhere."""
    scores = student.interaction_basis(np.array(table)) @ [1, -2, -2, 4]
    assert close(scores, [1 if a == b else -1 for a, b in table]), "These columns do not separate the XOR table."


@st.composite
def labelled(draw, least=2):
    categories = draw(shuffled(draw(one_of(CATEGORIES))))[: draw(counts(least, 5))]
    picks = draw(arrays(draw(rows()), 0, len(categories) - 1, integers=True))
    return [categories[pick] for pick in picks], categories


matches_reference("one_hot", labelled())


@check("one_hot", case=labelled(least=3), cases=8)
def keeps_the_given_order(student, case):
    """The first category gives a row of zeros, and the others follow in the given order."""
    _, categories = case
    coded = student.one_hot(list(categories), categories)
    assert close(coded[0], 0), "The first category has no column."
    assert close(coded[1:], np.eye(len(categories) - 1)), "Each other category has a 1 in its own column alone."


@check("one_hot", case=labelled(least=3), cases=8)
def keeps_an_unused_column(student, case):
    """A category that never occurs keeps its column."""
    _, categories = case
    coded = student.one_hot(categories[2:], categories)
    assert close(coded[:, 0], 0), f"No value here is {categories[1]!r}, so its column is all zeros."
    assert close(coded[:, 1:], np.eye(len(categories) - 2)), "The categories that do occur must keep their places."


@st.composite
def positive_data(draw, integers=False):
    m = draw(rows(2))
    x = draw(arrays(m, -3, 3, integers=integers))
    assume(np.std(x) >= 0.5)
    return x, draw(arrays(m, 1 if integers else 0.1, 9, integers=integers))


exercise("fit_exponential", formula=r"\ln y \approx \ln a + b x")
matches_reference("fit_exponential", positive_data())
matches_reference("fit_exponential", positive_data(integers=True), title=INTEGERS, edge=True)


@check("fit_exponential", data=positive_data(), a=numbers(1.5, 5), b=one_of([-1.0, -0.5, 0.25, 0.5]), cases=10)
def recovers_exact_data(student, data, a, b):
    """It recovers a and b from exact data."""
    x, _ = data
    assert close(student.fit_exponential(x, a * np.exp(b * x)), [a, b]), f"This data has a = {a:g} and b = {b:g}."


@plot("fit_exponential", x_label="x", y_label="y")
def fitted_growth(student):
    """The curve fitted to y = 3, 4, 9, 12, 23 at x = 0 to 4."""
    a, b = student.fit_exponential(np.arange(5.0), np.array([3.0, 4, 9, 12, 23]))
    x = np.linspace(0, 4, 21)
    return x, a * np.exp(b * x)


exercise("residuals", formula=r"r_i = y_i - \hat{y}_i")
matches_reference("residuals", problems())
matches_reference("residuals", problems(integers=True), title=INTEGERS, edge=True)


@check("residuals", problem=problems(), cases=10)
def positive_above_the_fit(student, problem):
    """A point on the fit has residual 0, and a point 2 above it has residual 2."""
    X, _, theta = problem
    assert close(student.residuals(X, X @ theta, theta), 0), "Every prediction here is exact."
    assert close(student.residuals(X, X @ theta + 2, theta), 2), "Every true value here is 2 above its prediction."


@st.composite
def splits(draw, integers=False, fewest=1):
    """The arguments of a validation curve, with at least `fewest` degrees. Even the normal equations are accurate."""
    top = draw(counts(max(1, fewest - 1), 4))
    m, k = draw(rows(top + 1)), draw(rows())
    # Five whole numbers at least, so that repeats do not leave too few for the degree.
    spread = draw(shuffled([-2, -1, 0, 1, 2]))[:m]
    x_train = np.concatenate([spread, draw(arrays(m - len(spread), -2, 2, integers=integers))])
    x_train = x_train.astype(int) if integers else x_train + draw(arrays(m, -1, 1)) / 4 * (m > 3)
    assume(np.linalg.cond(reference.polynomial_basis(x_train, top)) < 300)
    y_train, y_val = draw(arrays(m, integers=integers)), draw(arrays(k, integers=integers))
    degrees = draw(shuffled(range(top + 1)))[: draw(one_of(range(fewest, min(top + 1, 4) + 1)))]
    return x_train, y_train, draw(arrays(k, -2, 2, integers=integers)), y_val, degrees


def has_a_clear_winner(split):
    best, second = np.sort(reference.validation_curve(*split)[1])[:2]
    return second - best > 0.01 * (1 + best)


def is_misleading(split):
    """The error rises before it falls to its least, and the winner is neither its place nor the highest degree."""
    degrees, errors = split[-1], reference.validation_curve(*split)[1]
    place = np.argmin(errors)
    return errors[1] > errors[0] * 1.01 and place > 1 and degrees[place] not in (place, place + 1, max(degrees))


@st.composite
def noisy_curves(draw):
    """`(degree, x_train, y_train, x_val, y_val)`: a polynomial of that degree, with noise on the training data."""
    degree = draw(one_of([1, 2, 3]))
    weights = [draw(one_of([-2, -1, 1, 2])), *draw(arrays(degree, -2, 2))]
    x_train, x_val = np.linspace(-1.5, 1.5, 7), np.linspace(-1.25, 1.75, 7)
    return degree, x_train, np.polyval(weights, x_train) + draw(arrays(7, -0.4, 0.4)), x_val, np.polyval(weights, x_val)


exercise("validation_curve", iterates=True, atol=1e-8, formula=r"\text{MSE} = \frac{1}{m} \sum_i (y_i - \hat{y}_i)^2")
matches_reference("validation_curve", splits(), weight=8)
matches_reference("validation_curve", splits(integers=True), title=INTEGERS, edge=True, cases=4)


@check("validation_curve", curve=noisy_curves(), cases=3)
def training_error_never_rises(student, curve):
    """The training error never rises with the degree."""
    train_mse, _ = student.validation_curve(*curve[1:], [0, 1, 2, 3, 4])
    assert np.all(np.diff(train_mse) <= 1e-8), "A higher degree can copy a lower one's fit, so it never does worse."
    assert 0 <= train_mse[-1] < train_mse[0] / 2, "This data is close to a polynomial, so the error must fall."


@check("validation_curve", curve=noisy_curves(), cases=3)
def validation_data_is_not_fitted(student, curve):
    """The validation data is measured, and never fitted."""
    degree, _, _, x, y = curve
    train_mse, val_mse = student.validation_curve(x, y, x[:3], y[:3] + 3, [degree])
    assert close(train_mse, 0), "The training points lie exactly on a polynomial of this degree."
    assert close(val_mse, 9), "Every validation point is 3 above that polynomial."


@plot("validation_curve", x_label="degree", y_label="mean squared error")
def errors_by_degree(student):
    """Training and validation error on a noisy parabola."""
    x_train, x_val, degrees = np.linspace(-1.5, 1.5, 7), np.linspace(-1.6, 1.6, 4), [0, 1, 2, 3, 4, 5]
    y_train = x_train**2 + x_train + np.array([0.3, -0.5, 0.6, -0.1, -0.5, 0.6, -0.3])
    return degrees, np.column_stack(student.validation_curve(x_train, y_train, x_val, x_val**2 + x_val, degrees))


exercise("best_degree", iterates=True, formula=r"d^* = \arg\min_d \text{MSE}_{\text{val}}(d)")
matches_reference("best_degree", splits(fewest=2).filter(has_a_clear_winner), weight=6)
matches_reference(
    "best_degree",
    splits(fewest=3).filter(lambda split: has_a_clear_winner(split) and is_misleading(split)),
    title="Looks at every degree, even after the error has risen",
    weight=2,
    cases=4,
)
matches_reference("best_degree", splits(True, fewest=2).filter(has_a_clear_winner), title=INTEGERS, edge=True, cases=4)


@check("best_degree", curve=noisy_curves(), cases=4)
def neither_under_nor_overfits(student, curve):
    """It neither underfits nor overfits."""
    degree, *data = curve
    split = (*data, [0, 1, 2, 3, 4])
    assume(has_a_clear_winner(split) and reference.best_degree(*split) == degree)
    assert student.best_degree(*split) == degree, f"This data is a polynomial of degree {degree}, plus a little noise."


written(
    "written_assumption",
    "Look at the residuals of the straight line, in the left-hand plot above. Which assumption of linear regression "
    "does it break: linearity, independent errors, constant variance, normal errors, no collinearity, "
    "no autocorrelation or additivity? In two or three sentences, name the one that is most clearly broken, say what "
    "in the plot shows it, and say how you would change the model.",
)
