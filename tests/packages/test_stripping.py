"""A suite without the reference's code scores as the whole one does before follow-through."""

import shutil
from dataclasses import replace

import pytest
from term.real_course import ROOT

from autograder.course.course import find_course
from autograder.judge.author_code import declarations
from autograder.judge.judge import judge
from autograder.judge.local import LocalWorkers
from autograder.model.errors import CourseError
from autograder.model.submission import Cell, Submission
from autograder.packages.otter.judging import WatchedChecks
from autograder.packages.otter.recorded_reference import RecordedReference
from autograder.packages.otter.stripping import without_reference
from autograder.recording.cache import recorded_suite
from autograder.recording.mistakes import MistakeSubmissions


class Both:
    def __init__(self, course, name):
        self.suite = recorded_suite(course, name)
        self.stripped = without_reference(self.suite)
        reference = RecordedReference.load(self.stripped.answers)
        self.checks = WatchedChecks(self.stripped.suite, self.stripped.files, reference)
        # Once its checks are loaded, a suite without files is the same suite without follow-through.
        declarations(self.suite)
        self.whole = replace(self.suite, files={})

    def scores(self, submission, only):
        def grade(suite):
            return judge(suite, submission, LocalWorkers(), only=only, feedback=False)

        return grade(self.whole).score, self.checks.grade(grade).score

    def scores_of(self, name, source):
        cells = [Cell(self.suite.solution_modules()["reference"], "reference"), Cell(source, "answer")]
        return self.scores(Submission("made-up", cells=cells), [name])


@pytest.fixture(scope="module")
def tiny(tiny_course):
    return Both(tiny_course, "tiny")


@pytest.mark.parametrize("name", sorted(path.parent.name for path in ROOT.glob("solutions/*/mistakes.py")))
def test_every_known_mistake_scores_the_same(name):
    both = Both(find_course(ROOT), name)
    submissions = MistakeSubmissions(both.suite)
    scores = {
        mistake.name: both.scores(submissions.submission(exercise.name, mistake.name), [exercise.name])
        for exercise in both.suite.exercises
        for mistake in exercise.mistakes
    }
    assert {mistake: pair for mistake, pair in scores.items() if pair[0] != pair[1]} == {}
    assert any(whole for whole, _ in scores.values())


@pytest.mark.parametrize(
    ("name", "source", "share"),
    [
        ("loss", "def loss(x, t): return 3 * (x - t) @ (x - t)", "part"),
        ("loss", "def loss(x, t): return (x - t) @ (x - t) / 5", "none"),
        ("step", "def step(x, t): return (x + t) / 2", "part"),
        ("step", "def step(x, t): return x - 0.25001 * (x - t)", "all"),
        ("fit", "def fit(t): return t + 3e-4", "all"),
        ("fit", "def fit(t): return t + 1e-3", "none"),
        ("total", "def total(x): return sum(x) * (1 + 1e-9)", "all"),
        ("total", "def total(x): return sum(x) + 1", "none"),
    ],
)
def test_checks_that_lean_on_the_reference_score_the_same(tiny, name, source, share):
    whole, stripped = tiny.scores_of(name, source)
    most = next(exercise.points for exercise in tiny.suite.exercises if exercise.name == name)
    assert stripped == whole
    assert {0: "none", most: "all"}.get(stripped, "part") == share


def test_a_check_that_needs_the_code_is_named_and_never_gives_more(tiny):
    assert tiny.stripped.stricter == ['"A step lowers the loss" of `step`', '"It agrees with the helper" of `total`']
    whole, stripped = tiny.scores_of("step", "def step(x, t): return x - 0.7 * (x - t)")
    assert whole > stripped == 0


def test_checks_that_import_from_solutions_are_refused(tiny_course, tmp_path):
    root = shutil.copytree(tiny_course.root, tmp_path / "course")
    (root / "solutions/tiny/private_helper.py").write_text("LIMIT = 3\n")
    checks = root / "assignments/tiny/checks.py"
    checks.write_text("import private_helper\n" + checks.read_text())
    with pytest.raises(CourseError, match="nothing from solutions/.*private_helper"):
        without_reference(recorded_suite(find_course(root), "tiny"))
