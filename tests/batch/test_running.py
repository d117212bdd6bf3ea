import threading
from dataclasses import replace

import pytest
from term.plain_grader import RULES, PlainGrader, report, run, work

from autograder.batch.pool import LocalPool
from autograder.batch.running import grade_class
from autograder.gradebook.attempts import add_attempt
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.results import expire_results
from autograder.model.errors import ConfinementError

CLASS = [work(f"s{n}", cost=n % 6) for n in range(12)]
SCORES = [5 + n % 6 for n in range(12)]


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path / "out", create=True, durable=False) as opened:
        yield opened


def scores(book):
    return [report(book, arrival.student)["score"] for arrival in CLASS]


@pytest.mark.parametrize("jobs", [1, 2, 5, 20])
def test_any_number_of_jobs_gives_the_same_scores(book, jobs):
    seen = []
    assert run(book, *CLASS, jobs=jobs, progress=lambda *counts: seen.append(counts)).graded == 12
    assert scores(book) == SCORES
    assert seen == [(n, 12) for n in range(1, 13)]


def test_the_pool_works_from_a_thread(book):
    thread = threading.Thread(target=lambda: run(book, *CLASS, jobs=2))
    thread.start()
    thread.join()
    assert scores(book) == SCORES


def test_only_what_changed_is_graded_or_written_again(book):
    run(book, *CLASS)
    untouched = book.folder / "hw" / "reports" / "s1.html"
    written = untouched.stat().st_mtime_ns
    outcome = run(book, work("s0", cost=4), *CLASS[1:])
    assert (outcome.graded, outcome.unchanged) == (1, 11)
    assert untouched.stat().st_mtime_ns == written
    assert run(book, CLASS[1], grader=PlainGrader(version=2)).graded == 12


def test_expired_results_are_graded_again(book):
    run(book, *CLASS)
    expire_results(book, "hw")
    outcome = run(book)
    assert (outcome.graded, outcome.moves) == (12, [])


def test_nothing_is_started_when_there_is_nothing_to_grade(book):
    run(book, *CLASS)
    assert run(book, *CLASS, grader=PlainGrader(unconfinable=True), jobs=2).unchanged == 12


def test_others_can_be_left_alone(book):
    run(book, *CLASS)
    assert run(book, CLASS[0], grader=PlainGrader(version=2), regrade_others=False).graded == 1
    assert "do not all come from the same grader" in (book.folder / "hw" / "index.html").read_text()


def test_a_deleted_or_cut_report_is_written_again(book):
    run(book, *CLASS)
    reports = book.folder / "hw" / "reports"
    before = {path: path.read_bytes() for path in reports.iterdir()}
    (reports / "s1.html").unlink()
    (reports / "s2.json").write_bytes(b"")
    assert run(book).graded == 0
    assert {path: path.read_bytes() for path in reports.iterdir()} == before


def test_a_fault_is_no_zero_and_is_not_reused(book):
    assert run(book, work("ana"), grader=PlainGrader(broken=True)).faults == {"ana": "secret_reference_line"}
    assert (report(book, "ana")["score"], report(book, "ana")["automatic_score"]) == (None, None)
    assert not any("secret_reference_line" in path.read_text() for path in (book.folder / "hw" / "reports").iterdir())
    assert "ana,,,,grader_fault" in (book.folder / "hw" / "grades.csv").read_text()
    assert run(book, work("ana")).graded == 1
    assert report(book, "ana")["score"] == 10


def test_a_crash_of_the_grader_or_its_process_touches_nobody_else(book, tmp_path):
    odd = [work("raises", raises=True), work("dies", dies=True), work("once", dies_once=str(tmp_path / "died"))]
    outcome = run(book, *CLASS[:3], *odd, *CLASS[3:], work("last", dies=True), jobs=2)
    assert set(outcome.faults) == {"raises", "dies", "last"}
    assert (scores(book), report(book, "once")["score"]) == (SCORES, 10)


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_confinement_means_no_results(book, jobs):
    with pytest.raises(ConfinementError):
        run(book, *CLASS, grader=PlainGrader(unconfinable=True), jobs=jobs)
    assert book.value("SELECT COUNT(*) FROM results") == 0


def test_a_stored_attempt_waits_and_is_then_graded(book):
    add_attempt(book, RULES, work("ana").load())
    run(book, regrade_others=False)
    assert "ana,,,,waiting" in (book.folder / "hw" / "grades.csv").read_text()
    run(book)
    assert report(book, "ana")["score"] == 10


def test_files_are_read_only_a_few_ahead(book):
    loaded, ahead = [], []

    class Counted:
        def __init__(self, arrival):
            self.student, self.load = arrival.student, lambda: loaded.append(1) or arrival.load()

    arrivals = [Counted(arrival) for arrival in CLASS]
    grade_class(book, RULES, PlainGrader(), arrivals, LocalPool(2), progress=lambda n, _: ahead.append(len(loaded) - n))
    assert max(ahead) <= 3


@pytest.mark.parametrize(("feedback", "hints"), [("full", ["Mind the sign."]), ("score", [])])
def test_the_json_has_the_contracts_fields_and_honours_the_feedback_setting(book, feedback, hints):
    run(book, work("ana", cost=1))
    run(book, rules=replace(RULES, feedback=feedback))
    data = report(book, "ana")
    assert (data["student"], data["score"], data["max_score"]) == ("ana", 6, 10)
    assert {"name": "cost", "score": 1, "max_score": 5, "hints": hints}.items() <= data["exercises"][0].items()


def test_half_a_surrogate_pair_in_an_answer_costs_nothing(book):
    assert run(book, work("ana", why="a\ud800b")).faults == {}
    assert report(book, "ana")["written"][0]["answer"] == "a?b"
