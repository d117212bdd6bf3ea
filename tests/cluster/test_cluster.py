"""A real scheduler and two worker processes on loopback, started with TLS as docs/cluster.md shows."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from term.real_course import COMMAND, ROOT, autograder, grades

from autograder.batch.cluster import ClusterPool
from autograder.batch.native import native_grader
from autograder.batch.running import grade_class
from autograder.course.course import find_course
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.rules import Rules
from autograder.intake.collecting import collect
from autograder.model.errors import AutograderError
from autograder.scaffold.creating import create_course

distributed = pytest.importorskip("distributed", reason="Dask is not installed")
pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
CERTIFY, CONFIGURE, SCHEDULER, WORKER, GRADE = re.findall(
    r"```sh\n(.*?)\n```", (ROOT / "docs/cluster.md").read_text(), re.S
)
NOSY = """
def distance(a, b):
    return open({!r}).read()
"""


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def running(command, folder, environment):
    process = subprocess.Popen(["sh", "-c", f"exec {command}"], cwd=folder, env=environment, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def scheduler(folder, environment):
    file = folder / "scheduler.json"
    with running(f"{SCHEDULER} --port 0 --scheduler-file {file}", folder, environment) as process:
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        yield process, json.loads(file.read_text())["address"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    script = f"{CERTIFY}\n{CONFIGURE}\nenv"
    shown = subprocess.run(["sh", "-ec", script], cwd=folder, check=True, capture_output=True, text=True).stdout
    environment = os.environ | dict(line.split("=", 1) for line in shown.splitlines() if line.startswith("DASK_"))
    environment |= {"HOST": "127.0.0.1", "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment["DASK_TEMPORARY_DIRECTORY"] = str(folder)
    import dask

    with ExitStack() as stack:
        stack.enter_context(
            dask.config.set(
                {
                    "distributed.comm": dask.config.merge(
                        dask.config.get("distributed.comm"), dask.config.collect_env(environment)["distributed"]["comm"]
                    )
                }
            )
        )
        _, environment["SCHEDULER"] = stack.enter_context(scheduler(folder, environment))
        stack.enter_context(running(WORKER, folder, environment))
        client = stack.enter_context(distributed.Client(environment["SCHEDULER"], set_as_default=False))
        client.wait_for_workers(2, timeout=90)
        yield SimpleNamespace(address=environment["SCHEDULER"], environment=environment, client=client, folder=folder)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A course with a class of 40 in class/, graded locally into local/."""
    folder = tmp_path_factory.mktemp("course")
    create_course(folder)
    (folder / "class").mkdir()
    for number in range(10):
        for path in (folder / "examples/starter").iterdir():
            shutil.copy(path, folder / "class" / f"{path.stem}{number}.py")
    autograder(folder, "grade", "starter", "class", "--out", "local")
    return folder


def reports(out):
    return {path.name: json.loads(path.read_text()) for path in out.glob("starter/reports/*.json")}


def grade(course, out, pool, progress=lambda finished, total: None):
    found = find_course(course)
    grader = native_grader(found, "starter")
    entries = collect([course / "class"], "starter", found.settings.limits, grader.wanted).entries
    with open_gradebook(out, create=True) as book:
        return grade_class(book, Rules.of(found, "starter"), grader, entries, pool, progress=progress)


def holders(client):
    """How many of the scheduler and the workers hold a suite."""
    names = [client.run_on_scheduler(lambda dask_scheduler: [*dask_scheduler.worker_plugins, *dask_scheduler.plugins])]
    names += client.run(lambda dask_worker: list(dask_worker.plugins)).values()
    return sum(any(name.startswith("autograder") for name in own) for own in names)


def test_the_documented_command_grades_with_confinement(cluster, course):
    (course / "examples/starter/nosy.py").write_text(NOSY.format(str(cluster.folder / "node.key")))
    subprocess.run(["sh", "-ec", GRADE], cwd=course, env=cluster.environment, check=True)
    found = reports(course / "results")
    assert found["ana.json"]["score"] == 10
    assert "PermissionError" in json.dumps(found["nosy.json"]) and "PRIVATE KEY" not in json.dumps(found)
    wait_until(lambda: holders(cluster.client) == 0)


