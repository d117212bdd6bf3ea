import json
import random

import pytest
import yaml
from term.real_course import ROOT, autograder, grades

from autograder.course.course import find_course
from autograder.model.errors import CourseError
from autograder.scaffold.creating import create_assignment, create_course
from autograder.scaffold.listing import with_assignment

ENTRY = "exercises:\n  f: 1\n"
LAYOUTS = {
    "last": "# top\nseed: s  # mine\nassignments:\n  a:\n    exercises:\n      g: 2  # half\n",
    "first": "assignments:\n  a:\n    exercises: {g: 2}\n    # due: soon\n\n# about the seed\nseed: é😀\n",
    "wide": "seed: é😀\nassignments:\n    a:\n        exercises:\n            g: {points: 2}",
    "folded": "assignments:\n  a:\n    exercises: {g: 2}\n    title: >\n      Long\n      title\nseed: s\n",
    "blank value": "assignments:\n  a:\n    exercises: {g: 2}\n    due:\nseed: s\n",
    "empty": "assignments: {}  # none yet\nseed: s\n",
    "inline": "seed: s\nassignments: {a: {exercises: {g: 2}}, }  # one\n",
    "json": '{"seed": "s",\n "assignments": {}}\n',
    "marked": "---\nseed: s\nassignments:\n  a:\n    exercises:\n      g: 2\n...\n",
    "anchors": "seed: s\nassignments:\n  a:\n    exercises: &same\n      g: 2\n  b:\n    exercises: *same\n",
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_settings_keep_their_comments_and_layout(layout, saved):
    before = saved(LAYOUTS[layout])
    after = with_assignment(before, "new", ENTRY)
    old, new = yaml.safe_load(before), yaml.safe_load(after)
    assert list(new["assignments"]) == [*old["assignments"], "new"]
    assert new["assignments"].pop("new") == {"exercises": {"f": 1}} and new == old
    remaining = iter(after)
    assert all(byte in remaining for byte in before.replace(b" {}", b""))
    assert after.count(b"\r") in (0, after.count(b"\n"))


def test_comments_stay_beside_what_they_describe():
    after = with_assignment(LAYOUTS["first"].encode(), "new", ENTRY).decode()
    assert "# due: soon\n\n  new:\n    exercises:\n      f: 1\n\n# about the seed\nseed" in after


def test_comments_and_blank_lines_anywhere_survive():
    chance = random.Random(0)
    for _ in range(50):
        lines = (ROOT / "docs/kmeans/grading.yaml").read_text().splitlines()
        for number in range(8):
            comment = " " * chance.randrange(9) + chance.choice(["", f"# note: {number}"])
            lines.insert(chance.randint(len(lines) - 8, len(lines)), comment)
        after = iter(with_assignment("\n".join(lines).encode(), "new", ENTRY).decode().split("\n"))
        assert all(line in after for line in lines)


def test_a_new_course_grades_its_class_and_a_new_assignment_passes_the_audit(tmp_path):
    autograder(tmp_path, "init", "my course")
    course = tmp_path / "my course"
    autograder(course, "grade", "starter", "examples/starter")
    scores = {student: float(row["score"]) for student, row in grades(course / "results", "starter").items()}
    assert 6 <= scores.pop("ben") < 7 and scores == {"ana": 10, "chloe": 4, "dev": 4}
    ben = json.loads((course / "results/starter/reports/ben.json").read_text())
    assert "square root" in ben["exercises"][0]["hints"][0]
    autograder(course / "examples", "new", "week_1")
    assert "week_1: passed" in autograder(course, "audit", "week_1")
    assert "NotImplementedError" in (course / "student_template/week_1/week_1.py").read_text()


def test_each_course_has_its_own_seed_and_keeps_the_files_that_were_there(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert create_course(tmp_path) == ["README.md"] and create_course(tmp_path / "other") == []
    seeds = {find_course(folder).settings.seed for folder in (tmp_path, tmp_path / "other")}
    assert len(seeds) == 2 and min(map(len, seeds)) >= 32
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.parametrize("there", ["grading.yaml", "solutions/starter/notes.txt", "examples"])
def test_init_writes_nothing_where_it_would_overwrite(tmp_path, there):
    (tmp_path / there).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / there).write_text("mine")
    with pytest.raises(CourseError, match="nothing was written"):
        create_course(tmp_path)
    assert contents(tmp_path) == {tmp_path / there: b"mine"}


@pytest.mark.parametrize("name", ["starter", "Starter", "week-1", "../up", "1st", "", "class", "random", "draft"])
def test_new_writes_nothing_for_a_name_that_cannot_work(tmp_path, name):
    create_course(tmp_path)
    (tmp_path / "solutions/draft").mkdir()
    before = contents(tmp_path)
    with pytest.raises(CourseError):
        create_assignment(find_course(tmp_path), name)
    assert contents(tmp_path) == before
