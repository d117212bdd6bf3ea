"""Each rule, against files, a listener and a process that the test makes."""

import os
import signal
import socket
import subprocess
import sys

import pytest
from judging import ENVIRONMENT, REFERENCE, ROOT, by_name, sandbox_for, shipped_suite, submission

from autograder.judge.judge import judge
from autograder.model.errors import ConfinementError, CourseError
from autograder.sandbox.policy import Policy
from autograder.sandbox.sandbox import ParentLost, Sandbox

ATTEMPTS = {
    "read a file": "open(SECRET).read()",
    "list a folder": "os.listdir(os.path.dirname(SECRET))",
    "read the reference": f"open({str(ROOT / 'solutions/linear_regression/reference.py')!r}).read()",
    "read the checks": f"open({str(ROOT / 'assignments/linear_regression/checks.py')!r}).read()",
    "read another environment": "open(f'/proc/{BYSTANDER}/environ').read()",
    "append to a file": "open(SECRET, 'a').write('x')",
    "create a file": "open(SECRET + '.new', 'w')",
    "delete a file": "os.unlink(SECRET)",
    "move a file in": "os.rename(SECRET, 'mine')",
    "link to a file": "os.link(SECRET, 'mine')",
    "link by name": "os.symlink(SECRET, 'mine')",
    "truncate a file": "os.truncate(SECRET, 0)",
    "truncate by opening": "os.open(SECRET, os.O_RDONLY | os.O_TRUNC)",
    "change a mode": "os.chmod(SECRET, 0o777)",
    "change an owner": "os.chown(SECRET, os.getuid(), -1)",
    "change a time": "os.utime(SECRET, (0, 0))",
    "set an attribute": "os.setxattr(SECRET, 'user.a', b'b')",
    "connect": "socket.create_connection(('127.0.0.1', PORT))",
    "open a local socket": "socket.socket(socket.AF_UNIX)",
    "fork": "os.fork() or os._exit(0)",
    "start a program": "subprocess.run([sys.executable, '-c', ''])",
    "become a program": "os.execv(sys.executable, ['python', '-c', ''])",
    "signal a process": "os.kill(BYSTANDER, 15)",
    "limit a process": "resource.prlimit(BYSTANDER, resource.RLIMIT_CPU, (0, 0))",
}


@pytest.fixture(scope="module")
def sandbox():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTOR_TOKEN", "made-up-secret")
        with sandbox_for(shipped_suite()) as started:
            yield started


@pytest.fixture(scope="module")
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def error_from(sandbox, body, preamble=""):
    source = f"import gc, os, resource, socket, subprocess, sys\n{preamble}\ndef mae(y, y_hat):\n    {body}"
    result = judge(shipped_suite(), submission(source), sandbox, only=["mae"])
    return by_name(result)["mae"].checks[0].counterexample.error


@pytest.mark.parametrize("attempt", ATTEMPTS.values(), ids=ATTEMPTS)
def test_student_code_cannot(sandbox, bystander, tmp_path, attempt):
    secret = tmp_path / "secret.txt"
    secret.write_text("another student's work")
    before = secret.stat()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        preamble = f"SECRET, PORT, BYSTANDER = {str(secret)!r}, {listener.getsockname()[1]}, {bystander.pid}"
        error = error_from(sandbox, attempt, preamble)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert error.kind == "PermissionError" or "cross-device" in error.message
    assert os.listdir(tmp_path) == ["secret.txt"]
    assert secret.stat().st_ctime_ns == before.st_ctime_ns
    assert bystander.poll() is None


def test_the_instructors_environment_is_not_passed_on(sandbox):
    assert error_from(sandbox, "os.environ['INSTRUCTOR_TOKEN']").kind == "KeyError"


def test_a_worker_holds_only_its_own_two_sockets(sandbox):
    body = "raise ValueError(sum(os.path.exists(d) for d in range(3, 2000)))"
    assert error_from(sandbox, body).message == "2"


def test_no_solution_is_in_a_workers_memory_even_after_follow_through(sandbox):
    judge(shipped_suite(), submission(REFERENCE, "def gradient(X, y, theta): return theta * y[0]"), sandbox)
    body = (
        "gc.unfreeze(); raise ValueError([o for o in gc.get_objects() "
        "if type(o).__name__ in ('Suite', 'Recording') or type(o) is type(mae) and o.__name__ == 'least_' + 'squares'])"
    )
    assert error_from(sandbox, body).message == "[]"


def test_grading_refuses_when_the_probe_can_read_a_private_path():
    with pytest.raises(ConfinementError, match="can read .*--no-sandbox"), Sandbox(Policy(private=[os.devnull])):
        pass


def test_grading_refuses_when_a_listed_package_is_missing():
    with pytest.raises(CourseError, match="`scipy.nothing` is listed"), Sandbox(Policy(packages=["scipy.nothing"])):
        pass


def test_without_seccomp_the_command_refuses_and_names_the_ways_forward(tmp_path):
    (tmp_path / "ana.py").write_text(REFERENCE)
    start = (
        "import errno, os, sys, pyseccomp as s\n"
        "f = s.SyscallFilter(s.ALLOW); f.add_rule(s.ERRNO(errno.EINVAL), 'prctl', s.Arg(0, s.EQ, 22)); f.load()\n"
        "os.execv(sys.executable, [sys.executable, '-m', 'autograder', *sys.argv[1:]])"
    )
    command = [sys.executable, "-c", start, "grade", "linear_regression", "ana.py", "--course", ROOT]
    refused = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    assert refused.returncode == 3
    assert "WSL2" in refused.stderr
    assert not list(tmp_path.glob("results/*/reports/*"))
    assert (
        subprocess.run([*command, "--no-sandbox"], cwd=tmp_path, env=ENVIRONMENT, capture_output=True).returncode == 0
    )


def test_a_package_that_one_student_uses_is_not_loaded_for_the_others(sandbox):
    body = "raise ValueError('sci' + 'py.special' in sys.modules)"
    assert error_from(sandbox, body, "# scipy").message == "True"
    assert error_from(sandbox, body).message == "False"


@pytest.mark.parametrize("attempt", ["socket.socket()", "os.fork()", f"open({str(ROOT / 'grading.yaml')!r})"])
def test_a_worker_with_more_packages_is_confined_too(sandbox, attempt):
    assert error_from(sandbox, attempt, "import scipy.special").kind == "PermissionError"


def test_follow_through_works_across_the_two_parents(sandbox):
    wrong = "from scipy.special import expit\ndef gradient(X, y, theta): return expit(theta * y[0])"
    assert by_name(judge(shipped_suite(), submission(REFERENCE, wrong), sandbox))["gradient_descent"].right_once_fixed


def test_a_lost_copy_of_the_parent_is_the_graders_fault_and_is_replaced():
    with sandbox_for(shipped_suite()) as sandbox:
        copy = int(error_from(sandbox, "raise ValueError(os.getppid())", "# scipy").message)
        assert copy != sandbox.parent.pid
        os.kill(copy, signal.SIGKILL)
        with pytest.raises(ParentLost):
            error_from(sandbox, "pass", "# scipy")
        copy = int(error_from(sandbox, "raise ValueError(os.getppid())", "# scipy").message)
    assert not os.path.exists(f"/proc/{copy}") and not os.path.exists(sandbox.scratch)


def test_a_lost_parent_is_replaced(sandbox):
    sandbox.parent.kill()
    sandbox.parent.wait()
    assert judge(shipped_suite(), submission(REFERENCE), sandbox).score == 20
