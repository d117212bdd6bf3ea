"""Whole notebook files, damaged in the ways that stop other graders, from bytes to result."""

import json

import pytest
from judging import REFERENCE, shipped_suite

from autograder.batch.native import NativeGrader
from autograder.model.submission import Attempt

ADDRESS = "made.up@example.edu"
FUNCTIONS = REFERENCE.split("\n\n\n")


def code(source, **more):
    return {
        "cell_type": "code",
        "id": "same",
        "metadata": {},
        "execution_count": 1,
        "outputs": [],
        "source": source,
    } | more


CELLS = [code(source) for source in FUNCTIONS]
TRACEBACK = {"output_type": "error", "ename": "NameError", "evalue": ADDRESS, "traceback": [ADDRESS]}
NOTEBOOKS = {
    "cells out of order": [code(source, execution_count=n) for n, source in enumerate(FUNCTIONS)][::-1],
    "a saved traceback": [*CELLS, code("submit()", outputs=[TRACEBACK])],
    "an address in saved output": [code("input()", outputs=[{"output_type": "stream", "text": ADDRESS}]), *CELLS],
    "megabytes of saved prints": [*CELLS, code("pass", outputs=[{"output_type": "stream", "text": "1\n" * 2_000_000}])],
    "copied cells": CELLS + CELLS,
    "another grader's metadata": [
        code(s, metadata={"nbgrader": {"grade_id": "q1", "locked": True}}) for s in FUNCTIONS
    ],
    "a retyped scratch cell": [*CELLS, {"cell_type": "raw", "metadata": {}, "source": "def cost(): pass"}],
    "a killed kernel": [code("import os, signal\nos.kill(os.getpid(), signal.SIGKILL)"), *CELLS],
}


@pytest.fixture(scope="module")
def grade():
    with NativeGrader(shipped_suite()).start() as grade_one:
        yield grade_one


@pytest.mark.parametrize("cells", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_the_mark_depends_on_the_functions_alone(grade, cells):
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": {"name": "my-env"}}, "cells": cells}
    result = grade(Attempt("ana", {"Untitled (3).ipynb": json.dumps(notebook).encode("utf-8-sig")}))
    assert result.score == result.max_score == 20
    assert ADDRESS not in repr(result)
