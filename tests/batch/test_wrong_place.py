"""An instructor's slips must not displace the class's grades."""

import json
import shutil
import subprocess
import sys

import pytest
from judging import ENVIRONMENT


def autograder(folder, *args):
    command = [sys.executable, "-m", "autograder", *args]
    return subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    autograder(folder, "init", ".")
    assert autograder(folder, "grade", "starter", "examples/starter").returncode == 0
    return folder


def test_another_assignments_download_is_refused(course):
    report = course / "results/starter/reports/ana.json"
    before = json.loads(report.read_text())
    (course / "other").mkdir()
    for student in ("ana", "ben", "chloe"):
        (course / f"other/{student}.py").write_text("def cost(X): return 1")
    refused = autograder(course, "grade", "starter", "other")
    assert "another assignment's download" in refused.stderr
    assert json.loads(report.read_text()) == before
    shutil.rmtree(course / "other")


def test_a_folder_inside_the_course_uses_the_same_gradebook(course):
    assert "0 graded" in autograder(course / "examples", "grade", "starter", "starter").stdout
    assert not (course / "examples/results").exists()
