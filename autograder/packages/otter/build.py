"""Builds a handout that checks itself through Otter, and the zip that `otter run` and `otter grade` take."""

import json
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path

from ...course.course import Course
from ...model.errors import AutograderError
from ...recording.cache import recorded_suite
from ...release.handout import handout_files
from ...release.lesson import lesson_of
from ...release.notebook import Checking, build_notebook, notebook_bytes
from ..installed import PYTHON_VERSION, framework_files, requirements
from ..package import Package
from ..shipment import Shipment
from .run import ANSWERS_FILE
from .stripping import without_reference

_FILES = Path(__file__).with_name("files")
# Otter replaces tests/ in a submission whole, whereas a student's folder would win over one under files/.
_JUDGE = "tests/_autograder"
_CONFIG = {"show_hidden": True}
_CHECKING = Checking(
    # Given a name, Otter would fail on a renamed notebook, and export the original in place of a copy.
    set_up="import otter\n\ngrader = otter.Notebook()",
    one='grader.check("{name}")',
    closing_text=(
        "## Handing in\n\n**Save this notebook**, run the cell below, and hand in the zip that it writes. "
        "Keep no other notebook in this folder."
    ),
    closing_code="grader.export(pdf=False)",
)


def otter_package(course: Course, name: str) -> Package:
    if find_spec("otter") is None:
        raise AutograderError("Otter is not installed. Install it with `pip install 'ml-autograder[otter]'`.")
    public, graded = (recorded_suite(course, name, public=side) for side in (True, False))
    stripped = without_reference(graded)
    judge = {
        **framework_files(),
        **Shipment(public, stripped.suite, course.assignment(name).feedback).files(),
        **stripped.files,
        ANSWERS_FILE: stripped.answers,
        "__main__.py": (_FILES / "start.py").read_bytes(),
    }
    files = _generated_by_otter(requirements(graded, stripped.files))
    files |= _questions("graded_question.py", graded.order)
    files |= {f"{_JUDGE}/{path}": content for path, content in judge.items()}
    notices = [f"Otter does not mark `{q.name}`, a written question worth {q.points:g}." for q in graded.written]
    notices += [
        f"The check {title} needs the reference's code, so under Otter a wrong answer may lose it where "
        "`autograder grade` would award it."
        for title in stripped.stricter
    ]
    return Package(_handout(course, name, graded.order), files, ("setup.sh", "run_autograder"), notices)


def _handout(course: Course, name: str, exercises: list[str]) -> dict[str, bytes]:
    files, settings = handout_files(course, name), course.settings
    del files[f"{name}.py"], files[f"test_{name}.py"]
    readme = (_FILES / "README.md").read_text(encoding="utf-8")
    files["README.md"] = readme.format(
        title=course.assignment(name).title,
        name=name,
        packages=", ".join(f"`{package}`" for package in settings.packages),
        solvers=", ".join(f"`{solver}`" for solver in settings.ready_made_solvers) or "none are named",
    ).encode()
    files[f"{name}.ipynb"] = notebook_bytes(build_notebook(lesson_of(course, name), _CHECKING))
    return files | _questions("public_question.py", exercises)


def _questions(file: str, exercises: list[str]) -> dict[str, bytes]:
    """Otter wants a file for each question, with its name inside."""
    source = (_FILES / file).read_text(encoding="utf-8")
    return {f"tests/{name}.py": source.replace('"EXERCISE"', json.dumps(name)).encode() for name in exercises}


def _generated_by_otter(libraries: list[str]) -> dict[str, bytes]:
    """The set-up scripts, environment and configuration, as the installed Otter writes them."""
    from otter.generate import main as generate  # type: ignore[import-untyped, unused-ignore]

    with tempfile.TemporaryDirectory(prefix="autograder-") as folder:
        config, listed, output = (Path(folder, file) for file in ("config.json", "requirements.txt", "generated.zip"))
        config.write_text(json.dumps(_CONFIG))
        listed.write_text("\n".join(libraries))
        generate(
            tests_dir=folder,
            output_path=str(output),
            config=str(config),
            requirements=str(listed),
            no_environment=True,
            python_version=PYTHON_VERSION,
        )
        with zipfile.ZipFile(output) as archive:
            return {path: archive.read(path) for path in archive.namelist()}
