import csv
import io

import pytest
from term.plain_grader import RULES, run, work

from autograder.batch.outputs import read_mark_sheet
from autograder.gradebook.deciding import Decider
from autograder.gradebook.decisions import decision_log
from autograder.gradebook.grades import read_grade
from autograder.lms.tables import TableError
from autograder.model.grade import Mark

FORMULA = '=HYPERLINK("x");@SUM(1)\nsecond line'


@pytest.fixture
def sheet(book):
    run(book, work("007", name="Zoë", why=FORMULA), work("7", why="Because."), work("ben", why=""))
    return book.folder / "hw" / "marks.csv"


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def save(path, rows, *, delimiter=",", before="", encoding="utf-8", case=str, gap=False):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(map(case, rows[0]))
    for row in rows:
        writer.writerows([map(case, row.values()), *([[], [""] * len(row)] if gap else [])])
    path.write_bytes((before + text.getvalue()).encode(encoding))
    return path


def filled(path, *scores):
    return [row | {"score": score} for row, score in zip(rows_of(path), scores, strict=True)]


def read(book, path):
    reading = read_mark_sheet(Decider(book, RULES, "ta", "sheet"), path)
    run(book)
    return reading


def marks(book):
    grades = {student: read_grade(book, RULES, student) for student in ("007", "7", "ben")}
    return {student: grade.marks["why"].score for student, grade in grades.items() if grade.marks}


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"delimiter": ";"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"encoding": "utf-8-sig"},
        {"case": str.upper},
        {"gap": True},
        {"before": "Marks for homework 1\r\n\r\n"},
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(book, sheet, form):
    read(book, save(sheet, filled(sheet, "1,5" if form.get("delimiter") == ";" else "1.5", "0", ""), **form))
    assert marks(book) == {"007": 1.5, "7": 0}
    assert [row["score"] for row in rows_of(sheet)] == ["1.5", "0", ""]


def test_no_answer_becomes_a_formula(sheet):
    assert rows_of(sheet)[0]["answer"].startswith("'=")


def test_an_id_that_lost_its_zeros_still_finds_its_student(book, sheet):
    rows = filled(sheet, "2", "1", "")
    rows[0]["student"] = "7"
    read(book, save(sheet, rows))
    assert marks(book) == {"007": 2, "7": 1}


def test_a_sheet_of_ones_own_needs_three_columns(book, sheet, tmp_path):
    read(book, save(tmp_path / "own.csv", [{"student": "007", "question": "why", "score": "2", "comment": "-fine"}]))
    assert read_grade(book, RULES, "007").marks == {"why": Mark(2, "-fine")}
    read(book, save(tmp_path / "own.csv", [{"student": "007", "question": "why", "score": "1"}]))
    assert read_grade(book, RULES, "007").marks == {"why": Mark(1, "-fine")}
    assert read(book, sheet).recorded == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"score": "3"}, "from 0 to 2"),
        ({"score": "good"}, "not a number"),
        ({"score": "", "comment": "Nice"}, "comment but no score"),
        ({"question": "what"}, "not one of"),
        ({"student": "007"}, "only some columns sorted"),
        ({"student": "bne", "ref": ""}, "no student"),
        ({"ref": "r" + "0" * 12 + "-" + "0" * 12 + "-0"}, "this assignment's sheet"),
        ({"student": "7", "ref": "", "score": "2"}, "another mark"),
    ],
)
def test_one_wrong_row_records_nothing(book, sheet, change, message):
    rows = filled(sheet, "1", "1", "1")
    rows[2] |= change
    with pytest.raises(TableError, match=rf"line \d+: .*{message}"):
        read(book, save(sheet, rows))
    assert decision_log(book, "hw") == []


def test_a_sheet_with_unread_marks_is_not_written_over(book, sheet):
    content = save(sheet, filled(sheet, "1", "", "")).read_bytes()
    run(book, work("new", why="Hm."))
    assert sheet.read_bytes() == content
    read(book, sheet)
    assert len(rows_of(sheet)) == 4


def test_a_mark_for_an_answer_since_changed_is_flagged_until_it_is_given_again(book, sheet):
    save(sheet, filled(sheet, "", "2", ""))
    run(book, work("7", why="Something else."))
    for _ in range(2):
        read(book, sheet)
        assert (marks(book), len(read_grade(book, RULES, "7").flags)) == ({"7": 2}, 1)
    read(book, save(sheet, filled(sheet, "", "2", "")))
    assert read_grade(book, RULES, "7").flags == []


def test_an_old_copy_does_not_undo_a_newer_mark(book, sheet, tmp_path):
    read(book, save(sheet, filled(sheet, "1", "", "")))
    copy = save(tmp_path / "copy.csv", filled(sheet, "1", "2", ""))
    assert read(book, save(sheet, filled(sheet, "2", "", ""))).replaced == ["007, `why`: 1 → 2"]
    assert read(book, copy).outdated == ["007, `why`"]
    assert marks(book) == {"007": 2, "7": 2}
