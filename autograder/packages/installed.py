"""This framework and its libraries as they are installed, so that a package grades with the very same code."""

import ast
import base64
import csv
import hashlib
import io
import sys
from email.message import Message
from importlib import metadata
from pathlib import Path

from ..model.errors import CourseError
from ..release.handout import zipped
from ..suite.suite import Suite

_DISTRIBUTION = "ml-autograder"
_PACKAGE = Path(__file__).parents[1]
# A new course starts from the scaffold, so it holds a solution, and workers can read installed packages.
_LEFT_OUT = {"scaffold", "__pycache__"}
_FOR_GRADING = ("hypothesis", "msgspec", "numpy", "PyYAML")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: autograder\nRoot-Is-Purelib: true\nTag: py3-none-any\n"

PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def framework_files() -> dict[str, bytes]:
    paths = [path.relative_to(_PACKAGE) for path in sorted(_PACKAGE.rglob("*")) if path.is_file()]
    return {
        f"autograder/{path.as_posix()}": (_PACKAGE / path).read_bytes()
        for path in paths
        if _LEFT_OUT.isdisjoint(path.parts)
    }


def framework_wheel() -> tuple[str, bytes]:
    """Its file name and content. It declares no requirements, since `requirements` names the few that grading has."""
    installed = metadata.metadata(_DISTRIBUTION)
    description = Message()
    description["Metadata-Version"] = "2.1"
    for key in ("Name", "Version", "Summary", "Requires-Python"):
        description[key] = installed[key]
    stem = f"{_DISTRIBUTION.replace('-', '_')}-{installed['Version']}"
    info = f"{stem}.dist-info"
    files = framework_files() | {f"{info}/METADATA": description.as_bytes(), f"{info}/WHEEL": _WHEEL}
    record = io.StringIO()
    rows = [(path, _checksum(content), len(content)) for path, content in files.items()]
    csv.writer(record, lineterminator="\n").writerows([*rows, (f"{info}/RECORD", "", "")])
    return f"{stem}-py3-none-any.whl", zipped(files | {f"{info}/RECORD": record.getvalue().encode()})


def requirements(suite: Suite, author_files: dict[str, bytes]) -> list[str]:
    """What the judge, the students' functions and the author's files import, at the versions that recorded `suite`."""
    modules = {module.partition(".")[0] for module in (*suite.packages, *_imported_by(author_files))}
    own = {Path(path).stem for path in suite.files} | {"autograder"}
    providers = metadata.packages_distributions()
    names = set(_FOR_GRADING)
    for module in sorted(modules - own - sys.stdlib_module_names):
        if module not in providers:
            raise CourseError(
                f"`{suite.name}` uses `{module}`, which pip did not install here, so a package cannot name it. "
                "Install it with pip or, if it is your own, put it under assignments/."
            )
        names.update(providers[module])
    # A local label such as +cpu is on no public index.
    return sorted({f"{name.lower()}=={metadata.version(name).partition('+')[0]}" for name in names})


def _imported_by(files: dict[str, bytes]) -> set[str]:
    nodes = [node for path, source in files.items() if path.endswith(".py") for node in ast.walk(ast.parse(source))]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}


def _checksum(content: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
