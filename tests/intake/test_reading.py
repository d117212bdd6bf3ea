import json
import stat
import subprocess
import sys
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from lms_samples import as_bytes, notebook, zipped

from autograder.intake.notebooks import MAX_CELLS, read_notebook
from autograder.intake.reading import read_attempt
from autograder.model.limits import MB, Limits
from autograder.model.submission import Attempt, Cell

WANTED = ["cost", "gradient", "choice_rate", "why"]
COST = "def cost(X, y):\n    return 1\n"
GRADIENT = "def gradient(X, y):\n    return 2\n"
WORK = COST + GRADIENT
SKELETON = '''import numpy as np
def cost(
    X, y=(1, 2),
) -> float:
    """The cost.

def not_code(): return 3
    """
    # Your code here
    raise NotImplementedError("cost")
def gradient(X, y):
    m = len(y)
    raise NotImplementedError
    return m
choice_rate = None  # "a" or "b"
why = """
"""
'''
HANDOUT = {
    "hw.py": SKELETON,
    "hw.ipynb": notebook(SKELETON),
    "test_hw.py": "from hw import *\ndef test_cost(): pass",
    "selfcheck.py": "import sys",
    "submit.py": "import sys",
    "conftest.py": "import sys",
    "_autograder/inner.py": WORK + "choice_rate = 'a'",
}


def read(files, **limits):
    attempt = Attempt("ana", {name: as_bytes(content) for name, content in files.items()})
    return read_attempt(attempt, "hw", WANTED, replace(Limits(), **limits))


def code(submission):
    assert submission.problem == ""
    return "".join(cell.source for cell in submission.cells)


def test_cells_are_numbered_among_all_cells_and_outputs_are_dropped():
    document = json.loads(notebook(COST, GRADIENT, outputs=[{"output_type": "stream", "text": "ana@example.edu"}]))
    document["cells"].insert(1, {"cell_type": "markdown", "source": "def cost(): pass", "metadata": {"tags": ["a"]}})
    document["metadata"] = {"kernelspec": {"name": "unknown"}}
    data = json.dumps(document).encode()
    submission = read({"a.ipynb": data, "old.ipynb": data, "a.html": "<html>ana@example.edu"})
    assert submission.cells == [Cell(COST, "cell 1"), Cell(GRADIENT, "cell 3")]
    assert "example.edu" not in repr(submission)
    assert [cell.tags for cell in read_notebook(data).cells] == [[], ["a"], []]
    assert read_notebook(data).metadata == document["metadata"]


@pytest.mark.parametrize("name", ["hw.py", "HW.PY", "hw.py.txt", "hw.txt", "hw.ipynb", "hw", "hw.zip", "submit.py"])
def test_a_script_is_graded_under_any_name(name):
    assert read({name: WORK}).cells == [Cell(WORK, name)]


@pytest.mark.parametrize("name", ["hw.py", "hw.txt", "hw.json", "hw.ipynb.json", "hw", "hw.zip"])
def test_a_notebook_is_graded_under_any_name(name):
    assert read({name: notebook(WORK)}).cells == [Cell(WORK, "cell 1")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_newlines_cost_nothing(encoding, newline):
    source = ("# Zoë’s coût\n" + WORK).replace("\n", newline)
    as_json = json.dumps(json.loads(notebook(source)), ensure_ascii=False)
    for name, text in {"hw.py": source, "hw.ipynb": as_json}.items():
        comment, rest = code(read({name: text.encode(encoding)})).split("\n", 1)
        assert (comment[:4], rest) == ("# Zo", WORK)


def test_what_jupyter_opens_is_read_though_it_is_not_strict_json():
    data = notebook("# \ud83d\0\n" + WORK, outputs=[{"data": {"application/json": [float("nan")]}}])
    assert code(read({"hw.ipynb": data})) == "# \ufffd\n" + WORK


def test_format_3():
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Title"], "metadata": {}},
        {"cell_type": "code", "input": WORK.splitlines(True), "language": "python", "outputs": [{"odd": 1}]},
    ]
    document = {"metadata": {"name": ""}, "nbformat": 3, "nbformat_minor": 0, "worksheets": [{"cells": cells}]}
    assert read({"hw.ipynb": json.dumps(document)}).cells == [Cell(WORK, "cell 2")]


def test_slow_libraries_stay_off_the_usual_path():
    script = "import sys, autograder.intake.collecting; print({'nbformat', 'yaml', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_nested_zips_and_litter():
    litter = ["__MACOSX/._hw.py", ".ipynb_checkpoints/hw-checkpoint.py", "venv/lib/x.py", ".OTTER_LOG", "Thumbs.db"]
    inner = zipped({"work\\hw.py": COST, "work/data/x.csv": "1,2", **dict.fromkeys(litter, WORK)})
    submission = read({"outer.zip": zipped({"inner.zip": inner})})
    assert (submission.file, code(submission), submission.notes) == ("work/hw.py", COST, [])
    assert (submission.modules, submission.data) == ({}, {"data/x.csv": b"1,2"})


def test_two_zips_with_the_same_names_lose_nothing():
    assert code(read({"a.zip": zipped({"hw.py": SKELETON}), "b.zip": zipped({"hw.py": WORK})})) == WORK


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("hw.py", COST),
        ("hw.ipynb", notebook(SKELETON, COST)),
        ("Copy of zz.ipynb", notebook(COST)),
        ("hw.py", SKELETON.replace("choice_rate = None", "choice_rate = 'a'")),
        ("hw.py", SKELETON.replace('why = """', 'why = """Because.')),
        ("hw.py", SKELETON.replace("    # Your code here", "    return 1")),
        ("hw.py", SKELETON.replace("    raise NotImplementedError\n", "")),
        ("hw.py", "x = (\n" + COST),
        ("hw.py", "def cost(X, y): return 1"),
        ("submit.py", COST),
    ],
)
def test_work_beats_the_rest_of_the_handout(name, content):
    submission = read({"ana.zip": zipped({**HANDOUT, name: content})})
    assert submission.file == name
    assert f"`{name}` was graded, as it holds the most work" in submission.notes[0]
    assert not {"selfcheck", "conftest", "test_hw"} & submission.modules.keys()


