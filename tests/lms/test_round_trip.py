"""From a made-up download and gradebook export to the files that go back."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from datetime import datetime

import lms_samples as samples
import nbformat
import pytest
from lms_samples import DOWNLOADS, GRADEBOOKS, MARA, OTHER_MARA, PEOPLE, TOM, ZOE, Handin, write_zip

from autograder.intake.collecting import collect
from autograder.lms.feedback import feedback_archive
from autograder.lms.roster import match_roster, read_roster
from autograder.lms.tables import TableError
from autograder.lms.upload import fill_gradebook
from autograder.model.grade import Grade
from autograder.model.limits import Limits
from autograder.model.result import Result

# Each file holds the score that it earns.
HANDINS = [
    Handin(MARA, {"hw.py": "2"}, datetime(2026, 3, 1)),
    Handin(MARA, {"hw.py": "8.5"}, late=True),
    Handin(OTHER_MARA, {"hw.py": "0"}),
    Handin(ZOE, {"hw.py": "10"}),
]


@pytest.fixture
def entries(tmp_path):
    def latest(files):
        found = collect([write_zip(tmp_path / "download.zip", files)], "hw", Limits()).entries
        return list({entry.student: entry for entry in found}.values())

    return latest


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "export.csv").write_bytes(samples.as_bytes(content))
        return tmp_path / "export.csv"

    return save


def graded(entries, **changes):
    scores = [float(*entry.load().files.values()) for entry in entries]
    grades = [replace(Grade.of(Result("", "hw", "HW 1", score, 10)), **changes) for score in scores]
    return [(entry.student, entry.name, entry.origin, grade) for entry, grade in zip(entries, grades, strict=True)]


def cells(data):
    text = data.decode(json.detect_encoding(data))
    return list(csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","))


def changed(before, after):
    """The new cells, after checking that one column alone differs."""
    old, new = cells(before), cells(after)
    if old[0][0] == "OrgDefinedId":  # Brightspace's import is to have no names.
        old = [row[:2] + row[4:] for row in old]
    pairs = [pair for rows in zip(old, new, strict=True) for pair in enumerate(zip(*rows, strict=True))]
    assert len({column for column, (was, now) in pairs if was != now}) <= 1
    return [now for _, (was, now) in pairs if was != now]


@pytest.mark.parametrize("system", DOWNLOADS)
@pytest.mark.parametrize(("maximum", "expected"), [(10, ["8.5", "0", "10"]), (25, ["21.25", "0", "25"])])
def test_download_to_upload(entries, saved, system, maximum, expected):
    export = GRADEBOOKS[system](PEOPLE, maximum=maximum)
    upload = fill_gradebook(saved(export), graded(entries(DOWNLOADS[system](HANDINS))), "hw 1")
    assert (upload.system, changed(export, upload.data)) == (system, expected)
    assert json.detect_encoding(upload.data) == json.detect_encoding(export)
    assert upload.suffix == (".xls" if system == "blackboard" else ".csv")
    assert [person.username or person.email.split("@")[0] for person in upload.matching.missing] == ["todell"]
    assert any("scaled" in notice for notice in upload.notices) == (maximum != 10)


@pytest.mark.parametrize("system", DOWNLOADS)
def test_an_export_that_was_saved_again(entries, saved, system):
    header, *rows = cells(GRADEBOOKS[system](PEOPLE, maximum=2.5))
    rows = [[cell.replace("2.50", "2,50") for cell in row] for row in rows]
    export = samples.table([["My class"], [], [text.lower() for text in header], [], *rows], "utf-8-sig", delimiter=";")
    upload = fill_gradebook(saved(export), graded(entries(DOWNLOADS[system](HANDINS))), "HW 1")
    table = read_roster(saved(upload.data)).table
    assert table.header[:1] == header[:1]
    assert [table.text(row, upload.column) for row in table.rows[-4:-1]] == ["2.13", "0", "2.5"]


@pytest.mark.parametrize("system", DOWNLOADS)
@pytest.mark.parametrize("changes", [{"pending": ["why"]}, {"score": None}, {"score": None, "excused": True}])
def test_an_unfinished_grade_is_left_and_listed(entries, saved, system, changes):
    export = GRADEBOOKS[system](PEOPLE)
    upload = fill_gradebook(saved(export), graded(entries(DOWNLOADS[system](HANDINS)), **changes), "HW 1")
    assert (changed(export, upload.data), len(upload.untouched), upload.filled) == ([], 3, [])


def test_canvas_columns_go_back_in_order_and_totals_are_no_one(entries, saved):
    rows = [*cells(samples.canvas_gradebook(PEOPLE)), ["Total", "", "", "", "", "18", "", ""]]
    export = samples.table([row[4::-1] + row[5:] for row in rows])
    upload = fill_gradebook(saved(export), graded(entries(samples.canvas_download(HANDINS))), "HW 1")
    assert changed(samples.table(rows), upload.data) == ["8.5", "0", "10"]
    assert [person.id for person in upload.matching.missing] == ["6007"]


def test_an_excusal_in_canvas_stands_and_a_replaced_grade_is_named(entries, saved):
    export = samples.canvas_gradebook(PEOPLE).replace(b"4.50,,", b"4.50,EX,", 1).replace(b"4.50,,", b"4.50,3,", 1)
    upload = fill_gradebook(saved(export), graded(entries(samples.canvas_download(HANDINS))), "HW 1")
    assert upload.untouched == {"4821": "excused in Canvas"}
    assert "Quill, Mara (4822) had 3, which 0 replaces." in upload.notices


@pytest.mark.parametrize("system", ["canvas", "blackboard", "brightspace"])
def test_the_column_is_never_guessed(entries, saved, system):
    export = GRADEBOOKS[system](PEOPLE, title="HW 11")
    students = graded(entries(DOWNLOADS[system](HANDINS)))
    with pytest.raises(TableError, match="no columns called `HW 1.1`.*Quiz.*HW 11"):
        fill_gradebook(saved(export), students, "HW 1.1")
    assert changed(export, fill_gradebook(saved(export), students, "HW 1.1", "quiz").data) == ["4.25", "0", "5"]


def test_a_german_worksheet_with_a_formula_for_a_name(entries, saved):
    export = "ID,Vollständiger Name,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
    export += 'Teilnehmer/in5150,Zoë Núñez-Vale,,"100,00",-\nTeilnehmer/in9,=1+1,,"100,00",-\n'
    upload = fill_gradebook(saved(export), graded(entries(samples.moodle_download(HANDINS))), "HW 1")
    assert [row[1:] for row in cells(upload.data)[1:]] == [
        ["Zoë Núñez-Vale", "100", "100,00", "-"],
        ["'=1+1", "", "100,00", "-"],
    ]


def matched(path, entries):
    matching = match_roster(read_roster(path), [(entry.student, entry.name, entry.origin) for entry in entries])
    return {student: [person.id for person in people] for student, people in matching.people.items()}, matching


@pytest.mark.parametrize("usernames", [True, False])
def test_brightspace_namesakes_need_a_username(entries, saved, usernames):
    download = samples.brightspace_download(HANDINS[1:2] + HANDINS[3:], usernames=usernames)
    found, matching = matched(saved(samples.brightspace_gradebook(PEOPLE)), entries(download))
    assert found == {"5150": ["znunez"]} | ({"4821": ["mquill"]} if usernames else {})
    assert usernames or "fits 2 people" in matching.unmatched["4821"]


def test_two_submissions_that_fit_one_person_match_no_one(entries, saved):
    download = samples.brightspace_download(HANDINS[1:3], usernames=False)
    found, matching = matched(saved(samples.brightspace_gradebook([MARA])), entries(download))
    assert (found, len(matching.unmatched)) == ({}, 2)


def test_a_moodle_group_is_not_the_participant_with_its_number(entries, saved):
    group = entries({"Blue Herons_4821_assignsubmission_file/hw.py": "1"})
    assert matched(saved(samples.moodle_gradebook(PEOPLE)), group)[0] == {}
    names = ["Group", "Red", "", "Blue Herons", "Blue Herons"]
    rows = [[*row, name] for row, name in zip(cells(samples.moodle_gradebook(PEOPLE)), names, strict=True)]
    assert matched(saved(samples.table(rows)), group)[0] == {"4821": ["5150", "6007"]}


def test_canvas_groups(entries, saved):
    group = entries({"team_7_4821_90113_hw.py": "1"})
    found, matching = matched(saved(samples.canvas_gradebook(PEOPLE)), group)
    assert found == {"4821": ["4821"]}
    assert "If it is a group" in matching.notices[0]
    assert matched(saved("id,group\na,Team_7\nb,Team_7\nc,Team_8\n"), group)[0] == {"4821": ["a", "b"]}
    person = entries({"odelltom_7_4821_90113_hw.py": "1"})
    assert matched(saved(samples.canvas_gradebook([MARA, replace(TOM, number=7)])), person)[0] == {"4821": ["7"]}


def test_a_registrars_id_is_not_canvass(entries, saved):
    roster = saved("id,name\n4821,Tom O'Dell\n1,Zoë Núñez-Vale\n")
    assert matched(roster, entries(samples.canvas_download(HANDINS)))[0] == {"5150": ["1"]}


def test_a_plain_roster(saved):
    roster = read_roster(saved("Class list\n\nID;Name;E-mail\n007;A B;a@x.edu\n42;C D;ben@x.edu\n9.0;E F;e@x.edu\n"))
    matching = match_roster(roster, [(student, "", {}) for student in ("007", "Ben", "009", "zed")])
    assert {student: people[0].name for student, people in matching.people.items()} == {"007": "A B", "Ben": "C D"}
    assert [person.id for person in matching.missing] == ["9"]
    assert list(matching.unmatched) == ["009", "zed"]
    assert "leading zeros" in matching.unmatched["009"]


def packed(system, entries):
    reports = [(entry.student, entry.name, entry.origin, "<p>θ</p>", "θ is off\nimport os") for entry in entries]
    feedback = feedback_archive(system, reports)
    archive = zipfile.ZipFile(io.BytesIO(feedback.data))
    return {name: archive.read(name) for name in archive.namelist()}, feedback


def test_canvas_feedback_has_the_submitted_files_name_and_type(entries):
    names = ["a_1_901_x.pdf", "a_1_902_x.ipynb", "b_LATE_2_903_x.py", "c_3_904_x.zip", "d_4_905_x.pdf", "e_5_text.html"]
    files, feedback = packed("canvas", entries(dict.fromkeys(names, "")))
    assert (list(files), list(feedback.skipped)) == (names[1:4], ["4", "5"])
    notebook = nbformat.reads(files[names[1]].decode(), 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].source == "θ is off\nimport os"
    assert files[names[2]].decode().endswith("# θ is off\n# import os\n")
    assert zipfile.ZipFile(io.BytesIO(files[names[3]])).read("feedback.html").decode() == "<p>θ</p>"


def test_moodle_feedback(entries):
    names = ["~Zoë_N_7301_assignsubmission_file/a.py", "Default group_assignsubmission_file/a.py"]
    files, feedback = packed("moodle", entries(dict.fromkeys(names, "")))
    assert files == {"ZoëN_7301_assignsubmission_file_feedback.html": "<p>θ</p>".encode()}
    assert list(feedback.skipped) == ["Default group"]
