import history_checks  # noqa: F401
import numpy as np
import reference
import scaler_checks  # noqa: F401
from hypothesis import assume
from hypothesis import strategies as st
from strategies import INTEGERS, problems

from autograder import (
    arrays,
    check,
    choice,
    close,
    columns,
    counts,
    exercise,
    matches_reference,
    one_of,
)


@st.composite
def surfaces(draw, integers=False):
    """`(f, theta, eps)`. No f is quadratic, so the size of `eps` shows in the answer."""
    size = draw(columns()) + draw(one_of([0, 1]))
    w = draw(arrays(size, 1, 3))
    choices = [
        lambda t: np.dot(w, np.power(t, 3)),
        lambda t: np.dot(w, t) ** 3,
        lambda t: t[0] ** 3 * t[-1] + np.dot(w, t),
    ]
    theta = draw(arrays(size, -3, 3, integers=integers))
    return draw(one_of(choices)), theta, draw(one_of([0.5, 0.1, 0.01] if integers else [1.0, 0.5, 0.1, 0.01]))


# A difference of two large values of f keeps their rounding error, and dividing by ε magnifies it.
exercise(
    "numerical_gradient",
    atol=1e-7,
    formula=r"g_j = \frac{f(\theta + \varepsilon e_j) - f(\theta - \varepsilon e_j)}{2\varepsilon}",
)
matches_reference("numerical_gradient", surfaces())
matches_reference("numerical_gradient", surfaces(integers=True), title=INTEGERS, edge=True)


@check("numerical_gradient", point=arrays(2), cases=8)
def exact_on_quadratics(student, point):
    """It is exact on a quadratic: x² + xy + y² at (1, 1) gives (3, 3)."""
    for x, y in ((1.0, 1.0), point):
        slopes = student.numerical_gradient(lambda t: t[0] ** 2 + t[0] * t[1] + t[1] ** 2, np.array([x, y]), 0.5)
        assert close(slopes, [2 * x + y, x + 2 * y]), "On a quadratic, central differences are exact for any ε."


@check("numerical_gradient", point=arrays(2), cases=8)
def agrees_with_calculus(student, point):
    """With a small ε, x²y + sin y gives (2xy, x² + cos y)."""
    x, y = point
    slopes = student.numerical_gradient(lambda t: t[0] ** 2 * t[1] + np.sin(t[1]), point, 1e-4)
    assert close(slopes, [2 * x * y, x**2 + np.cos(y)], atol=1e-7), "These are not the slopes that calculus gives."


