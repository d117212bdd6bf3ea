"""The package under the real Otter, and the handout in a real kernel."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from term.real_course import ROOT, autograder

from autograder.course.course import find_course
from autograder.release.lesson import SOLUTION, lesson_of

pytest.importorskip("otter", reason="Otter is not installed")
nbclient = pytest.importorskip("nbclient", reason="nbclient is not installed")

NAME = "linear_regression"
WRONG = {
    "rmse": "def rmse(y, y_hat):\n    print('<b>mine</b>')\n    return np.sqrt(np.sum((y - y_hat) ** 2))",
    "r_squared": "def r_squared(y, y_hat):\n    return 1 - np.var(y - y_hat) / np.var(y) - 1e-3",
    "choice_task": "choice_task = 'a'",
}
# Jupyter starts whichever `python` is first on the path.
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("otter")
    autograder(ROOT, "release", NAME, "--to", folder, "--for", "otter")
    zipfile.ZipFile(folder / "handout.zip").extractall(folder / "handout")
    return folder


def notebook_with(released, answers):
    """The handout with these answers, and without the examples, which only take time."""
    notebook = nbformat.read(released / "handout" / f"{NAME}.ipynb", 4)
    parts = lesson_of(find_course(ROOT), NAME).parts
    blanks = {part.text: part.name for part in parts if part.kind == "answer"}
    examples = {part.text for part in parts if part.kind == "demo"}
    notebook.cells = [cell for cell in notebook.cells if cell.source not in examples]
    for cell in notebook.cells:
        cell.source = answers.get(blanks.get(cell.source), cell.source)
    return notebook


def right_answers():
    return {part.name: part.text for part in lesson_of(find_course(ROOT), NAME, solved=True).parts if part.name}


def otter_run(package, submission):
    command = [sys.executable, "-m", "otter", "run", submission, "-a", package, "--no-logo"]
    done = subprocess.run(command, cwd=submission.parent, env=os.environ | {"PATH": PATH}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return {test["name"]: test for test in json.loads((submission.parent / "results.json").read_text())["tests"]}


def scores(tests):
    return {name: (test["score"], test["max_score"]) for name, test in tests.items() if "score" in test}


def test_wrong_work_is_checked_exported_and_scored_as_here(released, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    zipfile.ZipFile(released / "handout.zip").extractall(tmp_path)
    answers = right_answers() | WRONG
    del answers["mae"]
    notebook = notebook_with(released, answers)
    (tmp_path / f"{NAME}.ipynb").unlink()
    nbformat.write(notebook, tmp_path / "renamed.ipynb")
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = {
        cell.source.split('"')[1]: cell.outputs[-1].data
        for cell in notebook.cells
        if cell.source.startswith("grader.check(")
    }
    assert "All test cases passed" in shown["cost"]["text/plain"]
    assert "Hint:" in shown["rmse"]["text/plain"] and "Expected:" in shown["rmse"]["text/plain"]
    assert "mine" in shown["rmse"]["text/html"] and "<b>" not in shown["rmse"]["text/html"]
    assert "Not started" in shown["mae"]["text/plain"]
    assert "marked after you hand in" in shown["choice_task"]["text/plain"]

    (exported,) = tmp_path.glob("*.zip")
    exported = exported.rename(tmp_path / "ana.zip")
    tests = otter_run(released / "autograder.zip", exported)
    autograder(ROOT, "grade", NAME, exported, "--out", tmp_path / "out")
    here = json.loads((tmp_path / "out" / NAME / "reports" / "ana.json").read_text())["exercises"]
    assert scores(tests) == {exercise["name"]: (exercise["score"], exercise["max_score"]) for exercise in here}
    assert any(0 < score < most for score, most in scores(tests).values())

    (hint,) = next(exercise["hints"] for exercise in here if exercise["name"] == "choice_task")
    assert hint in tests["choice_task"]["output"]
    at_once = [name for name, test in tests.items() if test["visibility"] != "after_published"]
    assert at_once == ["Public Tests"]
    public = tests["Public Tests"]["output"]
    assert "Hint:" in public and hint not in public and "Points" not in public


def test_right_work_gets_full_marks_wherever_its_check_cells_are(released, tmp_path):
    notebook = notebook_with(released, right_answers())
    checks = [cell for cell in notebook.cells if cell.source.startswith("grader.check(")]
    rest = [cell for cell in notebook.cells if cell not in checks]
    start = next(place for place, cell in enumerate(rest) if "otter.Notebook" in cell.source) + 1
    # Half are deleted, and half come before their answers.
    notebook.cells = [*rest[:start], *checks[::2], *rest[start:], nbformat.v4.new_code_cell("cost = 3.5")]
    nbformat.write(notebook, tmp_path / "ana.ipynb")
    earned = scores(otter_run(released / "autograder.zip", tmp_path / "ana.ipynb"))
    points = {name: own.points for name, own in find_course(ROOT).assignment(NAME).exercises.items()}
    assert earned == {name: (most, most) for name, most in points.items()}


def test_blank_work_gets_nothing(released, tmp_path):
    nbformat.write(notebook_with(released, {}), tmp_path / "ana.ipynb")
    earned = scores(otter_run(released / "autograder.zip", tmp_path / "ana.ipynb"))
    assert {score for score, _ in earned.values()} == {0}
    assert sum(most for _, most in earned.values()) == 20


def test_a_fault_of_the_graders_gives_no_question_a_score(released, tmp_path):
    with zipfile.ZipFile(released / "autograder.zip") as whole, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        for path in whole.namelist():
            cut.writestr(path, b"" if path.endswith("graded.suite") else whole.read(path))
    (tmp_path / "ana.py").write_text("x = 1\n")
    tests = otter_run(tmp_path / "cut.zip", tmp_path / "ana.py")
    assert "Autograder Failed" in tests and not scores(tests)


def test_neither_zip_holds_a_solution(released, tiny_course, tmp_path):
    output = autograder(tiny_course.root, "release", "tiny", "--to", tmp_path, "--for", "otter")
    assert "A step lowers the loss" in output and "`written_why`" in output
    reference = (ROOT / "solutions" / NAME / "reference.py").read_text()
    blocks = [block[2].strip() for block in SOLUTION.finditer(reference)]
    for folder, secrets in ((released, blocks), (tmp_path, ["secret_gap", "0.5 * (x - target)"])):
        for file in ("handout.zip", "autograder.zip"):
            with zipfile.ZipFile(folder / file) as archive:
                assert not [path for path in archive.namelist() if path.endswith("/reference.py")]
                content = b"".join(map(archive.read, archive.namelist()))
            assert secrets and not [secret for secret in secrets if secret.encode() in content]
