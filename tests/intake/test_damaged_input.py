"""Whatever is done to a file, reading it gives code or a refusal, and never an exception."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import notebook, zipped

from autograder.intake.collecting import collect
from autograder.intake.entries import safe_ids
from autograder.intake.paths import safe_path
from autograder.intake.reading import read_attempt
from autograder.model.limits import Limits
from autograder.model.submission import Attempt

WORK = "def cost(X):\n    '''θ'''\n    return 1\n"
OLD = {"nbformat": 3, "metadata": {}, "worksheets": [{"cells": [{"cell_type": "code", "input": WORK, "outputs": []}]}]}
SAMPLES = {
    "new.ipynb": notebook(WORK, "x = 1", outputs=[{"output_type": "stream", "text": ["hi\n"]}]),
    "old.ipynb": json.dumps(OLD).encode(),
    "flat.zip": zipped({"é/hw.py": WORK, "b.ipynb": notebook(WORK), "data.csv": "1,2"}),
    "nested.zip": zipped({"inner.zip": zipped({"hw.py": WORK})}),
}
seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 1, 4, 40, 10_000])
        size = end - start if end - start < 10 else 0
        data[start:end] = rng.choice([rng.randbytes(size), b"\xff" * size, b"\0" * size, rng.randbytes(2)])
    return bytes(data)


def is_graded(attempt):
    submission = read_attempt(attempt, "hw", ["cost"], Limits())
    assert bool(submission.problem) != bool(submission.cells)
    assert all(safe_path(path) == path for path in submission.data)
    for text in [submission.problem, *submission.notes, *(cell.source for cell in submission.cells)]:
        assert b"\r" not in text.encode()
    return not submission.problem


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_bytes(name):
    rng = random.Random(name)
    assert {is_graded(Attempt("ana", {name: damage(SAMPLES[name], rng)})) for _ in range(1000)} == {True, False}


def test_a_damaged_class_zip(tmp_path):
    rng = random.Random(1)
    whole = zipped({"ana.py": WORK, "ben/hw.ipynb": notebook(WORK), "cy.zip": SAMPLES["flat.zip"]})
    outcomes = set()
    for _ in range(300):
        (tmp_path / "all.zip").write_bytes(damage(whole, rng))
        entries = collect([tmp_path / "all.zip"], "hw", Limits(), ["cost"]).entries
        outcomes.update(is_graded(entry.load()) for entry in entries)
    assert outcomes == {True, False}


KEYS = st.sampled_from(["cells", "cell_type", "source", "input", "metadata", "nbformat", "worksheets", "outputs"])
VALUES = st.recursive(
    st.sampled_from([None, 2, 3, 4, "code", "heading", WORK]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@seeded
@given(st.sampled_from(["new.ipynb", "old.ipynb"]), KEYS, VALUES, st.booleans())
def test_a_notebook_with_a_wrong_field(name, key, value, in_cell):
    document = json.loads(SAMPLES[name])
    cell = document.get("worksheets", [document])[0]["cells"][0]
    (cell if in_cell else document)[key] = value
    graded = is_graded(Attempt("ana", {name: json.dumps(document).encode()}))
    if name == "new.ipynb" and key in ("metadata", "outputs", "nbformat"):
        assert graded


@seeded
@given(st.sets(st.text("aAßs/\\.:\0 é~", max_size=3) | st.sampled_from(["con", "NUL.x", "é" * 200]), max_size=20))
def test_ids_are_safe_and_distinct(ids):
    safe = safe_ids(ids)
    assert len({name.casefold() for name in safe.values()}) == len(ids)
    for name in safe.values():
        assert safe_path(f"{name}.html") == f"{name}.html"
        assert not set(name) & set("/\\:\0")
        assert name.lower().split(".")[0] not in ("", "con", "nul")
