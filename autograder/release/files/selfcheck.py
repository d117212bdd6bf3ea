"""Checks your work on public cases. In a notebook: `selfcheck.check("name")`, or `selfcheck.check()` for everything."""

from pathlib import Path

from _autograder.selfcheck.checker import Checker
from _autograder.suite.store import load_suite

_FOLDER = Path(__file__).resolve().parent
checker = Checker(load_suite((_FOLDER / "_autograder" / "public.suite").read_bytes()), _FOLDER)
check = checker.check

if __name__ == "__main__":
    raise SystemExit("Run `pytest` in this folder to check your .py file.")
