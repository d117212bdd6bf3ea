import copy
from dataclasses import replace

import pytest
from judging import REFERENCE, sandbox_for, shipped_suite, submission

from autograder.judge.judge import judge
from autograder.model.limits import Limits


@pytest.fixture(scope="module")
def suite():
    """The shipped suite under tight limits, so that tests of endless code are quick."""
    quick = copy.copy(shipped_suite())
    quick.limits = Limits(cpu_seconds=1, memory_mb=128, scratch_mb=2)
    quick.exercises = [replace(exercise, cpu_seconds=1) for exercise in quick.exercises]
    return quick


@pytest.fixture(scope="module")
def sandbox(suite):
    with sandbox_for(suite) as started:
        yield started


@pytest.fixture
def grade_alone(suite, sandbox):
    return lambda *cells, **fields: judge(suite, submission(*cells, **fields), sandbox)


@pytest.fixture
def grade(grade_alone):
    """Grades the reference, followed by these cells."""
    return lambda *cells, **fields: grade_alone(REFERENCE, *cells, **fields)
