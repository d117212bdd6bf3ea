"""Writes a new course or assignment. Nothing that exists is overwritten."""

import keyword
import os
import secrets
import sys
from pathlib import Path

from ..course.course import SETTINGS_FILE, Course, find_course
from ..model.errors import CourseError
from ..release.handout import write_template
from .listing import with_assignment

STARTER = "starter"
_FILES = Path(__file__).with_name("files")
_ASSIGNMENT = {
    "lesson.md": "assignments/{}/lesson.md",
    "checks.py": "assignments/{}/checks.py",
    "reference.py": "solutions/{}/reference.py",
    "mistakes.py": "solutions/{}/mistakes.py",
    "plain_python.py": "solutions/{}/right/plain_python.py",
}
_FOLDERS = ("assignments", "solutions", "student_template")
# A new repository often has these already. The first is shipped without its dot, or it would govern the wheel.
_OPTIONAL = {"gitignore": ".gitignore", "README.md": "README.md"}
# Students get NAME.py, which would hide a module of that name from their notebook.
_MODULES = {*sys.stdlib_module_names, "autograder", "conftest", "matplotlib", "numpy", "pytest", "selfcheck", "submit"}


def create_course(root: Path) -> list[str]:
    """Returns the names of the optional files that were there already, and were kept."""
    _refuse_existing(root, [SETTINGS_FILE, *(f"{folder}/{STARTER}" for folder in (*_FOLDERS, "examples"))])
    settings = (_FILES / "course" / SETTINGS_FILE).read_bytes().replace(b"SEED", secrets.token_hex(16).encode())
    kept = [name for name in _OPTIONAL.values() if os.path.lexists(root / name)]
    files = {name: (_FILES / "course" / source).read_bytes() for source, name in _OPTIONAL.items() if name not in kept}
    files |= {f"examples/{STARTER}/{path.name}": path.read_bytes() for path in (_FILES / "class").glob("*.py")}
    _write(root, files | {SETTINGS_FILE: settings})
    create_assignment(find_course(root), STARTER)
    return kept


def create_assignment(course: Course, name: str) -> list[str]:
    """Returns the paths of the files that are the author's to edit."""
    _check_name(course, name)
    _refuse_existing(course.root, [f"{folder}/{name}" for folder in _FOLDERS])
    settings = (course.root / SETTINGS_FILE).resolve()
    entry = (_FILES / "assignment" / "exercises.yaml").read_text(encoding="utf-8")
    listed = with_assignment(settings.read_bytes(), name, entry)
    files = {path.format(name): (_FILES / "assignment" / source).read_bytes() for source, path in _ASSIGNMENT.items()}
    _write(course.root, files)
    _replace(settings, listed)
    write_template(find_course(course.root), name)
    return list(files)


def _check_name(course: Course, name: str) -> None:
    if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
        raise CourseError(
            f"`{name}` cannot name an assignment, since students' files are named after it. "
            "Use letters, digits and underscores, starting with a letter, such as week_1."
        )
    if name in _MODULES or name in (package.partition(".")[0] for package in course.settings.packages):
        raise CourseError(f"The handout's {name}.py would hide Python's module `{name}`. Try {name}_lab.")
    for other in course.assignments:
        # Most laptops' disks ignore letter case.
        if other.casefold() == name.casefold():
            raise CourseError(f"{SETTINGS_FILE} already has an assignment `{other}`. Choose another name.")


def _refuse_existing(root: Path, paths: list[str]) -> None:
    for path in (root / path for path in paths):
        if os.path.lexists(path):
            raise CourseError(f"{path} already exists, so nothing was written. Move it, or choose another name.")
        if os.path.lexists(path.parent) and not path.parent.is_dir():
            raise CourseError(f"{path.parent} is not a folder, so nothing was written. Move it out of the way.")


def _write(root: Path, files: dict[str, bytes]) -> None:
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        with (root / path).open("xb") as file:
            file.write(content)


def _replace(path: Path, content: bytes) -> None:
    """In one step, since a full disk must not cost the course its seed."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch()
        draft.chmod(path.stat().st_mode)
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
