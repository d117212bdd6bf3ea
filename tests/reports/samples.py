"""Results of made-up students, for the tests of every view."""

import random

from autograder.model.grade import Grade
from autograder.model.result import CheckResult, CodeError, Counterexample, ExerciseResult, Plot, Result, WrittenAnswer

NAMES = ["add_intercept", "predict", "cost", "gradient", "update", "gradient_descent", "least_squares", "rmse", "mae"]
TITLES = ["Matches the reference.", "Is 0 at a perfect fit.", "Ignores the order of the rows.", "Takes integer arrays."]
FORMULA = (
    '<math display="block"><mi>∇</mi><mi>J</mi><mo>=</mo><mfrac><mn>1</mn><mi>m</mi></mfrac>'
    '<msup><mi>X</mi><mi>T</mi></msup><mo stretchy="false">(</mo><mi>X</mi><mi>θ</mi><mo>−</mo><mi>y</mi>'
    '<mo stretchy="false">)</mo></math>'
)


def example(**changes):
    fields = {
        "call": "gradient(X, y, theta)",
        "inputs": {"X": "[[1, 2],\n [1, 0],\n [1, 3]]", "y": "[1, 0, 2]", "theta": "[1, 1]"},
        "snippet": "X = np.array([[1., 2.], [1., 0.], [1., 3.]])\ngradient(X, np.array([1., 0., 2.]), np.ones(2))",
        "expected": "[1.6667, 3.3333]",
        "actual": "[5, 10]",
    }
    return Counterexample(**fields | changes)


def right(name, **changes):
    checks = [CheckResult(title, True, 0.5, 0.5, 100, edge="integer" in title) for title in TITLES]
    return ExerciseResult(name, 2, 2, "passed", **{"checks": checks} | changes)


def wrong(name, counterexample=None, **changes):
    checks = right(name).checks
    for index in (0, 3):
        checks[index].passed, checks[index].score = False, 0
        checks[index].counterexample = counterexample or example()
    return ExerciseResult(name, 1, 2, "partial", **{"checks": checks} | changes)


def blank(name, **changes):
    return ExerciseResult(name, 0, 2, "blank", **changes)


def result_of(*exercises, **changes):
    score, max_score = sum(each.score for each in exercises), sum(each.max_score for each in exercises)
    fields = {"student": "ana", "assignment": "linear_regression", "title": "Linear regression", "file": "ana.ipynb"}
    return Result(**fields | {"score": score, "max_score": max_score, "exercises": list(exercises)} | changes)


def descent_plot():
    steps = list(range(21))
    expected, actual = [0.4 + 9 * 0.75**k for k in steps], [9.4 * 1.25**k for k in steps]
    return Plot("Cost by iteration", "iteration", "cost", steps, [expected], [actual])


def typical():
    error = CodeError("NameError", "name 'yhat' is not defined", "cell 9, line 3", "return np.mean(abs(y - yhat))")
    return result_of(
        *map(right, NAMES[:3]),
        wrong(
            "gradient",
            formula=FORMULA,
            hints=["Your answer is m times too large. Divide the sum by the number of rows, `len(y)`."],
            causes=["No division by m"],
            plots=[descent_plot()],
            printed="(3, 2)\n",
        ),
        right("update"),
        right("gradient_descent", right_once_fixed=["gradient"]),
        right("least_squares"),
        right("rmse"),
        wrong("mae", example(call="mae(y, y_hat)", actual="", error=error), behaviour="a1"),
        right("r_squared"),
        notes=["Cell 2 imports `utils`, which was not handed in. It was skipped."],
        written=[WrittenAnswer("residuals", "Which assumption does the plot break?", 2, "Constant variance.")],
    )


def with_text(text):
    """A result in which every piece of text is `text`, but for the formula, which is the author's."""
    case = Counterexample(text, {text: text}, text, text, text, CodeError(text, text, text, text), text)
    check = CheckResult(text, False, 0, 1, 5, note=text, counterexample=case)
    plot = Plot(text, text, text, [0, 1], [[0, 1]], [[1, 0]])
    exercise = ExerciseResult(text, 0, 1, "failed", "code", text, [text], [text], [text], [], text, text, "", [check])
    exercise.plots = [plot]
    written = [WrittenAnswer(text, text, 1, text)]
    return result_of(exercise, student=text, title=text, file=text, problem=text, notes=[text], written=written)


def class_grades(size):
    draw = random.Random(size)
    for number in range(size):
        skill = draw.uniform(0.3, 1.1)
        exercises = []
        for name in NAMES:
            cause = draw.choice(["No division by m", "The sign is flipped", "Changes `theta`"])
            failures = [wrong(name, hints=["."], causes=[cause]), wrong(name, behaviour=draw.choice("ab")), blank(name)]
            exercises.append(right(name) if draw.random() < skill else draw.choice(failures))
        yield f"s{number:04}", Grade.of(result_of(*exercises, student=f"s{number:04}"))
