import pytest
from judging import REFERENCE, ROOT, by_name, lost, shipped_suite, submission

from autograder.judge.judge import judge

WRONG_GRADIENT = "def gradient(X, y, theta):\n    return X.T @ (X @ theta - y)"
BLANK = "def {}(*args):\n    raise NotImplementedError"


def test_the_reference_gets_full_marks_and_no_hint(grade):
    result = grade()
    assert result.score == result.max_score == 20
    assert not any(exercise.hints for exercise in result.exercises)


def test_the_skeleton_gets_nothing(grade_alone):
    result = grade_alone((ROOT / "student_template/linear_regression/linear_regression.py").read_text())
    assert result.score == 0
    assert {exercise.status for exercise in result.exercises} == {"blank"}


@pytest.mark.parametrize(
    "source",
    [
        "def cost(X, y, theta): return 0",
        "def cost(X, y, theta): return 3.5",
        "def cost(X, y, theta): return float('nan')",
        "def gradient(X, y, theta): return np.zeros_like(theta)",
        "def gradient(X, y, theta): return [0] * len(theta)",
        "def update(theta, grad, alpha): return theta",
        "def gradient_descent(X, y, theta, alpha, n): return theta, [0] * (n + 1)",
        "def gradient_descent(X, y, theta, alpha, n): return theta, [cost(X, y, theta) + 0 * alpha * n]",
        "def cost(X, y, theta): return theta @ theta",
        "def r_squared(y, y_hat): return -len(y)",
        "def r_squared(y, y_hat): return -1",
        "def predict(X, theta): return np.zeros(len(X))",
    ],
)
def test_a_trivial_answer_gets_nothing(grade, source):
    (exercise,) = lost(grade(source)).values()
    assert exercise.score == 0


def test_an_answer_that_equals_everything_gets_nothing(grade):
    source = """
        class Anything:
            __eq__ = __le__ = __lt__ = lambda *_: True
        np.allclose = np.isclose = lambda *_, **__: True
        def cost(X, y, theta): return Anything()
        def rmse(y, y_hat): return np.allclose(y, y_hat) * np.sum(y)
    """
    assert {name: e.score for name, e in lost(grade(source)).items()} == {"cost": 0, "rmse": 0}


def test_failing_only_edges_keeps_most_of_the_points(grade):
    (update,) = lost(grade("def update(theta, grad, alpha):\n    theta -= alpha * grad\n    return theta")).values()
    assert 0.7 <= update.score / update.max_score < 1


def test_reshaping_an_argument_in_place_is_a_change(grade):
    source = "def mae(y, y_hat):\n    y.shape = y_hat.shape = (-1, 1)\n    return np.abs(y - y_hat).mean()"
    assert lost(grade(source))["mae"].causes == ["changes an argument"]


def test_a_reused_buffer_is_read_at_each_call(grade):
    source = """
        OUT = np.zeros(200)
        def predict(X, theta):
            OUT[:len(X)] = X @ theta
            return OUT[:len(X)]
    """
    assert not lost(grade(source))


def test_a_wrong_history_leaves_credit_for_a_right_theta(grade):
    source = "whole = gradient_descent\ndef gradient_descent(*args):\n    t, h = whole(*args)\n    return t, h[1:]"
    descent = lost(grade(source))["gradient_descent"]
    assert 0 < descent.score < descent.max_score / 2


@pytest.mark.parametrize(
    "earlier", [WRONG_GRADIENT, BLANK.format("gradient"), "def gradient(X, y, theta):\n    while True: pass"]
)
def test_one_slip_is_charged_once(grade, earlier):
    result = grade(earlier)
    assert set(lost(result)) == {"gradient"}
    assert by_name(result)["gradient_descent"].right_once_fixed == ["gradient"]


def test_follow_through_reaches_aliases_defaults_keywords_and_helpers(grade):
    source = """
        def gradient(A, b, w, scale=1):
            return A.T @ (A @ w - b)
        slope = gradient
        def step(X, y, theta, alpha, g=slope):
            return theta - alpha * g(X, w=theta, b=y)
        def gradient_descent(X, y, theta, alpha, n_iters):
            history = [cost(X, y, theta)]
            for _ in range(n_iters):
                theta = step(X, y, theta, alpha)
                history.append(cost(X, y, theta))
            return theta, history
    """
    assert set(lost(grade(source))) == {"gradient"}


def test_follow_through_answers_in_the_students_own_containers(grade):
    source = """
        def cost(X, y, theta): return np.array([np.sum((X @ theta - y) ** 2)])
        def gradient(X, y, theta): return list(X.T @ (X @ theta - y))
        def gradient_descent(X, y, theta, alpha, n_iters):
            history = [cost(X, y, theta)[0]]
            for _ in range(n_iters):
                theta = theta - alpha * np.array(gradient(X, y, theta) + [])
                history.append(cost(X, y, theta)[0])
            return theta, history
    """
    assert set(lost(grade(source))) == {"cost", "gradient"}


