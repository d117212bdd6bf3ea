"""Grades source text against the shipped course, or against a small course written for one test."""

import os
import textwrap
from functools import cache
from pathlib import Path

from autograder.batch.native import NativeGrader
from autograder.course.course import find_course
from autograder.judge.judge import judge
from autograder.model.submission import Cell, Submission
from autograder.recording.cache import recorded_suite
from autograder.sandbox.sandbox import Sandbox

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "solutions/linear_regression/reference.py").read_text()
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


@cache
def shipped_suite(name="linear_regression", public=False):
    return recorded_suite(find_course(ROOT), name, public=public)


def submission(*sources, **fields):
    cells = [Cell(textwrap.dedent(source), f"cell {number}") for number, source in enumerate(sources, 1)]
    return Submission("made_up", "work.ipynb", cells, **fields)


def sandbox_for(suite):
    return Sandbox(NativeGrader(suite).policy)


def by_name(result):
    return {exercise.name: exercise for exercise in result.exercises}


def lost(result):
    """The exercises that are short of full marks."""
    assert "feedback" not in result.problem
    return {exercise.name: exercise for exercise in result.exercises if exercise.score < exercise.max_score}


def write_course(folder, reference, checks, exercises, mistakes="", settings=""):
    files = {
        "grading.yaml": f"seed: test\n{settings}\nassignments:\n  hw:\n    exercises: {exercises}\n",
        "solutions/hw/reference.py": "import numpy as np\n" + textwrap.dedent(reference),
        "solutions/hw/mistakes.py": "import numpy as np\nfrom autograder import mistake\n" + textwrap.dedent(mistakes),
        "assignments/hw/checks.py": (
            "import numpy as np\nimport reference\nfrom hypothesis import assume, strategies as st\n"
            "from autograder import *\n" + textwrap.dedent(checks)
        ),
    }
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return find_course(folder)


def grade_once(suite, *sources):
    with sandbox_for(suite) as sandbox:
        return judge(suite, submission(*sources), sandbox)
