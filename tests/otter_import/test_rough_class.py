"""One made-up class whose notebooks hang, crash and arrive in odd shapes."""

import json

import pytest
from otter_import.building import final_grades, ok_test, write_notebook, write_package
from term.real_course import autograder, grades

SECRET, TOKEN = "secret_8675309", "token-5550123"
TESTS = {
    "q1": ok_test("q1", ">>> first\n1"),
    "q2": ok_test(
        "q2",
        {"code": ">>> same(2)\n2", "hidden": False, "failure_message": "Hand the argument back."},
        {"code": f">>> same('{SECRET}')\n'{SECRET}'", "name": SECRET, "failure_message": SECRET},
        points=2,
    ),
    "q3": ok_test("q3", ">>> last\n3"),
}
FIRST, SAME, LAST = "first = 1", "def same(x):\n    return x", "last = 3"
GRADER = "import otter\ngrader = otter.Notebook()"
SPOILERS = {
    "endless": "while True: pass",
    "stubborn": "while True:\n    try:\n        while True: pass\n    except: pass",
    "sleeper": "import time\ntime.sleep(1e6)",
    "native_loop": "sum(range(10**15))",
    "checks_for_ever": "while True: grader.check('q1')",
    "segfault": "import ctypes\nctypes.string_at(0)",
    "quitter": "import os\nos._exit(0)",
    "leaver": "exit()\nquit()",
    "wanderer": "import os, sys\nos.chdir('..')\nsys.stdout = None",
}
RIGHT = {"q1": 1, "q2": 2, "q3": 1}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rough")
    config = {"assignment_name": "hw", "token": TOKEN, "course_id": 1, "assignment_id": 2}
    package = write_package(folder / "class/autograder.zip", TESTS, config, {"helper.py": "value = 1"})

    def hand_in(path, *cells, name="hw"):
        write_notebook(folder / "class" / f"{path}.ipynb", GRADER, *cells, otter={"assignment_name": name})

    for student, spoiler in SPOILERS.items():
        hand_in(student, f"{FIRST}\n{spoiler}\n{SAME}", LAST)
    hand_in("endless_case", FIRST, "def same(x):\n    while x == 2: pass\n    return x", "grader.check('q2')", LAST)
    hand_in("crashing_case", FIRST, "import os\nsame = lambda x: x if x == 2 else os._exit(1)", LAST)
    hand_in("exiting_case", FIRST, "def same(x):\n    raise KeyboardInterrupt", LAST)
    echo = "seen = []\ndef same(x):\n    print(x)\n    seen.append(x)\n    raise ValueError(x)"
    hand_in("echo", FIRST, echo, "print(grader.check('q2'))", "raise KeyError(seen)", LAST)
    hand_in("importer", "import not_a_package\nfirst = 1", SAME, LAST)
    hand_in("reader", f"open({str(package)!r}, 'rb')\nfirst = 1", SAME, LAST)
    hand_in("last_week", FIRST, SAME, LAST, name="hw0")
    hand_in("own_helper/work/hw", "from helper import value as first", SAME, LAST)
    (folder / "class/own_helper/work/helper.py").write_text("value = 5")
    hand_in("two/hw", FIRST, SAME, LAST)
    hand_in("two/a_draft", FIRST)
    (folder / "class/script.py").write_text("\n".join([FIRST, SAME, LAST]))
    (folder / "class/damaged.ipynb").write_text('{"cells": [{"cell_type": "co')
    output = autograder(folder, "grade", package, "class", "--step-seconds", 0.5)
    return folder / "results", output


@pytest.mark.parametrize("student", [*SPOILERS, "own_helper", "two", "script"])
def test_the_work_round_a_bad_statement_keeps_its_marks(graded, student):
    assert final_grades(graded[0], "hw")[student] == RIGHT


@pytest.mark.parametrize(("student", "score"), [("endless_case", 1), ("crashing_case", 1), ("exiting_case", 0)])
def test_a_case_that_never_answers_costs_only_itself(graded, student, score):
    assert final_grades(graded[0], "hw")[student] == RIGHT | {"q2": score}


@pytest.mark.parametrize(
    ("student", "score", "flag"),
    [
        ("endless_case", "3", "--step-seconds"),
        ("crashing_case", "3", "crashed"),
        ("importer", "3", "not_a_package"),
        ("reader", "3", "outside its folder"),
        ("last_week", "0", "`hw0`"),
        ("damaged", "0", "damaged"),
    ],
)
def test_the_instructor_hears_why_marks_were_lost(graded, student, score, flag):
    row = grades(graded[0], "hw")[student]
    assert row["score"] == score
    assert flag in row["flags"]


def test_a_report_explains_public_failures(graded):
    exercise = json.loads((graded[0] / "hw/reports/echo.json").read_text())["exercises"][1]
    assert exercise["hints"] == ["Hand the argument back."]
    assert [check["title"] for check in exercise["checks"]] == ["q2 - 1", "Hidden tests"]
    assert "same(2)" in exercise["checks"][0]["note"] and "ValueError: 2" in exercise["checks"][0]["note"]


def test_hidden_tests_and_the_token_stay_out(graded):
    out, output = graded
    assert "autograder" not in grades(out, "hw")
    assert SECRET not in output and TOKEN not in output
    assert not [path for path in (out / "hw").rglob("*.*") if SECRET.encode() in path.read_bytes()]
    assert not [path for path in out.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
