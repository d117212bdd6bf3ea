import pytest

from autograder.course.course import find_course

SETTINGS = """
seed: packages
feedback: hints
assignments:
  tiny:
    exercises: {loss: 2, step: 3, fit: 2, total: 1, choice_kind: 1, written_why: 2}
"""
REFERENCE = """
import numpy as np

RATE = 0.25


def loss(x, target):
    ### BEGIN SOLUTION
    secret_gap = x - target
    return float(secret_gap @ secret_gap)
    ### END SOLUTION


def step(x, target):
    ### BEGIN SOLUTION
    return x - RATE * (x - target)
    ### END SOLUTION


def fit(target):
    ### BEGIN SOLUTION
    return np.array(target, dtype=float)
    ### END SOLUTION


def total(x):
    ### BEGIN SOLUTION
    return float(np.sum(x))
    ### END SOLUTION


class Helper:
    def of(self, x):
        return total(x)


choice_kind = "b"
"""
CHECKS = '''
import numpy as np
import reference
from hypothesis import strategies as st

from autograder import arrays, check, choice, close, exercise, matches_reference, written

pairs = st.tuples(arrays(3), arrays(3)).filter(lambda pair: np.any(pair[0] != pair[1]))
matches_reference("loss", pairs, cases=12)
exercise("step", rtol=1e-3, atol=1e-3)
matches_reference("step", pairs, cases=12)
exercise("fit", minimises=lambda answer, target: 1 + reference.loss(answer, target))
matches_reference("fit", st.tuples(arrays(3)), cases=12)
matches_reference("total", st.tuples(arrays(3)), cases=12)
choice("choice_kind", "Which?", a="One", b="Other", hints={"a": "Hidden until publication."})
written("written_why", "Why?")


@check("loss", pair=pairs, cases=6)
def at_least_half(student, pair):
    """It is at least half of what it should be."""
    assert student.loss(*pair) >= reference.loss(*pair) / 2 - reference.RATE


@check("step", pair=pairs, cases=6)
def descends(student, pair):
    """A step lowers the loss."""
    assert reference.loss(student.step(*pair), pair[1]) < reference.loss(*pair)


@check("total", x=arrays(3), cases=6)
def like_the_helper(student, x):
    """It agrees with the helper."""
    assert close(student.total(x), reference.Helper().of(x))
'''
MISTAKES = """
from autograder import mistake


@mistake("step", hint="The rate is doubled.")
def doubled(x, target):
    return x - 0.5 * (x - target)
"""


@pytest.fixture(scope="session")
def tiny_course(tmp_path_factory):
    """A course whose checks lean on the reference in every way that an Otter package has to replace."""
    root = tmp_path_factory.mktemp("tiny")
    files = {
        "grading.yaml": SETTINGS,
        "assignments/tiny/checks.py": CHECKS,
        "solutions/tiny/reference.py": REFERENCE,
        "solutions/tiny/mistakes.py": MISTAKES,
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return find_course(root)
