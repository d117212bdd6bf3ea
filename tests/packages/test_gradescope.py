"""The package from setup.sh to results.json, in a folder laid out as Gradescope's."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from term.real_course import autograder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

PARTLY_RIGHT = """
def loss(x, target):
    return 3 * (x - target) @ (x - target)

def step(x, target):
    return x - 0.25 * (x - target) + 0 * loss(x, target)

def fit(target):
    import decimal
    return target + float(decimal.Decimal(0))

choice_kind = "a"
written_why = "<b>Because.</b>"
"""
CURIOUS = """
import os

def loss(x, target):
    root = {root!r}
    actions = {{
        "list source": lambda: os.listdir(root + "/source"),
        "read suite": lambda: open(root + "/source/graded.suite", "rb"),
        "read metadata": lambda: open(root + "/submission_metadata.json"),
        "write results": lambda: open(root + "/results/results.json", "w"),
        "add results": lambda: open(root + "/results/other.json", "w"),
        "move results": lambda: os.rename(root + "/results", root + "/moved"),
        "write library": lambda: open(root + "/venv/pyvenv.cfg", "a"),
        "write scratch": lambda: open("note", "w"),
    }}
    done = []
    for name, action in actions.items():
        try:
            action()
            done.append(name)
        except OSError:
            pass
    raise ValueError(f"user {{os.getuid()}} could {{done}}")
"""


@pytest.fixture(scope="module")
def root(tiny_course):
    # Not pytest's folder, whose mode would keep a spare user out whatever the package did.
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        autograder(tiny_course.root, "release", "tiny", "--to", root / "release", "--for", "gradescope")
        zipfile.ZipFile(root / "release" / "autograder.zip").extractall(root / "source")
        shutil.rmtree(root / "release")
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        # With no python3 that can fetch another, the script cannot change this machine.
        (root / "bin").mkdir()
        for tool in ("python3", "apt-get"):
            (root / "bin" / tool).symlink_to(shutil.which("false"))
        environment = os.environ | {"AUTOGRADER_ROOT": folder, "PATH": f"{root / 'bin'}{os.pathsep}{path}"}
        done = subprocess.run(["bash", root / "source" / "setup.sh"], env=environment, capture_output=True, text=True)
        if done.returncode and "Failed to establish a new connection" in done.stderr:
            pytest.skip("setup.sh needs a package index")
        assert done.returncode == 0, done.stderr
        yield root


def deny_landlock():
    from pyseccomp import ALLOW, ERRNO, SyscallFilter

    rules = SyscallFilter(ALLOW)
    rules.add_rule(ERRNO(errno.ENOSYS), 444)  # landlock_create_ruleset
    rules.load()


def run(root, files, landlock=True):
    for folder in ("submission", "results"):
        shutil.rmtree(root / folder, ignore_errors=True)
        (root / folder).mkdir()
    (root / "submission_metadata.json").write_text("{}")
    for path in ("source", "results", "submission_metadata.json"):
        (root / path).chmod(0o755)
    for path, text in files.items():
        (root / "submission" / path).write_text(text)
    subprocess.run(
        [root / "run_autograder"],
        cwd=root,
        env={"AUTOGRADER_ROOT": str(root), "PATH": os.defpath}
        | {name: value for name, value in os.environ.items() if name.startswith(("OPENBLAS", "LD_LIBRARY"))},
        preexec_fn=None if landlock else deny_landlock,
        check=True,
    )
    return json.loads((root / "results" / "results.json").read_text())


def by_name(results, visibility):
    return {test["name"]: test for test in results["tests"] if test["visibility"] == visibility}


only_root = pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can confine without Landlock")
either_way = pytest.mark.parametrize("landlock", [True, pytest.param(False, marks=only_root)])


@either_way
def test_scores_equal_ours_and_wait_for_publication(root, tiny_course, tmp_path, landlock):
    results = run(root, {"tiny.py": PARTLY_RIGHT}, landlock)
    autograder(tiny_course.root, "grade", "tiny", root / "submission" / "tiny.py", "--out", tmp_path)
    here = json.loads((tmp_path / "tiny" / "reports" / "tiny.json").read_text())["exercises"]
    later, at_once = by_name(results, "after_published"), by_name(results, "visible")
    scores = {name: (test["score"], test["max_score"]) for name, test in later.items()}
    assert scores == {exercise["name"]: (exercise["score"], exercise["max_score"]) for exercise in here}
    assert 0 < scores["loss"][0] < 2 and scores["fit"] == (2, 2)

    assert "score" not in results and {test["max_score"] for test in at_once.values()} == {0}
    assert "Expected:" in at_once["Self-check: loss"]["output"]
    assert "Expected:" not in later["loss"]["output"], "this course shows hints, and no graded case"
    assert "Hidden until publication" in later["choice_kind"]["output"]
    assert "Hidden until publication" not in json.dumps([results["output"], at_once])
    assert at_once["Written: written_why"]["output"] == "<b>Because.</b>"
    assert results["output_format"] == results["test_output_format"] == "text"


@either_way
def test_a_submission_cannot_read_the_source_or_write_the_results(root, landlock):
    results = run(root, {"tiny.py": CURIOUS.format(root=str(root))}, landlock)
    output = by_name(results, "visible")["Self-check: loss"]["output"]
    assert "could ['write scratch']" in output
    assert landlock or "user 0 " not in output


def test_unreadable_work_is_told_at_once(root):
    results = run(root, {"tiny.ipynb": '{"cells": ['})
    assert "could not be read" in results["output"] and "tiny.ipynb" in results["output"]
    assert sum(test["score"] for test in results["tests"]) == 0
    assert sum(test["max_score"] for test in results["tests"]) == 9


def test_a_hungry_function_loses_only_its_own_points(root):
    hungry = "\nimport numpy as np\ndef total(x):\n    return np.ones(300 * 2**17)[0] * x.sum()\n"
    later = by_name(run(root, {"tiny.py": PARTLY_RIGHT + hungry}), "after_published")
    assert (later["total"]["score"], later["fit"]["score"]) == (0, 2)


@pytest.mark.parametrize("lost", ["venv", "source/graded.suite"])
def test_a_fault_of_the_graders_says_so(root, lost):
    (root / lost).rename(root / "aside")
    try:
        results = run(root, {"tiny.py": PARTLY_RIGHT})
    finally:
        (root / "aside").rename(root / lost)
    assert results["extra_data"] == {"status": "grader_fault"}
    assert "not a zero" in results["output"] and results["tests"][0]["visibility"] == "visible"


def test_only_what_grading_needs_is_installed(root):
    (libraries,) = root.glob("venv/lib/*/site-packages")
    names = {path.name for path in libraries.iterdir()}
    assert {"autograder", "numpy", "hypothesis"} <= names
    assert not names & {"fastapi", "scipy", "nbformat", "pytest", "otter"}
    assert not list((libraries / "autograder").rglob("reference.py"))
