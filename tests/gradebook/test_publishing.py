import pytest
from term.plain_grader import RULES, PlainGrader, report, run, work

from autograder.gradebook.decisions import decision_log
from autograder.gradebook.publishing import accept_proposals, proposed_moves, publish

STRICT = PlainGrader(strict=True)


@pytest.fixture
def published(book):
    run(book, work("ana", cost=3), work("ben"))
    publish(book, "hw", reason="exported", by="prof")
    return book


def accept(book):
    moves = accept_proposals(book, RULES, reason="fixed a check", by="prof")
    return [(move.student, move.before, move.after) for move in moves]


def test_before_publishing_a_regrade_replaces_scores_and_says_why(book):
    run(book, work("ana", cost=3), work("ben"))
    [move] = run(book, work("ben"), grader=STRICT).moves
    assert (move.student, move.before, move.after) == ("ana", 8, 5)
    assert move.reasons == ["`cost` 3/5 → 0/5: now fails “Is exact”"]
    assert report(book, "ana")["score"] == 5


def test_after_publishing_nothing_is_replaced_until_accepted(published):
    files = [*(published.folder / "hw" / "reports").iterdir(), published.folder / "hw" / "grades.csv"]
    before = [path.read_bytes() for path in files]
    assert run(published, grader=STRICT).graded == 2
    assert run(published, grader=STRICT).graded == 0
    assert [path.read_bytes() for path in files] == before
    assert [move.student for move in proposed_moves(published, RULES)] == ["ana"]

    assert accept(published) == [("ana", 8, 5)]
    assert run(published, grader=STRICT).graded == 0
    assert report(published, "ana")["score"] == 5
    assert decision_log(published, "hw", "ana")[0].comment == "was 8"


def test_a_change_that_is_taken_back_leaves_nothing_to_accept(published):
    run(published, grader=STRICT)
    run(published)
    assert accept(published) == []


def test_a_fault_never_replaces_a_published_result(published):
    assert set(run(published, grader=PlainGrader(version=2, broken=True)).faults) == {"ana", "ben"}
    accept(published)
    run(published, regrade_others=False)
    assert report(published, "ana")["score"] == 8


def test_new_work_counts_after_publishing_and_is_pointed_out(published):
    assert run(published, work("ana", cost=4)).resubmitted == ["ana"]
    assert report(published, "ana")["score"] == 9
