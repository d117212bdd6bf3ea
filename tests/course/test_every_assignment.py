"""What holds for each shipped assignment. `autograder audit`, which CI also runs, covers the checks' fairness."""

import ast

import pytest
from judging import ROOT, grade_once, shipped_suite

from autograder.course.course import find_course
from autograder.release.handout import handout_files, template_files
from autograder.release.lesson import lesson_of
from autograder.release.notebook import build_notebook

COURSE = find_course(ROOT)
pytestmark = pytest.mark.parametrize("name", COURSE.assignments)


def test_the_template_is_not_stale(name):
    folder = ROOT / "student_template" / name
    for path, content in template_files(COURSE, name).items():
        assert (folder / path).read_bytes() == content, "Run `autograder template`."


def test_each_function_has_its_cases_mistakes_and_other_right_answers(name):
    others = [ast.parse(path.read_bytes()).body for path in (ROOT / "solutions" / name / "right").glob("*.py")]
    iterating = ("gradient_descent", "minibatch_epoch", "minimize", "choose_lambda", "validation_curve", "best_degree")
    for exercise in shipped_suite(name).exercises:
        least = 25 if exercise.name.endswith("_fit") or exercise.name in iterating else 100
        assert sum(check.recording.cases for check in exercise.checks) >= least, exercise.name
        assert len(exercise.mistakes) >= 3, exercise.name
        assert sum(any(getattr(node, "name", "") == exercise.name for node in body) for body in others) >= 2


def test_the_solved_notebook_runs_in_a_kernel_and_gets_full_marks(name, tmp_path):
    nbclient = pytest.importorskip("nbclient")
    for path, content in handout_files(COURSE, name).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    notebook = nbclient.execute(build_notebook(lesson_of(COURSE, name, solved=True)), cwd=tmp_path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not any(tag in output.get("text", "") for output in outputs for tag in ("FAIL", "PART", "TODO"))
    result = grade_once(shipped_suite(name), *(cell.source for cell in code))
    assert (result.score, result.notes) == (result.max_score, [])
