import importlib.util

import pytest


@pytest.fixture(autouse=True, scope="module")
def _needs_otter():
    if not importlib.util.find_spec("otter"):
        pytest.skip("Otter is not installed")
