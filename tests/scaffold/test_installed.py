"""Installs the project outside its checkout, as an instructor would."""

import ast
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from term.real_course import ROOT, grades

pytest.importorskip("hatchling", reason="the wheel is built with this environment's hatchling")
pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it stands, committed afresh, so that a file which git would ignore is missed here too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("autograder", "assignments", "solutions", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "grading.yaml"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-m", "Copy", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=repository)
    return next((repository / "dist").glob("*.whl"))


def test_the_wheel_holds_no_solution_of_the_course(wheel):
    with zipfile.ZipFile(wheel) as archive:
        assert all(name.startswith(("autograder/", "ml_autograder-")) for name in archive.namelist())
        shipped = set().union(*(bodies(archive.read(name)) for name in archive.namelist() if name.endswith(".py")))
    solutions = set().union(*(bodies(path.read_bytes()) for path in ROOT.glob("solutions/*/reference.py")))
    assert len(solutions) >= 10 and not solutions & shipped


def bodies(source):
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    return {ast.unparse(node.body[bool(ast.get_docstring(node)) :]) for node in functions}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_starts_and_grades_a_course(tmp_path, repository, wheel, source):
    venv.create(tmp_path / "env", symlinks=True)
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/autograder"
    site = next(tmp_path.glob("env/lib/*/site-packages"))
    # This gives the folder's libraries, but does not run its own .pth files, which lead to the checkout.
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    target = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(python, "-m", "pip", "install", "--ignore-installed", *OFFLINE, target, cwd=tmp_path)
    found = run(python, "-c", "import autograder; print(autograder.__file__)", cwd=tmp_path)
    assert Path(found.strip()).is_relative_to(site)

    run(command, "init", "course", cwd=tmp_path)
    course = tmp_path / "course"
    run(command, "grade", "starter", "examples/starter", cwd=course)
    assert grades(course / "results", "starter")["ana"]["score"] == "10"
    assert "results/" in (course / ".gitignore").read_text().splitlines()
    run(command, "release", "starter", "--to", "dist", cwd=course)
    assert "starter.ipynb" in zipfile.ZipFile(course / "dist/handout.zip").namelist()
