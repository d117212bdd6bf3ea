import pytest

from autograder.gradebook.database import open_gradebook


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path / "out", create=True, durable=False) as opened:
        yield opened