def test_results_equal_a_local_runs_with_no_course_on_disk(cluster, course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    held = []

    def progress(finished, total):
        held.append(holders(cluster.client) if finished == 20 else 0)

    class WithoutTheCourse(ClusterPool):
        def run(self, grader, jobs):
            jobs = list(jobs)
            shutil.rmtree(copy)
            return super().run(grader, jobs)

    assert grade(copy, tmp_path / "out", WithoutTheCourse(cluster.address), progress).graded == 40
    assert reports(tmp_path / "out") == reports(course / "local") and max(held) == 3


@pytest.mark.parametrize("ending", [signal.SIGKILL, None], ids=["killed", "shut down"])
def test_losing_a_worker_mid_run_loses_nothing(cluster, course, tmp_path, ending):
    cluster.client.wait_for_workers(2, timeout=90)
    address, process = next(iter(cluster.client.run(os.getpid).items()))

    def progress(finished, total):
        if finished == 8 and ending:
            os.kill(process, ending)
        elif finished == 8:
            cluster.client.restart_workers([address])

    outcome = grade(course, tmp_path, ClusterPool(cluster.address), progress)
    assert (outcome.graded, outcome.faults) == (40, {})
    assert reports(tmp_path) == reports(course / "local")
    assert address not in cluster.client.nthreads()


def test_a_killed_command_leaves_no_suite_behind_and_carries_on(cluster, course, tmp_path):
    arguments = ["grade", "starter", "class", "--out", str(tmp_path), "--cluster", cluster.address]
    wait_until(lambda: holders(cluster.client) == 0)
    with subprocess.Popen([*COMMAND, *arguments], cwd=course, env=cluster.environment) as command:
        wait_until(lambda: list(tmp_path.glob("starter/reports/*.json")))
        command.kill()
    wait_until(lambda: holders(cluster.client) == 0)
    autograder(course, *arguments, env=cluster.environment)
    assert grades(tmp_path, "starter") == grades(course / "local", "starter")


def test_a_worker_of_another_version_is_refused(cluster, course, tmp_path, monkeypatch):
    monkeypatch.setattr("autograder.batch.dask_plugins.framework_digest", lambda: "another")
    with pytest.raises(AutograderError, match=r"worker tls://127\.0\.0\.1.* another version"):
        grade(course, tmp_path, ClusterPool(cluster.address))


def test_a_certificate_from_another_authority_is_refused(cluster, course, tmp_path):
    import dask

    subprocess.run(["sh", "-ec", CERTIFY], cwd=tmp_path, check=True, capture_output=True)
    stranger = {"cert": str(tmp_path / "node.pem"), "key": str(tmp_path / "node.key")}
    with (
        dask.config.set({"distributed.comm.tls.client": stranger}),
        pytest.raises(AutograderError, match="Cannot reach"),
    ):
        grade(course, tmp_path / "out", ClusterPool(cluster.address, patience_seconds=1))


def test_no_worker_and_a_lost_scheduler_are_explained(cluster, course, tmp_path):
    with scheduler(tmp_path, cluster.environment) as (process, address):
        with pytest.raises(AutograderError, match="no worker"):
            grade(course, tmp_path / "out", ClusterPool(address, patience_seconds=2))
        with (
            running(f"{WORKER} --nworkers 1 --no-nanny", tmp_path, cluster.environment | {"SCHEDULER": address}),
            pytest.raises(AutograderError, match="was lost"),
        ):
            grade(course, tmp_path / "out", ClusterPool(address), lambda finished, total: process.kill())


def test_a_port_where_nothing_listens_is_explained(cluster, course, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(AutograderError, match="Cannot reach"):
            grade(course, tmp_path, ClusterPool(f"tls://127.0.0.1:{unused.getsockname()[1]}", patience_seconds=0.5))


def test_an_address_must_say_how_to_connect():
    with pytest.raises(AutograderError, match="tls://HOST:PORT"):
        ClusterPool("")
