"""A student unpacks the real handout, works in it, and zips it all up again."""

import io
import shutil
import zipfile

import nbformat
import pytest
from term.real_course import ROOT

from autograder.batch.native import native_grader
from autograder.course.course import find_course
from autograder.intake.collecting import collect
from autograder.model.limits import Limits
from autograder.release.handout import handout_files, zipped

NAME = "linear_regression"
ANSWERS = (ROOT / "examples" / NAME / "ana.py").read_text()
DEFINITIONS = {block.partition("(")[0]: block for block in ANSWERS.split("\n\n\n") if block.startswith("def ")}
CHOICES = {line.partition(" ")[0]: line for line in ANSWERS.splitlines() if line.startswith("choice_")}


@pytest.fixture(scope="module")
def grader():
    grader = native_grader(find_course(ROOT), NAME)
    with grader.start() as grade_one:
        yield grader.wanted, grade_one


def work_in(folder, file):
    if file.endswith(".py"):
        (folder / file).write_text((folder / f"{NAME}.py").read_text() + ANSWERS)
        return
    notebook = nbformat.read(folder / f"{NAME}.ipynb", 4)
    for cell in notebook.cells:
        for start, answer in (DEFINITIONS | CHOICES).items():
            if cell.source.startswith((f"{start}(", f"{start} =")):
                cell.source = answer
    nbformat.write(notebook, folder / file)


@pytest.mark.parametrize("packing", ["flat zip", "zipped folder", "folder"])
@pytest.mark.parametrize("file", [f"{NAME}.py", f"{NAME}.ipynb", f"{NAME}-Copy1.ipynb", "my answers.py"])
def test_the_file_with_the_work_is_graded(tmp_path, grader, file, packing):
    handout = zipped(handout_files(find_course(ROOT), NAME))
    folder = tmp_path / "desk" / "handout"
    zipfile.ZipFile(io.BytesIO(handout)).extractall(folder)
    (folder / ".ipynb_checkpoints").mkdir()
    shutil.copy(folder / f"{NAME}.ipynb", folder / ".ipynb_checkpoints" / f"{NAME}-checkpoint.ipynb")
    (folder.parent / "handout.zip").write_bytes(handout)
    work_in(folder, file)
    handed_in = tmp_path / "class" / "ana"
    if packing == "folder":
        shutil.copytree(folder, handed_in)
    else:
        handed_in = shutil.make_archive(handed_in, "zip", folder if packing == "flat zip" else folder.parent)

    wanted, grade_one = grader
    for path in (tmp_path / "class", tmp_path / "class" / handed_in):
        (entry,) = collect([path], NAME, Limits(), wanted).entries
        result = grade_one(entry.load())
        assert (entry.student, result.score) == ("ana", result.max_score)
        assert result.file.endswith(file)


def test_folders_to_skip_are_no_students(tmp_path):
    for name in ("ana", "ben", "marked"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "work.py").write_text(ANSWERS)
    for paths in ([tmp_path], sorted(tmp_path.iterdir())):
        found = collect(paths, NAME, Limits(), ["cost"], skip=[tmp_path / "ana" / ".." / "marked"])
        assert [entry.student for entry in found.entries] == ["ana", "ben"]
