"""An imported assignment through a term's commands."""

import json

import pytest
from otter_import.building import final_grades, ok_test, write_notebook, write_package, write_zip
from term.real_course import autograder, grades

TESTS = {"q1": ok_test("q1", ">>> a\n1"), "q2": ok_test("q2", {"code": ">>> b + 40\n42"}, points=3)}
CANVAS = 'Student,ID,SIS User ID,SIS Login ID,Section,hw (7)\n    Points Possible,,,,,10\n"Made Up, Ana",11,1,ana,A,\n'
COURSE = "seed: s\ntimezone: UTC\nfeedback: score\nlate: {percent_per_day: 10}\nassignments: {}\n"


def test_a_term_without_a_course(tmp_path):
    package = write_package(tmp_path / "hw/autograder.zip", TESTS, {"points_possible": 10, "show_hidden": True})
    write_notebook(tmp_path / "class/madeupana_11_5_hw.ipynb", "a = 1\nb = 5")
    out = tmp_path / "results"
    autograder(tmp_path, "grade", package, "class")
    assert grades(out, "hw")["11"]["score"] == "2.5"
    assert "b + 40" in (out / "hw/reports/11.html").read_text()
    assert (out / "hw/final_grades.csv").read_text().splitlines() == [
        "file,q1,q2,total_points_earned,percent_correct,grading_status",
        "points-per-question,1.0,3.0,4.0,1.0,--",
        "11.ipynb,1.0,0.0,1.0,0.25,Completed",
    ]

    write_package(package, TESTS | {"q2": ok_test("q2", ">>> b\n5", ">>> b\n6", points=3)}, {"points_possible": 10})
    assert "2.5 → 6.25" in autograder(tmp_path, "grade", package, "class")
    package.unlink()
    assert "1 unchanged" in autograder(tmp_path, "grade", "hw", "class")
    assert "1 graded" in autograder(tmp_path, "regrade", "hw", "--all")

    autograder(tmp_path, "override", "hw", "11", "2", "--exercise", "q2", "--reason", "Close")
    assert grades(out, "hw")["11"]["score"] == "7.5"
    assert final_grades(out, "hw")["11"] == {"q1": 1, "q2": 1.5}
    (tmp_path / "canvas.csv").write_text(CANVAS)
    autograder(tmp_path, "export", "hw", "canvas.csv")
    assert ",7.5" in (out / "hw/upload.csv").read_text()
    autograder(tmp_path, "totals")
    assert "7.5,10" in (out / "course.csv").read_text()
    assert "from Otter in results: hw" in autograder(tmp_path, "log", "hw1", succeeds=False)


def test_a_course_lends_its_late_policy_and_feedback(tmp_path):
    (tmp_path / "grading.yaml").write_text(COURSE)
    package = write_package(tmp_path / "hw.zip", TESTS, {"score_threshold": 0.75})
    write_notebook(tmp_path / "submitted/ana/hw/hw.ipynb", "b = 2")
    (tmp_path / "submitted/ana/hw/timestamp.txt").write_text("2027-03-02 10:00:00.000000 UTC")
    autograder(tmp_path, "grade", package, "submitted", "--due", "2027-03-01")
    report = json.loads((tmp_path / "results/hw/reports/ana.json").read_text())
    assert (report["score"], report["exercises"][0]["checks"]) == (3.6, [])
    autograder(tmp_path, "extend", "hw", "ana", "2027-03-03", "--reason", "Ill")
    assert grades(tmp_path / "results", "hw")["ana"]["score"] == "4"

    other = write_package(tmp_path / "next/hw.zip", {"q1": ok_test("q1", ">>> c\n1")})
    assert "--name" in autograder(tmp_path, "grade", other, "submitted", succeeds=False)


@pytest.mark.parametrize(
    ("tests", "pip", "cause"),
    [
        (TESTS, ["not-a-package>=1"], "not installed: not-a-package"),
        ({"q1": "import pathlib\npathlib.Path(CANARY).touch()"}, [], "tests/q1.py cannot be loaded: PermissionError"),
    ],
)
def test_nothing_is_graded_unless_the_tests_can_run(tmp_path, tests, pip, cause):
    tests = {name: source.replace("CANARY", repr(str(tmp_path / "canary"))) for name, source in tests.items()}
    package = write_package(tmp_path / "hw.zip", tests, pip=pip)
    notebook = write_notebook(tmp_path / "ana.ipynb", "a = 1")
    assert cause in autograder(tmp_path, "grade", package, notebook, succeeds=False)
    assert sorted(tmp_path.iterdir()) == [notebook, package]


def test_points_that_depend_on_the_submission_give_no_score(tmp_path):
    changing = TESTS["q1"] + "\nimport os\ntest['points'] = int(open('tests/worth').read()) + os.path.exists('bonus')"
    package = write_zip(tmp_path / "hw.zip", {"tests/q1.py": changing, "tests/worth": "2"})
    write_notebook(tmp_path / "class/ana.ipynb", "a = 1")
    write_notebook(tmp_path / "class/ben.ipynb", "a = 1\nopen('bonus', 'w')")
    assert "change with the submission" in autograder(tmp_path, "grade", package, "class", succeeds=False)
    assert [row["score"] for row in grades(tmp_path / "results", "hw").values()] == ["2", ""]
