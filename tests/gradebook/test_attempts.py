import random
from dataclasses import replace
from zoneinfo import ZoneInfo

from term.plain_grader import RULES, Handed, report, run, work

from autograder.gradebook.attempts import add_attempt, attempts_of, counting_attempt, with_files
from autograder.gradebook.deciding import Decider
from autograder.gradebook.results import result_head
from autograder.model.submission import Attempt


def test_files_come_back_exactly_and_are_stored_once(book):
    files = {"a/b.py": b"\xff\x00", "copy.py": b"\xff\x00", "caf\udce9.py": b""}
    stored = [add_attempt(book, RULES, Attempt(student, files)) for student in ("ana", "ben", "ana")]
    assert stored[0] == stored[2] != stored[1]
    assert with_files(book, stored[1]).files == files
    assert book.value("SELECT COUNT(*) FROM files") == 2


def test_changed_files_count_and_so_do_files_changed_back(book):
    for cost, graded in [(1, 1), (3, 1), (1, 0)]:
        assert run(book, work("ana", cost=cost)).graded == graded
        assert report(book, "ana")["score"] == 5 + cost
    assert len(attempts_of(book, "hw", "ana")) == 2


def test_the_latest_time_counts_in_whatever_order_downloads_are_graded(book):
    shuffler = random.Random(5)
    for student in map(str, range(20)):
        days = shuffler.choices(range(1, 6), k=6)
        for day in days:
            add_attempt(book, RULES, work(student, f"2027-03-0{day} 12:00", cost=day).load())
        assert counting_attempt(book, "hw", student).submitted_at.day == max(days)


def test_times_with_and_without_a_zone_are_compared_in_the_courses(book):
    rules = replace(RULES, zone=ZoneInfo("America/New_York"))
    run(book, work("ana", "2027-03-01 12:00", cost=1), work("ana", "2027-03-01 15:00Z", cost=2), rules=rules)
    assert report(book, "ana")["score"] == 6


def test_an_old_download_displaces_neither_a_timed_attempt_nor_a_file_graded_since(book):
    untimed, timed = work("ana", cost=1), work("ana", "2027-03-02 12:00", cost=2)
    run(book, untimed)
    run(book, timed)
    assert run(book, untimed).superseded == ["ana"]
    assert report(book, "ana")["score"] == 7
    run(book, work("ana", cost=3))
    assert run(book, timed).superseded == ["ana"]
    assert report(book, "ana")["score"] == 8


def test_a_copy_without_a_time_keeps_the_time(book):
    run(book, work("ana", "2027-03-02 12:00"))
    run(book, work("ana"))
    assert report(book, "ana")["submitted_at"].startswith("2027-03-02T12:00")


def test_canvas_file_ids_order_attempts(book):
    for file_id, cost, score in [("100", 4, 9), ("99", 1, 9), ("99", 1, 9), ("101", 1, 6), ("100", 4, 6)]:
        run(book, work("7", origin={"system": "canvas", "file_id": file_id}, cost=cost))
        assert report(book, "7")["score"] == score


def test_an_old_download_with_no_times_does_not_displace_a_newer_one(book):
    old, new = (work("7", origin={"system": "moodle"}, cost=cost) for cost in (1, 4))
    run(book, old)
    run(book, new)
    assert run(book, old).superseded == ["7"]
    assert report(book, "7")["score"] == 9


def test_every_attempt_keeps_a_result(book):
    run(book, work("ana", "2027-03-01 12:00", cost=1), work("ana", "2027-03-02 12:00", cost=2))
    assert [result_head(book, attempt.id).score for attempt in attempts_of(book, "hw", "ana")] == [6, 7]


def test_a_chosen_attempt_holds_until_new_work_arrives(book):
    run(book, work("ana", cost=4))
    run(book, work("ana", cost=1))
    Decider(book, RULES, "prof", "wrong file").count_attempt("ana", 1)
    run(book, work("ana", cost=1))
    assert report(book, "ana")["score"] == 9
    run(book, work("ana", cost=2))
    assert report(book, "ana")["score"] == 7


def test_a_student_with_no_counting_attempt_leaves_the_outputs(book):
    run(book, work("ana"), work("stray"))
    Decider(book, RULES, "prof", "not a student").count_attempt("stray", 0)
    run(book)
    assert sorted(path.name for path in (book.folder / "hw" / "reports").iterdir()) == ["ana.html", "ana.json"]
    assert "stray" not in (book.folder / "hw" / "grades.csv").read_text()


def test_any_id_gets_reports_of_its_own_inside_the_reports_folder(book):
    ids = ["../up", "a/b", "a_b", ".partial", "x" * 300, "é" * 300, "caf\udce9", "Zoë N", ""]
    run(book, *(Handed(replace(work("").load(), student=student)) for student in ids))
    assert (
        len(list((book.folder / "hw" / "reports").glob("*.json"))) == len(ids) == len(list(book.folder.rglob("*.json")))
    )
    assert report(book, "Zoë N")["score"] == 10
