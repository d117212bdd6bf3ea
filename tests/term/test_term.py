"""An instructor's term through the real commands, as docs/instructors.md shows them. Every student is made up."""

import csv
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from datetime import datetime

import pytest
from lms_samples import (
    DOWNLOADS,
    GRADEBOOKS,
    MARA,
    OTHER_MARA,
    PEOPLE,
    TOM,
    ZOE,
    Handin,
    Person,
    notebook,
    write_folder,
    write_zip,
)
from term.real_course import COMMAND, ROOT, autograder, grades

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

GUIDE = [
    [shlex.split(line)[1:] for line in block.splitlines()]
    for block in re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "instructors.md").read_text(), re.DOTALL)
]
COURSE = {
    "grading.yaml": """
seed: term
timezone: Europe/London
late: {grace_minutes: 15, percent_per_day: 10}
assignments:
  hw1:
    title: HW 1
    due: 2027-03-01 17:00
    exercises: {mae: 4, mse: 4, why: 2}
""",
    "assignments/hw1/checks.py": """
from hypothesis import strategies as st
from autograder import arrays, matches_reference, written

matches_reference("mae", st.tuples(arrays(4), arrays(4)), cases=20)
matches_reference("mse", st.tuples(arrays(4), arrays(4)), cases=20)
written("why", "Why square the errors?")
""",
    "solutions/hw1/reference.py": '''
import numpy as np

def mae(y, y_hat):
    """The mean absolute error."""
    ### BEGIN SOLUTION
    return np.mean(np.abs(y - y_hat))
    ### END SOLUTION

def mse(y, y_hat):
    """The mean squared error."""
    ### BEGIN SOLUTION
    return np.mean((y - y_hat) ** 2)
    ### END SOLUTION

why = "Large errors count for more."
''',
}
MAE = "def mae(y, y_hat):\n    return abs(y - y_hat).mean()\n"
MSE = "def mse(y, y_hat):\n    return ((y - y_hat) ** 2).mean()\n"
WHY = 'why = "=1+1, so that large errors count for more"\n'
ABSENT = Person("Ida", "Voss", "ivoss", 6002, "00100204")
ON_TIME, LATE = datetime(2027, 3, 1, 13, 5), datetime(2027, 3, 2, 18, 0)
HANDINS = [
    Handin(MARA, {"hw1.ipynb": notebook(MAE, WHY)}, datetime(2027, 2, 27, 9, 0)),
    Handin(MARA, {"hw1.ipynb": notebook(MAE, MSE, WHY)}, ON_TIME),
    Handin(OTHER_MARA, {"hw1.py": MAE + WHY}, ON_TIME),
    Handin(ZOE, {"résumé.py": MAE + MSE + WHY}, LATE, late=True),
    Handin(TOM, {"hw1.py": MSE + WHY + "# Tom"}, ON_TIME),
]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = write_folder(tmp_path_factory.mktemp("course"), COURSE)
    autograder(folder, "grade", "hw1", "solutions/hw1/reference.py", "--out", tmp_path_factory.mktemp("out"))
    return folder


@pytest.fixture
def course(recorded, tmp_path):
    return shutil.copytree(recorded, tmp_path / "course")


def cells(data):
    text = data.decode(json.detect_encoding(data))
    return list(csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","))


def download_to_upload(course, system):
    """Runs the guide's first block, and gives every written answer 1.5."""
    write_zip(course / "submissions.zip", DOWNLOADS[system](HANDINS))
    (course / "gradebook.csv").write_bytes(GRADEBOOKS[system]([*PEOPLE, ABSENT]))
    grade, marks, export = GUIDE[0]
    output = autograder(course, *grade)
    sheet = course / "results" / "hw1" / "marks.csv"
    header, *rows = cells(sheet.read_bytes())
    assert {row[header.index("answer")][:3] for row in rows} == {"'=1"}
    for row in rows:
        row[header.index("score")], row[header.index("comment")] = "1,5", "Très bien"
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows([header, *rows])
    return output + autograder(course, *marks) + autograder(course, *export)


def scores(course):
    return {student: row["score"] for student, row in grades(course / "results", "hw1").items()}


