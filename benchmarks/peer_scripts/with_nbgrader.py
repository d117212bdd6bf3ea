"""nbgrader's autograde step, over all students at once in one warm process, with no feedback pages."""

import shutil
from pathlib import Path

import fixed
import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory

PACKAGE = "nbgrader"
COURSE = CourseDirectory(root=str(Path.cwd()), course_id="bench", assignment_id="hw")


def prepare(notebooks):
    source = nbformat.v4.new_notebook(metadata=nbformat.read(notebooks[0], 4).metadata)
    for name in fixed.cases():
        code = "\n".join(["import fixed", *(f"fixed.check({name!r}, {name}, {number})" for number in (0, 1))])
        marks = {"grade": True, "grade_id": name, "points": 1, "locked": True, "solution": False, "schema_version": 3}
        source.cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": marks}))
    Path("source/hw").mkdir(parents=True)
    nbformat.write(source, "source/hw/work.ipynb")
    for file in ("fixed.py", "cases.pickle"):
        shutil.copy(file, "source/hw")
    GenerateAssignment(coursedir=COURSE).start()
    # Its students' notebooks would hold the test cells from the start.
    tests = nbformat.read("release/hw/work.ipynb", 4).cells
    for path in notebooks:
        notebook = nbformat.read(path, 4)
        notebook.cells += tests
        Path("waiting", path.stem, "hw").mkdir(parents=True)
        nbformat.write(notebook, Path("waiting", path.stem, "hw/work.ipynb"))
    Path("submitted").mkdir()


def grade(notebooks):
    for path in notebooks:
        Path("waiting", path.stem).rename(Path("submitted", path.stem))
    Autograde(coursedir=COURSE).start()
    with Gradebook(COURSE.db_url, COURSE.course_id) as book:
        return [book.find_submission("hw", path.stem).score for path in notebooks]
