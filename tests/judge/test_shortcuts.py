"""What the judge does to save time changes no result."""

import copy
import os
import random
from dataclasses import replace

import pytest
from judging import REFERENCE, by_name, grade_once, lost, sandbox_for, shipped_suite, submission, write_course

from autograder.batch.native import NativeGrader
from autograder.judge.judge import judge
from autograder.model.submission import Attempt
from autograder.recording.cache import recorded_suite
from autograder.recording.mistakes import MistakeSubmissions

WRONG_GRADIENT = "def gradient(X, y, theta):\n    return X.T @ (X @ theta - y)"
AT_AN_EDGE = """
import os
whole = gradient_descent
def gradient_descent(X, y, theta, alpha, n_iters):
    while theta.dtype == int:
        {}
    return whole(X, y, theta, alpha, n_iters)
"""
STEPS = """
def step(x):
    ### BEGIN SOLUTION
    return {}
    ### END SOLUTION
def thrice(x):
    ### BEGIN SOLUTION
    return step(x) + step(x) + step(x)
    ### END SOLUTION
"""
STEP_CHECKS = """
vector = st.lists(numbers(1, 9), min_size=2, max_size=4).map(lambda items: (np.array(items),))
matches_reference("step", vector)
matches_reference("thrice", vector)
"""
RISES = """
@check("step", drawn=vector)
def rises(student, drawn):
    "Each call gives one more."
    assert close(student.step(*drawn) + 1, student.step(*drawn))
"""
LIVE = """
@check("thrice", drawn=vector, cases=8)
def twice_over(student, drawn):
    "It can be applied to its own answer."
    assert close(student.thrice(student.thrice(*drawn)), 36 * drawn[0])
"""
LATER = 'matches_reference("thrice", vector, cases=14)'
QUICK = "limits: {cpu_seconds: 0.5}"
BLANK_STEP = "def step(x):\n    raise NotImplementedError"


def steps_suite(folder, step, settings=""):
    course = write_course(folder, STEPS.format(step), STEP_CHECKS, "{step: 1, thrice: 1}", settings=settings)
    return recorded_suite(course, "hw")


def with_seconds(suite, seconds):
    changed = copy.copy(suite)
    changed.exercises = [replace(exercise, cpu_seconds=seconds) for exercise in suite.exercises]
    return changed


@pytest.mark.parametrize("name", ["linear_regression", "basis_functions"])
def test_slow_and_quick_exercises_are_graded_alike(name):
    """One with extra time is run check by check."""
    suite = with_seconds(shipped_suite(name), shipped_suite(name).limits.cpu_seconds)
    slow, made = with_seconds(suite, 2 * suite.limits.cpu_seconds), MistakeSubmissions(suite)
    mistakes = [(exercise.name, mistake.name) for exercise in suite.exercises for mistake in exercise.mistakes]
    followed = 0
    with sandbox_for(suite) as sandbox:
        for seed in range(15):
            first, *more = [made.submission(*pair) for pair in random.Random(seed).sample(mistakes, 3)]
            work = replace(first, cells=[*first.cells, *(other.cells[-1] for other in more)])
            result = judge(suite, work, sandbox)
            assert result == judge(slow, work, sandbox)
            followed += any(exercise.right_once_fixed for exercise in result.exercises)
    assert followed


@pytest.mark.parametrize("trouble", ["pass", "os._exit(1)", "sum(range(10**12))"])
@pytest.mark.parametrize("earlier", ["", WRONG_GRADIENT], ids=["alone", "after a slip"])
def test_a_fatal_edge_costs_that_edge_alone(suite, sandbox, earlier, trouble):
    work = submission(REFERENCE, earlier, AT_AN_EDGE.format(trouble))
    descent = lost(judge(with_seconds(suite, 0.3), work, sandbox))["gradient_descent"]
    (failed,) = [check for check in descent.checks if not check.passed]
    assert failed.edge


def test_answers_too_large_for_one_reply_come_in_several(tmp_path):
    reference = "def tile(x):\n    ### BEGIN SOLUTION\n    return np.full(10_000, x)\n    ### END SOLUTION"
    checks = "\n".join(
        f"matches_reference('tile', st.tuples(numbers(1, 99)), title='Some {n}', cases={n})" for n in (12, 11, 10)
    )
    course = write_course(tmp_path, reference, checks, "{tile: 1}", settings="limits: {reply_mb: 1}")
    suite = recorded_suite(course, "hw")
    assert sum(check.recording.answers.numbers.nbytes for check in suite.exercises[0].checks) > 2**20
    assert grade_once(suite, "def tile(x): return [x] * 10_000").score == 1
    assert grade_once(suite, "def tile(x): return [x] * 200_000").score == 0


@pytest.mark.parametrize(
    "body",
    [
        "total = step(x)\n    total += step(x)\n    total += step(x)\n    return total",
        "x = x.copy()\n    once = step(x)\n    x *= 2\n    return once + step(x)",
    ],
    ids=["changes the answer", "changes the argument"],
)
def test_a_repeated_call_of_a_stand_in_gets_a_fresh_and_right_answer(tmp_path, body):
    result = grade_once(steps_suite(tmp_path, "2 * x"), BLANK_STEP, f"def thrice(x):\n    {body}")
    assert set(lost(result)) == {"step"}


