import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.lms.tables import TableError, read_table, write_table

CLEAN = 'student,score,comment\n007,8.5,"Good, Zoë"\nben,,\n'


def read(tmp_path, content):
    path = tmp_path / "marks.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    table = read_table(path, ["student", ("score", "mark")])
    return [
        (table.text(r, "student"), table.number(r, ("score", "mark")), table.text(r, "comment")) for r in table.rows
    ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("8.5", '"8,5"').replace("007", '="007"'),
        "student\tscore\tcomment\n007\t8.5\tGood, Zoë\nben\n".encode("utf-16"),
        "sep=;\nStudent;MARK;Comment\n007;8,5;Good, Zoë\nben;;\n",
        'Marks, by student\n\n,,\nstudent, score, comment\n\n007, 8.5, "Good, Zoë"\n,,\nben,,\n\n',
        'comment,score,student,,\n"Good, Zoë",8.50,007,,\ncomment,score,student,,\n,,ben,,\n',
    ],
)
def test_ways_of_saving_give_one_result(tmp_path, content):
    assert read(tmp_path, content) == [("007", 8.5, "Good, Zoë"), ("ben", None, "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("who,score\n", "no row with the headings `student`, `score`"),
        (b"PK\3\4", "workbook"),
        (CLEAN.encode("cp1252"), "line 2: the text is not UTF-8"),
        ("student,score,comment\nana,8,5,\nben,1,\n", "line 2 has 4 cells"),
        ('student,score,comment\nana,1,"Good\nben,2,\n', "line 2: a quotation mark"),
        ("student,score,Score\nana,1,2\n", "2 columns"),
        ('student,score\nana,"1,000"\n', "thousands or a decimal"),
        *[(f"student,score\n\nana,{text}\n", "line 3: .* not a number") for text in ("nan", "inf", "8/10", "1_0")],
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, content, cause):
    with pytest.raises(TableError, match=cause):
        read(tmp_path, content)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("=+-@'\" \t\n,;aé", max_size=8))
def test_text_is_never_a_formula_and_reads_back(tmp_path_factory, text):
    data = write_table([["student", "score", "comment"], ["ana", -1.5, text]], bom=True)
    cell = list(csv.reader(io.StringIO(data.decode(), newline="")))[1][2]
    assert not any(part.lstrip().startswith(tuple("=+-@")) for part in cell.split(";"))
    assert read(tmp_path_factory.getbasetemp(), data) == [("ana", -1.5, text.strip())]