@pytest.mark.parametrize(
    ("system", "column", "has_times"),
    [("canvas", 6, False), ("moodle", 4, False), ("blackboard", 5, True), ("brightspace", 5, True)],
)
def test_from_download_to_upload(course, system, column, has_times):
    output = download_to_upload(course, system)
    assert re.search(r"Missing \(1\):\n.*Voss", output)
    assert ("No submission time" in output) != has_times

    expected = cells((course / "gradebook.csv").read_bytes())
    for row, score in zip(expected[-5:-1], ["9.5", "5.5", "7.6" if has_times else "9.5", "5.5"], strict=True):
        row[column] = score
    if system == "brightspace":
        # Its import asks for names to be left out.
        expected = [row[:2] + row[4:] for row in expected]
    [upload] = (course / "results" / "hw1").glob("upload.*")
    assert cells(upload.read_bytes()) == expected
    assert upload.suffix == (".xls" if system == "blackboard" else ".csv")

    feedback = course / "results" / "hw1" / "feedback.zip"
    assert feedback.exists() != has_times
    if feedback.exists():
        with zipfile.ZipFile(feedback) as archive:
            files = {name: archive.read(name).decode() for name in archive.namelist()}
        assert [sum(f"_{person.number}_" in name for name in files) for person in PEOPLE] == [1] * 4
        assert all("9.5" in text and "Très bien" in text for name, text in files.items() if f"_{ZOE.number}_" in name)
        assert system != "canvas" or set(files) == set(DOWNLOADS[system](HANDINS))


def test_the_rest_of_the_guide(course):
    download_to_upload(course, "canvas")
    decisions, (regrade, accept), whole_course = GUIDE[1:]
    log = [autograder(course, *command) for command in decisions][-1]
    assert scores(course) == {"4821": "6.5", "4822": "5.5", "5150": "9", "6002": "", "6007": "5.5"}
    assert all(reason in log for reason in ("Ill", "Appeal upheld", "Wrong student", "Exported for canvas"))
    assert zipfile.ZipFile(course / "4821.zip").namelist() == ["hw1.ipynb"]

    settings = course / "grading.yaml"
    settings.write_text(settings.read_text().replace("mae: 4, mse: 4", "mae: 5, mse: 3"))
    before = scores(course)
    assert re.search(r"4822\): 5.5 → 6.5\n.*`mae` 4/4 → 5/5", autograder(course, *regrade))
    assert scores(course) == before
    autograder(course, *accept)
    assert scores(course) == before | {"4821": "5.5", "4822": "6.5", "6007": "4.5"}

    for command in whole_course:
        autograder(course, *command)
    totals = cells((course / "results" / "course.csv").read_bytes())
    assert [row[2] for row in totals] == ["hw1", "5.5", "6.5", "9", "missing", "4.5"]


def test_one_submission_prints_its_report(course):
    write_folder(course, {"ana.py": MAE})
    output = autograder(course, "grade", "hw1", "ana.py")
    assert "PASS  mae" in output and "results/hw1/reports/ana.html" in output


def test_no_sandbox_says_so_and_runs_nobody_elses_code(course):
    write_folder(course, {"ana.py": MAE, "mine.py": MSE})
    autograder(course, "grade", "hw1", "ana.py")
    output = autograder(course, "grade", "hw1", "mine.py", "--no-sandbox")
    assert "unconfined" in output and "1 graded" in output


def test_two_commands_at_once_agree(course):
    write_folder(course / "class", {f"s{n}.py": MAE + MSE * (n % 2) + f"# {n}" for n in range(30)})
    runs = [subprocess.Popen([*COMMAND, "grade", "hw1", "class"], cwd=course, stdout=subprocess.DEVNULL) for _ in "ab"]
    assert [run.wait(120) for run in runs] == [0, 0]
    assert scores(course) == {f"s{n}": "8" if n % 2 else "4" for n in range(30)}
    assert "0 graded, 30 unchanged" in autograder(course, "grade", "hw1", "class")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("grade hw2 class", "no assignment `hw2`"),
        ("grade hw1 empty", "no submissions"),
        ("grade hw1 class --out class/new/results", "outside it"),
        ("grade hw1 class --roster grading.yaml", "right file"),
        ("regrade hw1", "no gradebook"),
        ("override hw1 ana --reason why", "SCORE or --undo"),
    ],
)
def test_a_mistaken_command_is_explained_and_writes_nothing(course, command, message):
    write_folder(course, {"class/ana.py": MAE})
    (course / "empty").mkdir()
    assert message in autograder(course, *command.split(), succeeds=False)
    assert not list(course.rglob("results"))


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True)
    assert "regrade" in done.stdout
    assert not re.findall(r"\| +(numpy|jinja2|sqlite3|msgspec|yaml)$", done.stderr, re.MULTILINE)
