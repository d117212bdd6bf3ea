"""Runs another grader, from an environment of its own, on a sample of the headline class."""

import io
import json
import os
import pickle
import shutil
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path

import numpy as np
from bench import COURSE, HEADLINE, WORK, fresh_folder, suite_of
from peer_scripts import fixed
from timing import CORES, BenchmarkError, timed

PACKAGES = {
    "otter": ["otter-grader==7.0.*", "ipykernel"],
    "nbgrader": ["nbgrader==0.9.*", "ipykernel"],
    "pytest": ["pytest", "hypothesis"],
}
SCRIPTS = Path(__file__).with_name("peer_scripts")


def environment_of(peer):
    folder, packages = WORK / peer, [*PACKAGES[peer], f"numpy=={version('numpy')}"]
    stamp = folder / "installed"
    if not stamp.exists() or stamp.read_text() != repr(packages):
        print(f"Installing {peer}", file=sys.stderr)
        timed([sys.executable, "-m", "venv", "--clear", folder], WORK, cores=len(CORES))
        timed([folder / "bin/pip", "install", "--quiet", *packages], WORK, cores=len(CORES))
        stamp.write_text(repr(packages))
    return folder


def fixed_cases():
    """Two of the suite's ordinary cases of about ten rows for each function, with their answers."""
    cases = {}
    for exercise in suite_of(HEADLINE).exercises:
        recording = exercise.checks[0].recording
        places = [len(recording.calls) * tenths // 10 for tenths in (6, 8)]
        cases[exercise.name] = [(recording.calls[at].args, recording.stored_values.value[at]) for at in places]
    return cases


def functions_passing(student, cases):
    functions = {}
    exec(student.functions, functions)
    with redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
        return sum(all(fixed.passes(functions[name], *case) for case in pair) for name, pair in cases.items())


def peer_seconds(peer, students):
    """Seconds per submission, and the peer's version. Its start-up and a first submission are not counted."""
    environment, folder, cases = environment_of(peer), fresh_folder(), fixed_cases()
    (folder / "cases.pickle").write_bytes(pickle.dumps(cases))
    shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
    shutil.copy(COURSE / "solutions" / HEADLINE / "reference.py", folder)
    # Jupyter finds its kernel through these, and must not find the user's own.
    settings = os.environ | {"PATH": f"{environment / 'bin'}:{os.environ['PATH']}", "JUPYTER_PREFER_ENV_PATH": "1"}
    settings |= {name: str(folder / "home") for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    command = [environment / "bin/python", "drive.py", peer, *(student.path for student in students)]
    timed(command, folder, environment=settings)
    found = json.loads((folder / "found.json").read_text())
    for student, score in zip(students, found["scores"], strict=True):
        expected = functions_passing(student, cases)
        # Hypothesis may catch a mistake that the fixed cases miss.
        if score != expected and not (peer == "pytest" and student.wrong and 0 < score < expected):
            raise BenchmarkError(f"{peer} passed {score} functions of {student.path}, and should pass {expected}.")
    if len(set(found["scores"])) < 2:
        raise BenchmarkError(f"{peer} gave every student the same score.")
    return found["seconds"] / (len(students) - 1), found["version"]
