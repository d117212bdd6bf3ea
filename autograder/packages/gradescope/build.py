"""Builds the zip that Gradescope takes as an autograder."""

import json
import math
from dataclasses import replace
from pathlib import Path

from ...course.course import Course
from ...recording.cache import recorded_suite
from ...release.handout import handout_files
from ...suite.suite import Suite
from ..installed import PYTHON_VERSION, framework_wheel, requirements
from ..package import Package
from ..shipment import Shipment
from .results import fault_results

_FILES = Path(__file__).with_name("files")
_SCRIPTS = ("setup.sh", "run_autograder")
# Follow-through runs two workers at once. With the judge and their parent, they must fit the default 768 MB.
WORKER_MEMORY_MB = 256
_DEFAULT_MINUTES, _MOST_MINUTES = 10, 40
# Each exercise has its CPU time twice, for public and graded cases, and gets half a CPU.
_WALL_PER_CPU_SECOND = 4


def gradescope_package(course: Course, name: str) -> Package:
    public, graded = (_fitted(recorded_suite(course, name, public=side)) for side in (True, False))
    used = {path: content for path, content in graded.files.items() if not path.endswith("/mistakes.py")}
    wheel_name, wheel = framework_wheel()
    files = {
        # A checkout on Windows may have changed the line ends, which bash would refuse.
        **{script: (_FILES / script).read_text(encoding="utf-8").encode() for script in _SCRIPTS},
        **Shipment(public, graded, course.assignment(name).feedback).files(),
        wheel_name: wheel,
        "requirements.txt": "\n".join([*requirements(graded, used), "pyseccomp>=0.1.2", ""]).encode(),
        "python-version": PYTHON_VERSION.encode(),
        "fault.json": json.dumps(fault_results()).encode(),
    }
    return Package(handout_files(course, name), files, _SCRIPTS, _notices(course, graded))


def _fitted(suite: Suite) -> Suite:
    return replace(suite, limits=replace(suite.limits, memory_mb=min(suite.limits.memory_mb, WORKER_MEMORY_MB)))


def _notices(course: Course, suite: Suite) -> list[str]:
    notices = [f"Set the autograder's points to {suite.max_score:g}."]
    notices += [f"Add a manual question worth {q.points:g} for `{q.name}`." for q in suite.written]
    minutes = math.ceil(_WALL_PER_CPU_SECOND * sum(exercise.cpu_seconds for exercise in suite.exercises) / 60)
    if minutes > _DEFAULT_MINUTES:
        notices.append(
            f"Raise the autograder's timeout to {_MOST_MINUTES} minutes: slow answers may use {minutes} on half a CPU, "
            "and Gradescope gives 0 when time runs out."
        )
    if course.settings.limits.memory_mb > WORKER_MEMORY_MB:
        notices.append(f"Student code gets {WORKER_MEMORY_MB} MB there, so that grading fits Gradescope's 768 MB.")
    return notices
