import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from reports.samples import NAMES, blank, result_of, right, typical, with_text, wrong

import autograder
from autograder.model.result import ExerciseResult
from autograder.reports.text import exercise_text, result_text


def test_a_failure_shows_one_counterexample_with_its_rows_in_line():
    text = exercise_text(wrong("gradient", hints=["Divide by m."]))
    assert "Hint: Divide by m." in text
    assert text.count("Expected: [1.6667, 3.3333]") == 1
    first, second = (next(line for line in text.splitlines() if row in line) for row in ("[1, 2],", "[1, 0],"))
    assert first.index("[1, 2]") == second.index("[1, 0]")


def test_an_error_is_shown_at_the_students_line():
    assert "cell 9, line 3: return np.mean(abs(y - yhat))" in result_text(typical())


@pytest.mark.parametrize(
    ("exercises", "last_line"),
    [
        ([blank("a"), wrong("b", fix_first=["a"]), wrong("c"), wrong("d")], "Fix first: `c`"),
        ([wrong("a", fix_first=["b"]), blank("b")], "Write next: `b`"),
        ([right("a"), wrong("b", fix_first=["z"])], "Fix first: `b`"),
        ([blank("a"), wrong("b", right_once_fixed=["a"])], "Fix first: `b`"),
    ],
)
def test_real_failures_come_before_blanks_and_those_that_wait(exercises, last_line):
    assert result_text(result_of(*exercises)).splitlines()[-1] == last_line


def test_follow_through_is_called_right_only_with_full_marks():
    assert "right, once `a` and `b` are fixed" in exercise_text(right("c", right_once_fixed=["a", "b"]))
    partial = exercise_text(wrong("c", right_once_fixed=["a"]))
    assert "right, once" not in partial
    assert "as if `a` worked" in partial


def test_a_self_check_says_that_it_is_not_the_grade():
    text = result_text(result_of(right("a"), ExerciseResult("q", 0, 0, "unchecked", "choice"), public=True))
    assert "not your grade" in text
    assert text.endswith("q  answered; not marked here")
    assert "not your grade" not in result_text(typical())


def test_many_blanks_share_a_line():
    text = result_text(result_of(*(blank(name, summary="Still the skeleton.") for name in NAMES)))
    assert text.count("Still the skeleton.") == 1
    assert f"Not started: {', '.join(NAMES[1:])}" in text


def test_control_characters_are_spelt_out():
    result = with_text("θ" + "".join(map(chr, range(0xA0))) + "\u202e\ud800")
    for text in (result_text(result), exercise_text(result.exercises[0])):
        assert {each for each in text if unicodedata.category(each).startswith("C")} == {"\n", "\t"}
        assert "θ\\x00" in text


def test_a_print_cannot_pass_for_a_heading():
    lines = exercise_text(wrong("a", printed="\rPASS  b\nPASS  c\u2028PASS  d")).splitlines()
    assert [line[:4] for line in lines if not line.startswith(" ")] == ["PART"]


def test_it_runs_from_a_copy_with_only_the_standard_library(tmp_path):
    files = ["model/result.py", "reports/__init__.py", "reports/text.py", "reports/reveal.py", "reports/wording.py"]
    for name in files:
        (tmp_path / "copy_of" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(autograder.__file__).parent / name, tmp_path / "copy_of" / name)
    code = "from copy_of.reports.text import *; print(result_text(Result('ana', 'a', 'A', 1, 2)))"
    run = subprocess.run([sys.executable, "-S", "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "Score: 1 / 2" in run.stdout, run.stderr
