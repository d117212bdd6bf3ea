"""The benchmark's made-up class is what its figures claim."""

import json
from importlib import import_module

import nbformat
import pytest
from term.real_course import ROOT, autograder

from autograder.course.course import find_course

NAME = "linear_regression"


@pytest.fixture
def maker(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    exercises = [name for name in find_course(ROOT).assignment(NAME).exercises if not name.startswith("choice_")]
    handout = (ROOT / "student_template" / NAME / f"{NAME}.ipynb").read_bytes()
    return import_module("classes").ClassMaker(handout, ROOT / "solutions" / NAME, exercises)


def test_the_class_is_varied_and_gives_peers_nothing_extra_to_run(maker, tmp_path):
    students = maker.write(tmp_path / "class", 50)
    assert sum(bool(student.wrong) for student in students) == 20
    assert max(len(student.wrong) for student in students) > 1
    texts = [student.path.read_text() for student in students]
    lengths = [len(json.loads(text)["cells"]) for text in texts]
    assert max(lengths) > 2 * min(lengths)
    assert not any("matplotlib" in text or "selfcheck" in text for text in texts)
    nbformat.validate(nbformat.reads(texts[0], 4))


def test_exactly_the_planted_mistakes_lose_points(maker, tmp_path):
    students = maker.write(tmp_path / "class", 15)
    autograder(ROOT, "grade", NAME, tmp_path / "class", "--out", tmp_path / "out")
    for student in students:
        report = json.loads((tmp_path / "out" / NAME / "reports" / f"{student.path.stem}.json").read_text())
        assert {each["name"] for each in report["exercises"] if each["score"] < each["max_score"]} == set(student.wrong)