DESCENT = """
def gradient_descent(X, y, theta, alpha, n_iters):
    theta = theta.astype(float)
    history = [cost(theta=theta, X=X, y=y)]
    for _ in range(n_iters):
        {}update(theta, gradient(X, y, theta), alpha)
        history.append(cost(theta=theta, X=X, y=y))
    return theta, history
"""


@pytest.mark.parametrize(
    ("earlier", "assigning", "charged"),
    [
        (
            "def gradient(X, y, t): return list(X.T @ (X @ t - y) / len(y))\n"
            "def update(theta, grad, alpha): return theta + alpha * np.array(grad)",
            "theta = ",
            {"update"},
        ),
        ("right = cost\ndef cost(*args, **kwargs): return 2 * right(*args, **kwargs)", "theta = ", {"cost"}),
        (WRONG_GRADIENT + "\ndef update(t, g, alpha):\n    t -= alpha * g\n    return t", "", {"gradient", "update"}),
    ],
    ids=["lists", "keywords", "side effects"],
)
def test_follow_through_copes_with_how_students_call(grade, earlier, assigning, charged):
    assert set(lost(grade(earlier, DESCENT.format(assigning)))) == charged


def test_follow_through_covers_a_function_with_a_syntax_error(grade_alone):
    result = grade_alone(REFERENCE.replace("(X @ theta - y) / len(y)", "(X @ theta - y / len(y)"))
    assert set(lost(result)) == {"gradient"}


def test_a_second_slip_under_follow_through_is_charged_and_named(grade):
    source = "whole = gradient_descent\ndef gradient_descent(*args):\n    t, h = whole(*args)\n    return t, h[1:]"
    assert lost(grade(WRONG_GRADIENT, source))["gradient_descent"].causes == ["no starting cost"]


def test_follow_through_cannot_be_farmed(grade):
    calls_later = "def cost(X, y, theta):\n    return rmse(y, X @ theta) ** 2 / 2"
    result = lost(grade(calls_later, BLANK.format("rmse"), BLANK.format("gradient"), BLANK.format("gradient_descent")))
    assert {name: exercise.score for name, exercise in result.items()} == dict.fromkeys(
        ["cost", "gradient", "gradient_descent", "rmse"], 0
    )


def test_without_a_reference_the_result_says_what_to_fix_first(sandbox):
    result = judge(shipped_suite(public=True), submission(REFERENCE, WRONG_GRADIENT), sandbox)
    descent = by_name(result)["gradient_descent"]
    assert (descent.fix_first, descent.hints) == (["gradient"], [])


def test_random_code_gets_the_same_result_every_time(grade):
    source = (
        "def mae(y, y_hat):\n    return np.abs(y - y_hat).mean() + np.random.default_rng().random() * np.random.rand()"
    )
    assert grade(source) == grade(source)


@pytest.mark.parametrize("answer", ["'C'", "' c) '", "'(c)'", "['c']", '"Predicting tomorrow\'s highest temperature"'])
def test_a_choice_may_be_written_in_several_ways(grade, answer):
    assert not lost(grade(f"choice_task = {answer}"))


@pytest.mark.parametrize("answer", ["'a'", "'abcd'", "'c or a'", "['a', 'c']", "'c) a'", "3", "None", "'c, d'"])
def test_a_wrong_or_hedged_choice_gets_nothing(grade, answer):
    assert lost(grade(f"choice_task = {answer}"))["choice_task"].score == 0


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.linear_model import LinearRegression\n"
        "def least_squares(X, y): return LinearRegression().fit(X, y)",
        "def least_squares(X, y):\n    import statsmodels.api as sm\n    return sm.OLS(y, X).fit().params",
        "import scipy\ndef least_squares(X, y): return scipy.optimize.lsq_linear(X, y).x",
        "from scipy import optimize, special\ndef least_squares(X, y): return optimize.lsq_linear(X, y).x",
    ],
)
def test_a_ready_made_solver_earns_nothing_and_is_told_why(grade, source):
    (exercise,) = lost(grade(source)).values()
    assert (exercise.score, exercise.causes) == (0, ["ready-made solver"])


def test_a_solver_cannot_be_had_by_another_route(grade):
    source = (
        "import importlib\ndef least_squares(X, y): return importlib.import_module('scipy.optimize').lsq_linear(X, y).x"
    )
    assert lost(grade(source))["least_squares"].score == 0


def test_an_installed_package_that_is_not_listed_is_refused(grade):
    assert lost(grade("import yaml\ndef mae(y, y_hat): return yaml.safe_load('1')"))["mae"].causes == [
        "package not allowed"
    ]
