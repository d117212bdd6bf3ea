import csv
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from term.plain_grader import RULES, report, run, work

from autograder.batch.exporting import export_grades, write_course_table
from autograder.course.settings import LatePolicy
from autograder.gradebook.database import GradebookError
from autograder.gradebook.deciding import Decider
from autograder.gradebook.publishing import is_published
from autograder.gradebook.roster import store_roster
from autograder.lms.roster import read_roster

DUE = replace(RULES, due=datetime(2027, 3, 1, tzinfo=UTC), late=LatePolicy(0, 10))
PEOPLE = "username,name,group\nana,Ana Ruiz,Owls\nben,Ben Ito,Owls\ncy,=Cy Dee,\n"
WORKSHEET = "Identifier,Full name,Email address,Grade,Maximum grade,Last modified (grade)\n"


def enrol(book, text=PEOPLE, assignment="hw"):
    path = book.folder.parent / "roster.csv"
    path.write_text(text)
    store_roster(book, assignment, read_roster(path))
    return path


def table(path, *columns):
    with path.open(newline="") as file:
        return {row["student"]: tuple(row[column] for column in columns) for row in csv.DictReader(file)}


def grades(book):
    return table(book.folder / "hw" / "grades.csv", "score", "status")


def from_moodle(participant, name, **content):
    return work(participant, name=name, origin={"system": "moodle", "participant": participant}, **content)


def test_the_missing_have_no_score_and_strangers_are_named(book):
    enrol(book)
    run(book, work("ana"), work("zed"))
    assert grades(book) == {
        "ana": ("10", "graded"),
        "ben": ("", "missing"),
        "cy": ("", "missing"),
        "zed": ("10", "graded"),
    }
    assert table(book.folder / "hw" / "grades.csv", "name")["cy"] == ("'=Cy Dee",)
    assert "matched no one" in (book.folder / "hw" / "index.html").read_text()


def test_someone_missing_can_be_excused_or_given_a_score(book):
    enrol(book)
    prof = Decider(book, RULES, "prof", "why")
    prof.excuse("ana")
    prof.override("ben", 0)
    run(book)
    assert grades(book) == {"ana": ("", "excused"), "ben": ("0", "graded"), "cy": ("", "missing")}


def test_an_extension_reaches_work_that_arrives_under_another_id(book):
    enrol(book)
    prof = Decider(book, DUE, "prof", "ill")
    prof.extend("ana", datetime(2027, 3, 9))
    run(book, work("304", "2027-03-05 10:00", {"system": "brightspace"}, "Ana Ruiz"), rules=DUE)
    assert grades(book) == {"304": ("10", "graded"), "ben": ("", "missing"), "cy": ("", "missing")}
    with pytest.raises(GradebookError, match="under the id `304`"):
        prof.excuse("ana")
    prof.undo("304", "extension")
    run(book, rules=DUE)
    assert report(book, "304")["score"] == 5


def test_a_group_shares_a_result_and_extensions_but_not_an_excusal(book):
    enrol(book)
    prof = Decider(book, DUE, "prof", "ill")
    prof.extend("ana", datetime(2027, 3, 9))
    prof.excuse("ben")
    run(book, work("owls", "2027-03-05 10:00"), rules=DUE)
    totals = table(write_course_table(book, [DUE]), "hw", "total", "max_total")
    assert totals == {"ana": ("10", "10", "10"), "ben": ("excused", "0", "0"), "cy": ("missing", "0", "10")}


def test_the_course_table_joins_moodles_ids_across_assignments(book):
    second = replace(RULES, name="hw2")
    for rules, first_id in ((RULES, 10), (second, 20)):
        ids = [str(first_id + n) for n in range(2)]
        rows = [f"Participant {id},Sam Lee,sam{n}@example.edu,,10,-\n" for n, id in enumerate(ids)]
        enrol(book, WORKSHEET + "".join(rows), rules.name)
        extra = {"why": "?"} if rules is second else {}
        run(book, from_moodle(ids[0], "Sam Lee", cost=1), from_moodle(ids[1], "Sam Lee", **extra), rules=rules)
    assert table(write_course_table(book, [RULES, second, replace(RULES, name="later")]), "hw", "hw2", "total") == {
        "sam0@example.edu": ("6", "6", "12"),
        "sam1@example.edu": ("10", "pending", ""),
    }


def test_only_final_grades_are_exported_and_a_failed_export_publishes_nothing(book):
    people = ["Ana Ruiz", "Ben Ito", "Cy Dee"]
    path = enrol(book, WORKSHEET + "".join(f"Participant {n},{name},,,10,-\n" for n, name in enumerate(people, 1)))
    run(book, from_moodle("1", "Ana Ruiz", why="?"))
    with pytest.raises(GradebookError, match="no mark yet"):
        export_grades(book, RULES, path, by="prof")
    assert not is_published(book, "hw")

    run(book, from_moodle("2", "Ben Ito", cost=2))
    Decider(book, RULES, "prof", "nothing handed in").override("3", 0)
    export = export_grades(book, RULES, path, by="prof")
    assert [row["Grade"] for row in csv.DictReader(export.upload.read_text().splitlines())] == ["", "7", "0"]
    assert is_published(book, "hw")
