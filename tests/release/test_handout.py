"""The handout, in an environment that has only what a student is told to install."""

import io
import subprocess
import sys
import venv
import zipfile
from importlib import metadata

import nbformat
import pytest
from judging import ENVIRONMENT, REFERENCE, ROOT, shipped_suite
from packaging.requirements import Requirement

from autograder.course.course import find_course
from autograder.release.handout import handout_files, zipped
from autograder.suite.store import load_suite

NAME = "linear_regression"
NO_FORK = "import os, signal\ndel os.fork, signal.setitimer, signal.SIGPROF, signal.SIGALRM\n"


@pytest.fixture(scope="module")
def files():
    return handout_files(find_course(ROOT), NAME)


@pytest.fixture
def handout(files, tmp_path):
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def clean_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    venv.create(folder, symlinks=True)
    (site,) = folder.glob("lib/*/site-packages")
    pending = ["numpy", "pytest"]
    while pending:
        found = metadata.distribution(pending.pop())
        for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            (site / top).symlink_to(found.locate_file(top))
        pending += [need.name for need in map(Requirement, found.requires or ()) if not need.marker]
    return folder / "bin/python"


def run_pytest(python, handout, source=None, *options):
    if source:
        (handout / f"{NAME}.py").write_text(source)
    (handout / "conftest.py").write_text(NO_FORK)
    command = [python, "-m", "pytest", "-q", *options]
    return subprocess.run(command, cwd=handout, env=ENVIRONMENT, capture_output=True, text=True).stdout


def test_an_unstarted_exercise_fails_and_says_so_with_no_traceback(clean_python, handout):
    said = run_pytest(clean_python, handout, None, "-k", "cost or choice")
    assert "4 failed" in said
    assert "Not started" in said
    assert "Traceback" not in said
    assert "_autograder" not in said


def test_finished_work_passes(clean_python, handout):
    assert "13 passed" in run_pytest(clean_python, handout, REFERENCE)


def test_mistakes_get_the_graders_hints_and_a_loop_ends(clean_python, handout):
    wrong = (
        "def cost(X, y, theta): return np.mean((X @ theta - y) ** 2)\n"
        "def rmse(y, y_hat): return np.ones(2) @ np.ones(3)\n"
        "def mae(y, y_hat):\n    while True:\n        try:\n            while True: pass\n        except: pass\n"
    )
    said = run_pytest(clean_python, handout, REFERENCE + wrong)
    assert "4 failed, 9 passed" in said
    for words in ("The ½ is missing", "It relies on `cost`", "inner sizes", "ran out of time"):
        assert words in said


def test_it_holds_no_key_seed_or_authors_code(files):
    suite = load_suite(files["_autograder/public.suite"])
    assert not suite.files
    assert not any(choice.key or choice.hints for choice in suite.choices)
    assert not any(check.source or check.inputs for exercise in suite.exercises for check in exercise.checks)
    for secret in (
        find_course(ROOT).settings.seed,
        "theta -= alpha * grad",
        "BEGIN SOLUTION",
        shipped_suite().fingerprint,
    ):
        assert not any(secret.encode() in content for content in files.values())


def test_a_notebook_checks_its_functions_as_they_stand(handout):
    nbclient = pytest.importorskip("nbclient")
    cells = [
        "import numpy as np\nimport selfcheck\nselfcheck.check('cost')",
        "m = 5\ndef cost(X, y, theta): return np.sum((X @ theta - y) ** 2) / (2 * m)\nselfcheck.check('cost')",
        "def cost(X, y, theta):\n    while True: pass\nselfcheck.check(cost)",
        "def cost(X, y, theta): return np.mean((X @ theta - y) ** 2) / 2\nselfcheck.check('cost')",
        "selfcheck.check('kost')",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.execute(notebook, cwd=handout, kernel_name="python3")
    said = ["".join(output.text for output in cell.outputs) for cell in notebook.cells]
    for words, text in zip(
        ("Not started", "It reads `m`", "ran out of time", "PASS", "Choose from"), said, strict=True
    ):
        assert words in text


def test_it_checks_plain_globals_outside_jupyter(handout):
    program = f"{REFERENCE}\nimport selfcheck\nselfcheck.check()"
    assert "18.5 / 18.5" in subprocess.check_output([sys.executable, "-c", program], cwd=handout, text=True)
