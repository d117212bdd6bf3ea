"""Runs the real command, as an instructor would."""

import csv
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "autograder"]


def autograder(folder, *arguments, succeeds=True, **options):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, **options)
    output = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds and "Traceback" not in output, output
    return output


def grades(out, assignment):
    with (out / assignment / "grades.csv").open(newline="", encoding="utf-8") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
