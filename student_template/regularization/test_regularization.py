"""Run `pytest` to check every exercise, or `pytest -k NAME` to check one."""

import pytest
from selfcheck import checker


@pytest.mark.parametrize("name", checker.test_ids)
def test(name):
    if feedback := checker.failure_in_script(checker.test_ids[name]):
        pytest.fail(feedback, pytrace=False)