def test_equal_work_prefers_the_file_that_is_not_an_old_copy():
    submission = read({"hw_old.ipynb": notebook(WORK), "backup/hw.ipynb": notebook(WORK), "z.py": WORK})
    assert submission.file == "z.py"
    assert "equal work" in submission.notes[0]


@pytest.mark.parametrize("line", ["from lib.maths import *", "from lib.maths import (\n  cost,\n  gradient)"])
def test_a_main_file_beats_the_module_it_builds_on(line):
    main = f"{line}\nchoice_rate = 'a'\n"
    submission = read({"p/main.py": main, "p/lib/maths.py": WORK, "p/lib/__init__.py": "", "utils-2.py": "x = 1"})
    assert code(submission) == main
    assert submission.modules == {"lib.maths": WORK, "lib": "", "utils": "x = 1"}


def test_a_script_that_only_tries_the_work_out_is_not_graded():
    assert read({"a.py": "from work import *\ncost = cost(1, 2)", "work.py": WORK}).file == "work.py"


def test_work_in_parts_is_joined():
    submission = read({"part1.py": COST, "part2.ipynb": notebook(GRADIENT), "part3.ipynb": notebook("why = 'So.'")})
    assert {cell.label for cell in submission.cells} == {"part1.py", "cell 1", "part3.ipynb, cell 1"}


def test_work_that_is_left_out_is_named():
    submission = read({"hw.py": SKELETON + WORK, "hw.ipynb": notebook(SKELETON, "choice_rate = 'a'")})
    assert "`hw.ipynb` has work on `choice_rate`" in submission.notes[1]


def special_zip(change, name="hw.py", content=WORK, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        archive.writestr(name, content)
        for field, value in change.items():
            setattr(archive.infolist()[0], field, value)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no files"),
        ({"a.zip": zipped({".DS_Store": "x"})}, "no files"),
        ({"a.py": " \n"}, "`a.py` is empty"),
        ({"a.ipynb": ""}, "`a.ipynb` is empty"),
        ({"a.zip": ""}, "`a.zip` is empty"),
        ({"a.ipynb": notebook()}, "no code"),
        ({"a.ipynb": notebook(WORK)[:150]}, "cut-off"),
        ({"a.ipynb": notebook(WORK)[:150], "hw.py": "def cost(X):\n    raise NotImplementedError"}, "cut-off"),
        ({"a.ipynb": notebook(WORK)[:150], "hw.py": SKELETON}, "cut-off"),
        ({"a.ipynb": '{"a": 1}'}, "not a notebook"),
        ({"a.ipynb": '{"metadata":' + "[" * 100_000}, "damaged"),
        ({"a.ipynb": notebook(*["x"] * (MAX_CELLS + 1))}, "more cells"),
        ({"a.ipynb": b"\0" * 500}, "binary"),
        ({"a.pdf": "%PDF-1.7"}, "a PDF"),
        ({"a.py": "%PDF-1.7"}, "a PDF"),
        ({"a.ipynb": "<!DOCTYPE html>\n" + WORK}, "HTML"),
        ({"a.docx": zipped({"word/document.xml": "x"})}, "Word"),
        ({"a.tar.gz": b"\x1f\x8b\x08"}, "other than a zip"),
        ({"a.zip": zipped({"hw.py": WORK})[:-30]}, "cut-off zip"),
        ({"a.zip": special_zip({"flag_bits": 1})}, "encrypted"),
        ({"a.zip": special_zip({"external_attr": (stat.S_IFLNK | 0o777) << 16})}, "link"),
        ({"a.zip": special_zip({"file_size": 10}, content="#" * MB)}, "damaged"),
        ({"a.zip": special_zip({}, method=zipfile.ZIP_BZIP2)}, "compression"),
        *[({"a.zip": zipped({name: WORK})}, "outside") for name in ("../hw.py", "/hw.py", "C:\\hw.py", "a/../../b.py")],
    ],
)
def test_a_refusal_names_its_cause(files, cause):
    submission = read(files)
    assert cause in submission.problem
    assert submission.cells == []


@pytest.mark.parametrize(
    ("files", "limit", "enough"),
    [
        ({"hw.ipynb": notebook(WORK, outputs=["x" * MB])}, "file_mb", 2),
        ({"hw.py": WORK + "#" * 1024}, "code_kb", 2),
        ({"a.zip": zipped({"hw.py": WORK, "a.csv": "0" * MB, "b.zip": zipped({"b.csv": "0" * MB})})}, "archive_mb", 3),
        ({"a.zip": zipped({"hw.py": WORK, "a": "", "b": ""})}, "archive_entries", 4),
        ({"a.zip": zipped({"b.zip": zipped({"hw.py": WORK})})}, "archive_depth", 2),
    ],
)
def test_limits(files, limit, enough):
    assert code(read(files, **{limit: enough})).startswith(WORK)
    assert f"`{limit}`" in read(files, **{limit: enough - 1}).problem


def test_a_bad_file_beside_the_work_is_only_noted():
    submission = read(
        {"a.zip": zipped({"hw.py": WORK, "big.csv": "0" * 2 * MB, "../x": "", "d": "", "d/e": ""})}, file_mb=1
    )
    assert code(submission) == WORK
    assert len(submission.notes) == 2
    assert list(submission.data) == ["d/e"]
