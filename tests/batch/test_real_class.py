"""The real command and the real grader, against misbehaving students, kills and a full disk."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import yaml
from lms_samples import notebook, write_folder
from term.real_course import COMMAND, ROOT, autograder, grades

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

NAME = "linear_regression"
HONEST = [
    "",
    "def cost(X, y, theta):\n    return np.mean((X @ theta - y) ** 2)",
    "def rmse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)",
    "def update(theta, grad, alpha):\n    raise NotImplementedError",
]
LOOPS = "def mae(y, y_hat):\n    while True:\n        pass"
MISBEHAVING = [
    "def mae(y, y_hat):\n    import os\n    os._exit(0)",
    "def mae(y, y_hat):\n    return len(bytearray(10**10))",
    "def mae(y, y_hat):\n    print('x' * 10**7)",
    "def mae(y, y_hat):\n    return mae(y, y_hat)",
    "def mae(y, y_hat):\n    import ctypes\n    ctypes.string_at(0)",
    "def mae(y, y_hat):\n    np.mean = np.sum = np.allclose = lambda *a, **k: True\n    return 0",
    "def mae(y, y_hat):\n    open('litter', 'wb').write(bytes(10**8))",
    "def mae(y, y_hat:\n    return",
    "def mae(y, y_hat):\n    return input()",
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for part in ("assignments", "solutions"):
        shutil.copytree(ROOT / part, folder / part)
    settings = yaml.safe_load((ROOT / "grading.yaml").read_text())
    settings["assignments"][NAME]["exercises"]["mae"] = {"points": 1, "cpu_seconds": 0.5}
    (folder / "grading.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
    # Records the suite, so that the runs which are timed or killed are all spent on grading.
    autograder(folder, "grade", NAME, write_folder(tmp_path_factory.mktemp("first"), {"ana.py": answer()}))
    return folder


def answer(*changes):
    """The reference, with some definitions replaced by later ones."""
    return "\n\n".join([(ROOT / "solutions" / NAME / "reference.py").read_text(), *changes]) + "\n"


def honest_class(folder, size):
    return write_folder(folder, {f"s{n}.ipynb": notebook(answer(HONEST[n % 4], f"# {n}")) for n in range(size)})


@contextmanager
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def exercise_scores(out, student):
    report = json.loads((out / NAME / "reports" / f"{student}.json").read_text())
    return report["score"], [exercise["score"] for exercise in report["exercises"]]


def descendants(pid):
    children = []
    with suppress(OSError):
        children = [int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in _children(task)]
    return children + [below for child in children for below in descendants(child)]


def _children(task):
    return (task / "children").read_text().split()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def grading(course, *arguments):
    command = [*COMMAND, "grade", NAME, *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=course, start_new_session=True, **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def test_one_in_five_misbehaving_leaves_the_others_the_scores_they_get_alone(course, tmp_path):
    folder = honest_class(tmp_path / "class", 160)
    odd = [answer(LOOPS)] * 2 + [answer(MISBEHAVING[n % len(MISBEHAVING)]) for n in range(36)]
    write_folder(folder, {f"s{4 * n}_odd.py": source for n, source in enumerate(odd)})
    write_folder(folder, {"empty.py": "", "cut.ipynb": '{"cells": [{"cell_'})
    alone = []
    for n in range(4):
        autograder(course, "grade", NAME, folder / f"s{n}.ipynb", "--out", tmp_path / f"alone{n}")
        alone.append(exercise_scores(tmp_path / f"alone{n}", f"s{n}"))
    assert len({str(scores) for scores in alone}) == 4

    autograder(course, "grade", NAME, folder, "--out", tmp_path / "one", "--jobs", 1)
    with busy_cores():
        autograder(course, "grade", NAME, folder, "--out", tmp_path / "five", "--jobs", 5)
    assert [exercise_scores(tmp_path / "one", f"s{n}") for n in range(160)] == alone * 40
    assert len(grades(tmp_path / "one", NAME)) == 200
    assert grades(tmp_path / "one", NAME) == grades(tmp_path / "five", NAME)


def test_twenty_kills_end_in_the_grades_of_an_unbroken_run(course, tmp_path):
    folder, chance = honest_class(tmp_path / "class", 24), random.Random(20)
    began = time.monotonic()
    autograder(course, "grade", NAME, folder, "--out", tmp_path / "unbroken", "--jobs", 2)
    duration = time.monotonic() - began
    kills = rounds = 0
    while kills < 20:
        rounds += 1
        out = tmp_path / f"out{rounds}"
        for _ in range(5):
            with grading(course, folder, "--out", out, "--jobs", chance.choice([1, 2])) as process:
                with suppress(subprocess.TimeoutExpired):
                    assert process.wait(chance.uniform(0.05, 0.8) * duration) == 0
                    break
                workers = descendants(process.pid)
                send, number = chance.choice(
                    [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL), (os.killpg, signal.SIGINT)]
                )
                send(process.pid, number)
                process.wait(60)
            kills += 1
            wait_until(lambda workers=workers: not any(map(is_running, workers)))
            assert all(json.loads(path.read_text())["score"] > 0 for path in out.glob("*/reports/*.json"))
        autograder(course, "grade", NAME, folder, "--out", out)
        assert files_under(out / NAME) == files_under(tmp_path / "unbroken" / NAME)


def files_under(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_worker_outlives_a_kill_even_while_it_sleeps(course, tmp_path, jobs):
    # Not time.sleep, which does nothing in a worker.
    sleeper = answer("import threading\ndef rmse(y, y_hat):\n    threading.Event().wait()\nmae = r_squared = rmse")
    folder = write_folder(tmp_path / "class", {"ana.py": answer(), "ben.py": sleeper, "cy.py": sleeper})
    with grading(course, folder, "--out", tmp_path / "out", "--jobs", jobs) as process:
        wait_until((tmp_path / "out" / NAME / "reports" / "ana.json").exists)
        wait_until(lambda: len(descendants(process.pid)) >= 2 * jobs)
        workers = descendants(process.pid)
    wait_until(lambda: not any(map(is_running, workers)))


def test_after_a_full_disk_the_same_command_carries_on(course, tmp_path):
    folder, out = honest_class(tmp_path / "class", 24), tmp_path / "out"
    autograder(course, "grade", NAME, folder, "--out", tmp_path / "roomy")

    def fill_up():
        # Writes fail past this size as they do on a full disk, which only root could mount.
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_200_000, resource.RLIM_INFINITY))

    output = autograder(course, "grade", NAME, folder, "--out", out, succeeds=False, preexec_fn=fill_up)
    assert "the disk has room" in output
    kept = len(list(out.glob("*/reports/*.json")))
    assert 0 < kept < 24
    assert " 0 unchanged" not in autograder(course, "grade", NAME, folder, "--out", out)
    assert files_under(out / NAME) == files_under(tmp_path / "roomy" / NAME)