@pytest.mark.parametrize(("step", "passes"), [("2 * x", True), ("2 * x + 0 * np.random.rand()", False)])
def test_only_a_reference_that_uses_chance_is_asked_the_same_thing_again(tmp_path, step, passes):
    suite = steps_suite(tmp_path, step, "limits: {follow_through_calls: 300}")
    result = grade_once(suite, BLANK_STEP, "def thrice(x):\n    return 3 * [step(x) for _ in range(50)][-1]")
    assert (by_name(result)["thrice"].status == "passed") == passes


def test_a_reference_that_keeps_state_is_asked_each_time(tmp_path):
    reference = "from itertools import count\nticks = count()\n" + STEPS.format("x + next(ticks)").replace(
        "step(x) + step(x) + step(x)", "x * -(step(x) - step(x)) * 3"
    )
    checks = STEP_CHECKS.replace('matches_reference("step", vector)', RISES)
    suite = recorded_suite(write_course(tmp_path, reference, checks, "{step: 1, thrice: 1}"), "hw")
    result = grade_once(
        suite, BLANK_STEP, "def thrice(x):\n    return x * ([step(x) for _ in range(3)][0] - step(x)) * -1"
    )
    assert set(lost(result)) == {"step"}


def test_an_endless_edge_does_not_disturb_the_live_calls_of_earlier_checks(tmp_path):
    checks = STEP_CHECKS + LIVE + 'matches_reference("thrice", st.just((np.zeros(2),)), title="Zeros", edge=True)'
    course = write_course(tmp_path, STEPS.format("2 * x"), checks, "{step: 1, thrice: 1}", settings=QUICK)
    suite = recorded_suite(course, "hw")
    thrice = "def thrice(x):\n    while not x.any(): step(np.random.rand(2))\n    return step(x) * 3.00000001"
    with sandbox_for(suite) as sandbox:
        for _ in range(5):
            assert judge(suite, submission("import numpy as np", BLANK_STEP, thrice), sandbox).score == 0.9


def test_live_calls_use_up_the_time_of_later_checks(tmp_path):
    checks = STEP_CHECKS.replace('matches_reference("thrice", vector)', LIVE + LATER)
    course = write_course(tmp_path, STEPS.format("2 * x"), checks, "{step: 1, thrice: 1}", settings=QUICK)
    thrice = """
        from time import process_time
        def thrice(x):
            start = process_time()
            while process_time() - start < 0.015: pass
            return x * 6.00000001
    """
    first, later, _ = by_name(grade_once(recorded_suite(course, "hw"), thrice))["thrice"].checks
    assert (first.passed, later.passed) == (True, False)


def test_a_recursion_error_does_not_put_stand_ins_out_of_step(tmp_path):
    thrice = """
        def dive(x):
            return step(x + 1) + dive(x + 1)
        def thrice(x):
            try:
                dive(x)
            except RecursionError:
                return 3 * step(x)
    """
    checks = STEP_CHECKS.replace('"thrice", vector', '"thrice", vector, cases=3')
    suite = recorded_suite(write_course(tmp_path, STEPS.format("2 * x"), checks, "{step: 1, thrice: 1}"), "hw")
    assert set(lost(grade_once(suite, BLANK_STEP, thrice))) == {"step"}


def test_what_a_retry_prints_is_kept(tmp_path):
    thrice = "def thrice(x):\n    print('x' * 5000)\n    return 3 * step(x)"
    retried = by_name(grade_once(steps_suite(tmp_path, "2 * x"), BLANK_STEP, thrice))["thrice"]
    assert retried.right_once_fixed and retried.printed.startswith("x" * 4000)


@pytest.mark.parametrize("passed", ["f", "lambda x: f(x)"])
def test_a_function_that_cannot_reach_the_reference_names_what_to_fix_first(tmp_path, passed):
    reference = STEPS.format("f(x + 1)").replace("(x)", "(f, x)")
    checks = STEP_CHECKS.replace(", vector)", ", st.tuples(st.just(lambda x: x**2), arrays(3)))")
    suite = recorded_suite(write_course(tmp_path, reference, checks, "{step: 1, thrice: 1}"), "hw")
    result = grade_once(suite, "def step(f, x): return f(x - 1)", f"def thrice(f, x): return 3 * step({passed}, x)")
    assert by_name(result)["thrice"].summary == "It relies on `step`, so fix that first."


def test_a_reference_that_cannot_load_is_the_graders_fault():
    suite = copy.copy(shipped_suite())
    path = "solutions/linear_regression/reference.py"
    suite.files = suite.files | {path: suite.files[path].replace(b"def gradient(", b"def renamed(")}
    with NativeGrader(suite).start() as grade_one:
        result = grade_one(Attempt("made_up", {"work.py": f"{REFERENCE}\n{WRONG_GRADIENT}".encode()}))
    assert result.status == "grader_fault" and "`gradient` does not load" in result.problem


@pytest.mark.parametrize("cores", [1, 2])
def test_warming_up_needs_a_spare_core_and_runs_none_of_the_authors_code(cores):
    usable = os.sched_getaffinity(0)
    if len(usable) < cores:
        pytest.skip("needs two cores")
    suite, warmed = copy.copy(shipped_suite()), []
    suite.fingerprint = "never loaded"
    suite.files = suite.files | {"assignments/linear_regression/checks.py": b"raise SystemExit"}
    os.sched_setaffinity(0, sorted(usable)[:cores])
    try:
        with NativeGrader(suite, while_starting=lambda: warmed.append(True)).start() as grade_one:
            result = grade_one(Attempt("made_up", {"work.py": REFERENCE.encode()}))
    finally:
        os.sched_setaffinity(0, usable)
    assert result.score == result.max_score
    assert len(warmed) == cores - 1
