"""Otter's Python API in one warm process, with no container and no PDF."""

import zipfile
from pathlib import Path

import fixed
from otter.api import grade_submission

PACKAGE = "otter-grader"
PACKAGED = Path("autograder.zip").resolve()


def prepare(notebooks):
    with zipfile.ZipFile(PACKAGED, "w") as archive:
        archive.writestr("otter_config.json", "{}")
        for file in ("fixed.py", "cases.pickle"):
            archive.write(file, f"files/{file}")
        for name in fixed.cases():
            cases = [{"code": f">>> __import__('fixed').check({name!r}, {name}, {number})"} for number in (0, 1)]
            test = {"name": name, "points": 1, "suites": [{"type": "doctest", "cases": cases}]}
            archive.writestr(f"tests/{name}.py", f"OK_FORMAT = True\ntest = {test!r}\n")


def grade(notebooks):
    results = [grade_submission(str(path), str(PACKAGED), quiet=True) for path in notebooks]
    return [sum(result.get_score(name) == 1 for name in fixed.cases()) for result in results]
