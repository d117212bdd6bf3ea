import pytest
from judging import by_name, grade_once, lost, write_course

from autograder.recording.cache import recorded_suite

RIGHT = "right = {name}\ndef {name}(*args):\n    value = right(*args)\n    {body}"


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("cost", "return 3 * value", "factor of 3"),
        ("cost", "return value + 1", "1 too high"),
        ("cost", "return value / len(args[2])", "divided by the number of columns of `X`"),
        ("mae", "return value / len(args[0])", "divided by the length of `y`"),
        ("predict", "return -value", "wrong sign"),
        ("rmse", "return round(value, 2)", "rounded"),
        ("rmse", "return np.float16(value).astype(float) * 0 + value + 1e-4", "0.0001 too high"),
        ("predict", "return value.astype(int)", "truncated"),
        ("gradient", "value[0] = 7\n    return value", "first entry wrong"),
        ("add_intercept", "value[:, -1] = 7\n    return value", "last column wrong"),
        ("gradient", "return value[::-1]", "reversed"),
        ("add_intercept", "return value.T", "transposed"),
        ("predict", "return value[:, None]", "extra dimension"),
        ("predict", "return value[:, None] - value", "broadcast"),
        ("gradient_descent", "return value[::-1]", "swapped return values"),
        ("gradient_descent", "return value[0]", "missing return value"),
        ("cost", "return value, args[2]", "extra return value"),
        ("cost", "print(value)", "returns nothing"),
        ("cost", "return f'{value:.2f}'", "text for a number"),
        ("cost", "return value * np.log(-1)", "NaN"),
        ("cost", "return value + np.exp(1000.0)", "overflow"),
        ("gradient", "args[2][0] = 0\n    return value", "changes an argument"),
        ("predict", "return value if args[0].shape[1] == 2 else value ** 3 + 7", "right only when `X` has 2 columns"),
        ("mae", "return value if len(args[0]) < 100 else 0", "right only when `y` has few entries"),
        ("gradient", "return args[0] @ args[1]", "matrix shapes"),
        ("rmse", "return value ^ 2", "caret for a power"),
        ("rmse", "return sqrt(value)", "undefined name"),
    ],
)
def test_a_general_diagnosis_needs_no_authoring(grade, name, body, cause):
    assert lost(grade(RIGHT.format(name=name, body=body)))[name].causes[0] == cause


def test_an_ignored_argument_is_named(grade):
    (hint,) = lost(grade("def update(theta, grad, alpha):\n    alpha = 0.01\n    return theta - alpha * grad"))[
        "update"
    ].hints
    assert "never uses the `alpha`" in hint


def test_state_kept_between_calls_is_named(grade):
    source = """
        def gradient_descent(X, y, theta, alpha, n_iters, history=[]):
            history.append(cost(X, y, theta))
            for _ in range(n_iters):
                theta = theta - alpha * gradient(X, y, theta)
                history.append(cost(X, y, theta))
            return theta, history
    """
    assert lost(grade(source))["gradient_descent"].causes == ["keeps state between calls"]


def test_a_mistake_that_matches_only_sometimes_gets_no_hint(grade):
    source = "def cost(X, y, theta):\n    return np.mean((X @ theta - y) ** 2) * (1 if y.sum() * theta[1] > 0 else 3)"
    assert lost(grade(source))["cost"].hints == []


def test_unexplained_failures_with_the_same_behaviour_share_a_label(grade):
    one, same, other = (
        lost(grade(f"def mae(y, y_hat): return {formula}"))["mae"].behaviour
        for formula in ("np.mean(np.sin(y - y_hat))", "sum(map(np.sin, y - y_hat)) / len(y)", "np.cos(y - y_hat).sum()")
    )
    assert one == same != other


def test_an_error_points_at_the_students_own_line(grade):
    error = (
        lost(grade("def mae(y, y_hat):\n    d = y - y_hat\n    return d[500]"))["mae"].checks[0].counterexample.error
    )
    assert (error.kind, error.where, error.line) == ("IndexError", "cell 2, line 3", "return d[500]")


def test_the_counterexample_is_small_and_its_snippet_reproduces_it(grade, capsys):
    source = "def cost(X, y, theta):\n    return float(((X @ theta - y) ** 2).sum())"
    shown = lost(grade(source))["cost"].checks[0].counterexample
    exec(f"{source}\n{shown.snippet}", namespace := {})
    assert float(capsys.readouterr().out) == float(shown.actual) != float(shown.expected)
    assert len(namespace["X"]) <= 3
    assert (namespace["X"] % 1 == 0).all()


@pytest.mark.parametrize(("atol", "noise"), [(1e-9, "0"), (0, "4e-17")])
def test_rounding_noise_is_expected_as_zero_only_where_zero_is_accepted(tmp_path, atol, noise):
    answer = "4e-17, np.array([1e-10, 4e-17]), [4e-17, 3]"
    reference = f"def f(x):\n    ### BEGIN SOLUTION\n    return {answer}\n    ### END SOLUTION\n"
    checks = f"matches_reference('f', st.tuples(numbers()), atol={atol})"
    suite = recorded_suite(write_course(tmp_path, reference, checks, "{f: 1}"), "hw")
    shown = lost(grade_once(suite, "def f(x): return 5e-17, [1, 1], [1, 1]"))["f"].checks[0].counterexample
    assert shown.expected == f"({noise}, [1e-10, {noise}], [{noise}, 3])"
    assert shown.actual.startswith("(5e-17, ")


def test_a_plot_shows_the_students_curve_against_the_expected_one(grade):
    source = "whole = gradient_descent\ndef gradient_descent(X, y, t, alpha, n): return whole(X, y, t, alpha / 2, n)"
    result = grade(source)
    (plot,) = by_name(result)["gradient_descent"].plots
    assert plot.actual[0][0] == plot.expected[0][0]
    assert plot.actual[0][3] > plot.expected[0][3]
    assert not by_name(result)["cost"].plots
