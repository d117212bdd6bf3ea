"""Grades five assignments from `otter assign` with Otter and with us, compares every score, and times both on one core.

Otter runs in an environment of its own, with the same versions of the libraries. Its time leaves out its own import.
Ours is the whole command, from an empty results folder to the last report.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
WORK = ROOT / "benchmarks/.work"
PACKAGES = ("otter-grader", "ipykernel", "numpy", "pandas", "matplotlib", "scikit-learn", "scipy")
TARGET = 10

# In place of this file's folder, where its own name would hide the tests' package.
sys.path[0] = str(ROOT / "tests")
from otter_import.building import assign, final_grades, with_otter, write_class  # noqa: E402
from otter_import.samples import SAMPLES  # noqa: E402


def otters_python() -> Path:
    folder = WORK / "otter-venv"
    python = folder / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pins = [f"{name}=={version(name)}" for name in PACKAGES]
    subprocess.run([python, "-m", "pip", "install", "-qq", *pins], check=True)
    return python


def our_seconds(package: Path, submissions: Path, out: Path) -> np.ndarray:
    """On the clock, and of the processor. The second still means something on a busy machine."""
    command = [sys.executable, "-m", "autograder", "grade", package, submissions, "--out", out, "--jobs", "1"]
    wall, cpu = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return np.array([time.perf_counter() - wall, sum(os.times()[2:4]) - cpu])


def print_row(name: str, seconds: np.ndarray, count: int) -> None:
    cells = (
        f"{1000 * theirs / count:8.0f}{1000 * ours / count:8.0f}{theirs / ours:8.1f}" for theirs, ours in seconds.T
    )
    print(f"{name:10}{'    '.join(cells)}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=50, help="made-up submissions for each assignment")
    size, python = parser.parse_args().students, otters_python()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    work = WORK / f"otter-import-{size}"
    shutil.rmtree(work, ignore_errors=True)
    compared = different = 0
    totals = np.zeros((2, 2))
    print(f"{size} submissions each. Milliseconds per submission: on the clock, then of the processor.")
    print(" " * 6 + "       Otter    ours   ratio" * 2)
    for sample in SAMPLES:
        folder = work / sample.name
        package, handout = assign(sample, folder, python)
        submissions = write_class(sample, handout, folder / "class", size)
        expected, theirs = with_otter(package, submissions, python)
        seconds = np.array([theirs, our_seconds(package, folder / "class", folder / "results")])
        actual = final_grades(folder / "results", sample.name)
        for student, scores in expected.items():
            for question in sample.questions:
                compared += 1
                if (pair := (scores.get(question.name), actual[student][question.name]))[0] != pair[1]:
                    different += 1
                    print(f"DIFFERENT: {sample.name}, {student}, {question.name}: Otter {pair[0]}, ours {pair[1]}")
        totals += seconds
        print_row(sample.name, seconds, size)
    print_row("all", totals, size * len(SAMPLES))
    ratio = totals[0, 0] / totals[1, 0]
    print(f"{compared - different} of {compared} scores equal Otter's. {ratio:.1f} times as fast (target: {TARGET}).")
    return int(different > 0 or ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
