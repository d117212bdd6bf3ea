"""A private copy of the course, its made-up classes, and checked runs of the real command."""

import compileall
import fcntl
import json
import shutil
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from classes import ClassMaker
from timing import BenchmarkError, timed

from autograder.course.course import find_course
from autograder.recording.cache import CACHE_FOLDER, recorded_suite

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "benchmarks" / ".work"
COURSE, RUNS = WORK / "course", WORK / "runs"
HEADLINE = "linear_regression"
COMMAND = Path(sys.executable).with_name("autograder")


@contextmanager
def workspace():
    """Only the recorded suites and the peers' environments are kept from an earlier run."""
    WORK.mkdir(exist_ok=True)
    with (WORK / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SystemExit("Another benchmark is running, and each would slow the other. Wait for it.") from None
        set_up()
        yield


def set_up():
    shutil.rmtree(RUNS, ignore_errors=True)
    RUNS.mkdir(parents=True)
    for folder in ("assignments", "solutions"):
        shutil.rmtree(COURSE / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, COURSE / folder)
    shutil.copy(ROOT / "grading.yaml", COURSE)
    # As pip does for the peers. An editable install has no bytecode where Python is told not to write any.
    compileall.compile_dir(ROOT / "autograder", quiet=1)


def autograder(*arguments, cores=1):
    return timed([COMMAND, *arguments], COURSE, cores=cores)


def fresh_folder():
    return Path(tempfile.mkdtemp(dir=RUNS))


def suite_of(name):
    return recorded_suite(find_course(COURSE), name)


@cache
def maker(name):
    folder = fresh_folder()
    autograder("release", name, "--to", folder)
    with zipfile.ZipFile(folder / "handout.zip") as handout:
        notebook = handout.read(f"{name}.ipynb")
    return ClassMaker(notebook, COURSE / "solutions" / name, [each.name for each in suite_of(name).exercises])


def class_of(name, size, *, plots=False):
    return _written_class(name, size, plots)


@cache
def _written_class(name, size, plots):
    return maker(name).write(fresh_folder() / "class", size, plots=plots)


def grade(name, students, *, cores=1, out=None):
    """One run of the whole command. Its time counts only if exactly the students with mistakes lose points."""
    out = out or fresh_folder()
    given = students[0].path.parent if len(students) > 1 else students[0].path
    suites = set(COURSE.glob(f"{CACHE_FOLDER}/*.suite"))
    run = autograder("grade", name, given, "--out", out, "--jobs", cores, cores=cores)
    if suites != set(COURSE.glob(f"{CACHE_FOLDER}/*.suite")):
        raise BenchmarkError("The suite was recorded again in a timed run. Was the code changed meanwhile?")
    for student in students:
        report = json.loads((out / name / "reports" / f"{student.path.stem}.json").read_bytes())
        lost = {each["name"] for each in report["exercises"] if each["score"] < each["max_score"]}
        if bool(lost) != bool(student.wrong):
            raise BenchmarkError(f"{student.path} has mistakes in {student.wrong}, but lost points in {sorted(lost)}.")
    return run
