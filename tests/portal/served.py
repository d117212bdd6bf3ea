"""A small course behind the real `autograder serve`, and made-up people who use it."""

import csv
import io
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from autograder.gradebook.database import open_gradebook

SETTINGS = """title: Made-up course
seed: portal
timezone: UTC
late: {percent_per_day: 10, max_percent: 50}
limits: {file_mb: 1}
portal: {attempts: 4}
assignments:
  hw: {title: Doubling, due: 2020-01-01, exercises: {double: 7, choice_sign: 1, written_why: 2}}
"""
REFERENCE = '''def double(x):
    """Twice x."""
    ### BEGIN SOLUTION
    return x * 2 + 0
    ### END SOLUTION


choice_sign = "b"
'''
CHECKS = """from hypothesis import strategies as st

from autograder import arrays, choice, matches_reference, written

matches_reference("double", st.tuples(arrays(3)))
choice("choice_sign", "Does doubling change a sign?", a="Yes", b="No", hints={"a": "GRADED-ONLY hint"})
written("written_why", "Why is doubling linear?")
"""
RIGHT = 'def double(x):\n    return x + x\n\nchoice_sign = "a"\nwritten_why = "It keeps <b>sums</b>."\n'
WRONG = RIGHT.replace("x + x", "x + 2")


def write_course(root):
    files = {
        "grading.yaml": SETTINGS,
        "solutions/hw/reference.py": REFERENCE,
        "assignments/hw/checks.py": CHECKS,
        "assignments/hw/lesson.md": "# Doubling\n\n{{ double }}\n\n{{ choice_sign }}\n\n{{ written_why }}\n",
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


def until(condition, seconds=90):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.03)
    return value


def read_links(text):
    return {row["id"]: row["link"] for row in csv.DictReader(io.StringIO(text))}


class Person(httpx.Client):
    """Signed in by cookie, and with their token for the API."""

    def __init__(self, address, link=""):
        self.link, self.token = link, link.rpartition("#")[2]
        super().__init__(base_url=address, trust_env=False, timeout=90, limits=httpx.Limits(keepalive_expiry=1))
        self.csrf = ""
        if link:
            self.headers["Authorization"] = f"Bearer {self.token}"
            home = self.post("/sign-in", data={"link": link}, follow_redirects=True)
            self.csrf = re.search(r'name="csrf" value="(\w+)"', home.text)[1]

    def send_form(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf} | fields, files=files, follow_redirects=True)

    def hand_in(self, code, name="hw.py"):
        return self.post("/api/assignments/hw/attempts", files={"files": (name, code.encode())})

    def report(self, number=1):
        return until(lambda: self.get(f"/api/assignments/hw/attempts/{number}").json()["report"])


@dataclass
class Portal:
    root: Path
    process: subprocess.Popen
    address: str

    @property
    def log(self):
        return (self.root / "log").read_text()

    def rows(self, query, *values):
        with open_gradebook(self.root / "results") as book:
            return book.run(query, *values).fetchall()

    def settle(self):
        until(lambda: not self.rows("SELECT 1 FROM queue"))

    def first_link(self):
        return (self.root / "results" / "instructor-link.txt").read_text().strip()


@contextmanager
def serving(root):
    command = [sys.executable, "-m", "autograder", "serve", "--port", "0", "--jobs", "1"]
    with (root / "log").open("w") as log, subprocess.Popen(command, cwd=root, stdout=log, stderr=log) as process:
        portal = Portal(root, process, "")
        try:
            until(lambda: "Ctrl-C" in portal.log or process.poll() is not None)
            assert process.poll() is None, portal.log
            portal.address = re.search(r"The portal is at (\S+)\. ", portal.log)[1]
            yield portal
        finally:
            process.terminate()
    assert "Traceback" not in portal.log, portal.log
