from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from term.plain_grader import RULES, PlainGrader, report, run, work

from autograder.course.course import parse_deadline
from autograder.course.settings import LatePolicy
from autograder.gradebook.database import GradebookError
from autograder.gradebook.deciding import Decider
from autograder.gradebook.decisions import decision_log
from autograder.gradebook.grades import read_grade

ZONE = ZoneInfo("America/New_York")
DUE = replace(RULES, due=parse_deadline("2027-03-13 17:00", ZONE), zone=ZONE, late=LatePolicy(15, 10, 30))


@pytest.fixture
def prof(book):
    return Decider(book, DUE, "prof", "a private reason")


@pytest.mark.parametrize(
    ("at", "score"),
    [
        ("2027-03-13 17:00", 10),
        ("2027-03-13 22:15Z", 10),
        ("2027-03-13 17:15:01", 9),
        ("2027-03-14 18:00", 9),  # The clocks went forward, so this is 24 hours on.
        ("2027-03-14 18:00:01", 8),
        ("2027-06-01 00:00", 7),
        (None, 10),
    ],
)
def test_the_late_penalty(book, at, score):
    run(book, work("ana", at), rules=DUE)
    assert report(book, "ana")["score"] == score


def test_a_moved_deadline_needs_no_regrade(book):
    run(book, work("ana", "2027-03-14 12:00"), rules=DUE)
    assert run(book, rules=replace(DUE, due=parse_deadline("2027-03-14", ZONE))).graded == 0
    assert report(book, "ana")["score"] == 10


def test_late_with_no_time_is_flagged_until_a_person_gives_one(book, prof):
    run(book, work("ana", origin={"late": "yes"}), rules=DUE)
    grade = read_grade(book, DUE, "ana")
    assert (grade.score, grade.submitted_at, len(grade.flags)) == (10, None, 1)
    prof.state_time("ana", datetime(2027, 3, 14, 9))
    grade = read_grade(book, DUE, "ana")
    assert (grade.score, grade.flags) == (9, [])


def test_an_extension_moves_the_deadline_later_only(book, prof):
    run(book, work("ana", "2027-03-16 12:00"), rules=DUE)
    prof.extend("ana", parse_deadline("2027-03-15", ZONE))
    assert read_grade(book, DUE, "ana").score == 9
    assert read_grade(book, replace(DUE, due=parse_deadline("2027-03-20", ZONE)), "ana").score == 10
    prof.undo("ana", "extension")
    assert read_grade(book, DUE, "ana").score == 7
    with pytest.raises(GradebookError, match="not after the deadline"):
        prof.extend("ana", parse_deadline("2026-03-15", ZONE))


def test_an_unmarked_question_is_pending_and_not_zero(book, prof):
    run(book, work("ana", why="Because."))
    assert [report(book, "ana")[key] for key in ("score", "max_score", "pending")] == [10, 10, ["why"]]
    prof.mark("ana", "why", 0, "Say more.")
    run(book)
    assert [report(book, "ana")[key] for key in ("score", "max_score", "pending")] == [10, 12, []]


def test_decisions_survive_a_regrade_and_are_flagged_only_when_their_work_changes(book, prof):
    run(book, work("ana", cost=1, why="Because."))
    prof.mark("ana", "why", 1.5)
    prof.override("ana", 4, "cost")
    run(book, grader=PlainGrader(version=2))
    grade = read_grade(book, RULES, "ana")
    assert (grade.score, grade.flags) == (10.5, [])
    assert report(book, "ana")["exercises"][0]["score"] == 4

    run(book, work("ana", cost=2, why="Because.\n"))
    assert ["`cost`" in flag for flag in read_grade(book, RULES, "ana").flags] == [True]
    run(book, work("ana", cost=2, why="No idea."))
    grade = read_grade(book, RULES, "ana")
    assert (grade.score, len(grade.flags)) == (10.5, 2)


def test_an_override_is_flagged_when_a_regrade_moves_the_score_under_it(book, prof):
    run(book, work("ana", cost=1))
    prof.override("ana", 8)
    run(book, grader=PlainGrader(strict=True))
    grade = read_grade(book, RULES, "ana")
    assert (grade.score, len(grade.flags)) == (8, 1)


def test_a_total_set_by_hand_is_final(book, prof):
    run(book, work("ana", "2027-03-20 12:00", why="Because."), rules=DUE)
    prof.override("ana", 11)
    grade = read_grade(book, DUE, "ana")
    assert (grade.score, grade.max_score, grade.pending, grade.late_penalty) == (11, 12, [], 0)


def test_an_excusal_has_no_score_and_can_be_undone(book, prof):
    run(book, work("ana", cost=1))
    prof.excuse("ana")
    run(book, work("ana", cost=2))
    grade = read_grade(book, RULES, "ana")
    assert (grade.score, grade.excused, len(grade.flags)) == (None, True, 1)
    prof.undo("ana", "excusal")
    assert read_grade(book, RULES, "ana").score == 7
    log = decision_log(book, "hw")
    assert [(entry.undone, entry.made_by, entry.reason) for entry in log] == [
        (undone, "prof", "a private reason") for undone in (False, True)
    ]


def test_reasons_and_flags_stay_out_of_the_reports(book, prof):
    run(book, work("ana", cost=1))
    prof.override("ana", 4, "cost", "Nearly there.")
    run(book, work("ana", cost=2))
    for path in (book.folder / "hw" / "reports").iterdir():
        text = path.read_text()
        assert "Nearly there." in text and "private reason" not in text and "changed after" not in text


@pytest.mark.parametrize(
    ("decide", "message"),
    [
        (lambda prof: prof.override("Ana", 3), r"Did you mean ana"),
        (lambda prof: prof.excuse("zed"), "roster"),
        (lambda prof: prof.override("ana", 13), "from 0 to 12"),
        (lambda prof: prof.override("ana", float("nan")), "out of range"),
        (lambda prof: prof.override("ana", -1, "cost"), "out of range"),
        (lambda prof: prof.override("ana", 1, "csot"), "cost, gradient"),
        (lambda prof: prof.mark("ana", "why", 3), "from 0 to 2"),
        (lambda prof: prof.mark("ana", "cost", 1), "not a written question"),
        (lambda prof: prof.undo("ana", "override"), "no override"),
        (lambda prof: prof.count_attempt("ana", 2), "no attempt 2"),
    ],
)
def test_a_mistaken_decision_is_refused(book, prof, decide, message):
    run(book, work("ana", why="Because."))
    with pytest.raises(GradebookError, match=message):
        decide(prof)
    assert decision_log(book, "hw") == []
