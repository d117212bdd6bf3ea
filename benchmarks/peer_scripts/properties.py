"""For each function: the two fixed cases, and Hypothesis's usual 100 around one of them, with no shrinking."""

import json
import os
from pathlib import Path

import fixed
import numpy as np
import pytest
import reference
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

STUDENT = {}
for cell in json.loads(Path(os.environ["NOTEBOOK"]).read_bytes())["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), STUDENT)


def near(argument):
    if not isinstance(argument, np.ndarray):
        return st.just(argument)
    return arrays(float, argument.shape, elements=st.floats(-0.1, 0.1)).map(lambda noise: argument + noise)


@pytest.mark.parametrize("name", fixed.cases())
def test(name):
    for number in (0, 1):
        fixed.check(name, STUDENT[name], number)

    @settings(phases=[Phase.generate], database=None, deadline=None, derandomize=True)
    @given(st.tuples(*map(near, fixed.cases()[name][0][0])))
    def matches_reference(arguments):
        assert fixed.passes(STUDENT[name], arguments, getattr(reference, name)(*arguments))

    matches_reference()
