import shutil

from term.real_course import ROOT, autograder, grades

NAME = "linear_regression"


def a_class(folder):
    for student in ("ana", "ben"):
        (folder / student).mkdir()
        shutil.copy(ROOT / "solutions" / NAME / "reference.py", folder / student / "work.py")


def test_the_current_folder_is_graded_again_with_its_results_inside(tmp_path):
    a_class(tmp_path)
    autograder(tmp_path, "grade", NAME, ".", "--course", ROOT, "--out", "marked")
    for paths in (["."], ["ana", "ben", "marked"]):
        assert "2 unchanged" in autograder(tmp_path, "grade", NAME, *paths, "--course", ROOT, "--out", "marked")
    assert list(grades(tmp_path / "marked", NAME)) == ["ana", "ben"]


def test_results_never_take_the_place_of_a_student(tmp_path):
    a_class(tmp_path)
    for out in ("ana", "ana/results", "."):
        assert "outside it" in autograder(tmp_path, "grade", NAME, ".", "--course", ROOT, "--out", out, succeeds=False)


def test_a_file_that_was_left_out_is_named_in_the_report(tmp_path):
    a_class(tmp_path)
    (tmp_path / "ana" / "helpers.py").symlink_to("work.py")
    autograder(tmp_path, "grade", NAME, ".", "--course", ROOT)
    assert "helpers.py" in (tmp_path / "results" / NAME / "reports" / "ana.json").read_text()