@st.composite
def epochs(draw, integers=False, sizes=lambda m: range(1 + m // 10, 2 + m // 2), least=1):
    """The arguments of an epoch that is stable, and in which θ moves. `sizes(m)` gives the batch sizes."""
    X, y, theta = draw(problems(integers))
    m = len(y)
    assume(m >= least and np.abs(X.T @ (X @ theta - y)).max() > 0.1)
    limit = 1.5 / np.sum(X**2, axis=1).max()
    alpha = next(rate for rate in (0.5, 0.1, 0.05, 0.02, 0.01, 0.005) if rate < limit)
    order = np.argsort(draw(arrays(m, 0, 100)), kind="stable")
    return X, y, theta, alpha, draw(one_of(sizes(m))), order


def with_a_short_batch(m):
    """Sizes whose last batch is shorter than an even split would make it, where there are any."""
    return [size for size in range(2 + m // 10, m) if 0 < m % size < size - 1] or [m - 1]


def batch_step(X, y, theta, alpha):
    return theta - alpha * X.T @ (X @ theta - y) / len(y)


exercise(
    "minibatch_epoch",
    iterates=True,
    formula=r"\theta \leftarrow \theta - \frac{\alpha}{b} X_B^{\top} (X_B \theta - y_B)",
)
matches_reference("minibatch_epoch", epochs())
matches_reference(
    "minibatch_epoch",
    epochs(sizes=with_a_short_batch, least=3),
    title="A short last batch is used, and is averaged over its own rows",
    weight=2,
    cases=8,
)
matches_reference("minibatch_epoch", epochs(integers=True), title=INTEGERS, edge=True)


@check("minibatch_epoch", epoch=epochs(least=2), cases=4)
def one_batch(student, epoch):
    """A batch size of m or more gives one step of batch descent."""
    X, y, theta, alpha, _, order = epoch
    for size in (len(y), len(y) + 3):
        moved = student.minibatch_epoch(X, y, theta, alpha, size, order)
        assert close(moved, batch_step(X, y, theta, alpha)), "All the rows fit in one batch here, so there is one step."


@check("minibatch_epoch", epoch=epochs(least=3), cases=4)
def stochastic(student, epoch):
    """A batch size of 1 is stochastic descent: a step for each row, in the given order."""
    X, y, theta, alpha, _, order = epoch
    moved = student.minibatch_epoch(X, y, theta, alpha, 1, order)
    for row in order:
        theta = batch_step(X[[row]], y[[row]], theta, alpha)
    assert close(moved, theta), "Each row must take its own step, from where the row before it left θ."


@st.composite
def momentum_steps(draw, integers=False):
    size = draw(columns()) + draw(one_of([0, 1]))
    theta, velocity, grad = (draw(arrays(size, integers=integers)) for _ in range(3))
    return theta, velocity, grad, draw(one_of([0.01, 0.1, 0.5, 2.0])), draw(one_of([0.25, 0.5, 0.9, 0.99]))


exercise("momentum_step", formula=r"v \leftarrow \beta v + \nabla J, \qquad \theta \leftarrow \theta - \alpha v")
matches_reference("momentum_step", momentum_steps())
matches_reference("momentum_step", momentum_steps(integers=True), title=INTEGERS, edge=True)


@check("momentum_step", step=momentum_steps(), cases=10)
def no_momentum(student, step):
    """With β = 0 it is plain gradient descent."""
    theta, velocity, grad, alpha, _ = step
    moved, _ = student.momentum_step(theta, velocity, grad, alpha, 0.0)
    assert close(moved, theta - alpha * grad), "With β = 0 the old velocity must have no effect."


@check("momentum_step", step=momentum_steps(), cases=10)
def coasts(student, step):
    """On flat ground, θ coasts on while the velocity fades."""
    theta, velocity, grad, alpha, beta = step
    moved, faded = student.momentum_step(theta, velocity, 0 * grad, alpha, beta)
    assert close(faded, beta * velocity), "With a zero gradient, the share β of the velocity is left."
    assert close(moved, theta - alpha * faded), "θ must move by the new velocity."


def clear_of_ties(grad, theta, alpha, tol, max_iters):
    """Whether the run is the same with a slightly larger or smaller `tol`."""
    steps = [reference.minimize(grad, theta, alpha, tol * factor, max_iters)[1] for factor in (0.999, 1.001)]
    return steps[0] == steps[1]


@st.composite
def bowls(draw, integers=False, runs_out=False):
    """The arguments of a descent that ends on flat ground, or else one that runs out of steps."""
    size = draw(columns()) + draw(one_of([0, 1]))
    lowest, steepness = draw(arrays(size)), draw(arrays(size, 1, 2.5))
    theta, alpha = draw(arrays(size, integers=integers)), draw(one_of([0.25, 0.5]))
    tol = draw(one_of([0.01, 0.1] if runs_out else [0.1, 0.3, 0.7, 1.5]))
    max_iters = draw(counts(1, 6)) if runs_out else draw(one_of([30, 100]))
    run = (lambda t: steepness * (t - lowest)), theta, alpha, tol, max_iters
    steps = reference.minimize(*run)[1]
    assume(clear_of_ties(*run) and steps > 0 and (steps == max_iters) == runs_out)
    return run


@st.composite
def exact_stops(draw):
    """Each step halves the gradient, until its length is exactly `tol`. No rounding occurs on the way."""
    lowest = draw(arrays(2, integers=True)).astype(float)
    offset, length = draw(one_of([((3, 4), 5.0), ((-4, 3), 5.0), ((0, 2), 2.0), ((-1, 0), 1.0)]))
    return (lambda t: t - lowest), lowest + np.array(offset) * 2 ** draw(counts(0, 3)), 0.5, length, 10


def two_wells(hilltop):
    """The gradient of a curve with a minimum one unit to each side of `hilltop`."""
    return lambda t: 4 * (t - hilltop) * ((t - hilltop) ** 2 - 1)


exercise(
    "minimize",
    iterates=True,
    formula=r"\theta \leftarrow \theta - \alpha \nabla f \quad \text{until} \quad \|\nabla f\|_2 \le \text{tol}",
)
matches_reference("minimize", bowls(), weight=8)
matches_reference("minimize", bowls(runs_out=True), title="Stops after max_iters steps", weight=2, cases=8)
matches_reference("minimize", bowls(integers=True), title=INTEGERS, edge=True)
matches_reference("minimize", exact_stops(), title="Stops when the gradient's length equals tol exactly", edge=True)


@check("minimize", hilltop=arrays(1, integers=True), side=one_of([-1.0, 1.0]), cases=3)
def stays_put(student, hilltop, side):
    """It stays put at a local minimum."""
    theta, steps = student.minimize(two_wells(hilltop), hilltop + side, 0.1, 1e-6, 20)
    assert close(theta, hilltop + side) and steps == 0, "The gradient is 0 at this start, so no step is taken."


@check("minimize", hilltop=arrays(1), distance=one_of([0.4, 0.7, 1.3]), cases=3)
def the_start_decides(student, hilltop, distance):
    """On a curve with two wells, the start decides the end."""
    for side in (-1, 1):
        theta, _ = student.minimize(two_wells(hilltop), hilltop + side * distance, 0.1, 1e-3, 50)
        assert close(theta, hilltop + side, atol=1e-3), "It must end in the well on its own side of the hill."


@check("minimize", theta=arrays(3, 2, 4), cases=3)
def euclidean_length(student, theta):
    """Flatness is judged by the gradient's Euclidean length."""
    length = np.linalg.norm(theta)
    for tol, expected in ((np.ceil(length + 0.01), 0), (np.floor(length * 10 - 0.1) / 10, 1)):
        _, steps = student.minimize(lambda t: np.array(t), theta, 0.5, float(tol), 5)
        assert steps == expected, f"The gradient's length is {length:.3g} at the start, and each step halves it."


@check("minimize", run=bowls(), cases=2)
def no_steps(student, run):
    """With max_iters = 0, it returns the start."""
    theta, steps = student.minimize(*run[:4], 0)
    assert close(theta, run[1]) and steps == 0, "No step is allowed here."


choice(
    "choice_local_minimum",
    "θ sits exactly at a local minimum, and a deeper one lies nearby. What does the next step of plain descent do?",
    a="It leaves θ where it is",
    b="It moves θ towards the deeper minimum",
    c="It moves θ by α, in a random direction",
    d="It leaves the minimum, provided that α is large enough",
    hints={
        "b": "A step depends only on the slope at θ. It knows nothing of the ground further off.",
        "c": "Nothing in the update rule is random.",
        "d": "α multiplies the gradient. Work out what the gradient is at a minimum.",
    },
)
choice(
    "choice_learning_rate",
    "In run A the cost falls at every step, but is still falling after 10,000. In run B it grows at every step. "
    "Both use batch descent on the same linear regression. What should you try?",
    a="A larger α in both",
    b="A smaller α in both",
    c="A smaller α in A, and a larger α in B",
    d="A larger α in A, and a smaller α in B",
    hints={
        "a": "Run B already jumps across the valley and lands higher up the other side.",
        "b": "Run A never overshoots. Think about what shorter steps would do to it.",
        "c": "Look again at the plot of the three rates: which one crawls, and which one overshoots?",
    },
)
choice(
    "choice_scaler",
    "Among 1,000 incomes, three are a thousand times the rest. Which scaler keeps the other 997 well spread out?",
    a="`standard_scale`",
    b="`minmax_scale`",
    c="`robust_scale`",
    d="All three do equally well",
    hints={
        "a": "Deviations are squared, so a few huge values inflate the divisor, the standard deviation.",
        "b": "The largest value alone sets the range, so the rest are squeezed up against 0.",
        "d": "Work out which of the three divisors would change if the largest income were doubled.",
    },
)
