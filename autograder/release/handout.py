"""The files that students download, and their copy under student_template/."""

import io
import time
import zipfile
from pathlib import Path

from ..course.course import Course
from ..recording.cache import recorded_suite
from ..suite.store import dump_suite
from .lesson import lesson_of
from .notebook import build_notebook, notebook_bytes
from .script import build_script

_PACKAGE = Path(__file__).parents[1]
_FILES = Path(__file__).with_name("files")
# The judge and what it needs. An import contract keeps these to NumPy and the standard library.
_PORTABLE_ROOMS = ("diagnosis", "judge", "model", "selfcheck", "suite", "wire", "worker")
_PORTABLE_REPORTS = ("__init__.py", "reveal.py", "text.py", "wording.py")


def handout_files(course: Course, name: str) -> dict[str, bytes]:
    return (
        _student_files(course, name)
        | {"selfcheck.py": (_FILES / "selfcheck.py").read_bytes()}
        | {"submit.py": (_FILES / "submit.py").read_bytes(), "_autograder/assignment": name.encode()}
        | judge_files(course, name)
    )


def judge_files(course: Course, name: str) -> dict[str, bytes]:
    """The package `_autograder`: a copy of the judge, with the public suite."""
    paths = [path for room in _PORTABLE_ROOMS for path in sorted((_PACKAGE / room).glob("*.*"))]
    paths += [_PACKAGE / "reports" / file for file in _PORTABLE_REPORTS]
    files = {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in paths}
    files |= {"__init__.py": b"", "public.suite": dump_suite(recorded_suite(course, name, public=True))}
    return {f"_autograder/{path}": content for path, content in files.items()}


def template_files(course: Course, name: str) -> dict[str, bytes]:
    """As the handout, but checked by the installed judge, so that no copy of it is kept in the course."""
    return _student_files(course, name) | {"selfcheck.py": (_FILES / "preview.py").read_bytes()}


def write_template(course: Course, name: str) -> Path:
    folder = course.root / "student_template" / name
    for path, content in template_files(course, name).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def zipped(files: dict[str, bytes], executable: tuple[str, ...] = ()) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path, time.localtime()[:6])
            entry.external_attr = (0o100755 if path in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _student_files(course: Course, name: str) -> dict[str, bytes]:
    lesson, settings = lesson_of(course, name), course.settings
    readme = (
        (_FILES / "README.md")
        .read_text(encoding="utf-8")
        .format(
            title=course.assignment(name).title,
            name=name,
            packages=", ".join(f"`{package}`" for package in settings.packages),
            solvers=", ".join(f"`{solver}`" for solver in settings.ready_made_solvers) or "none are named",
        )
    )
    return lesson.data | {
        "README.md": readme.encode(),
        f"{name}.py": build_script(lesson).encode(),
        f"{name}.ipynb": notebook_bytes(build_notebook(lesson)),
        f"test_{name}.py": (_FILES / "tests.py").read_bytes(),
    }
