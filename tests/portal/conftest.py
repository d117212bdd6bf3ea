import sys

import pytest
from portal.served import write_course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("confinement needs Linux")
    return write_course(tmp_path_factory.mktemp("course"))
