"""The worked example outside regression, and graded classes with it."""

import shutil
from dataclasses import replace

import pytest
from term.real_course import ROOT, autograder

from autograder.batch.native import native_grader
from autograder.course.course import find_course
from autograder.diagnosis.evidence import Failure
from autograder.judge.display import counterexample
from autograder.model.errors import CourseError
from autograder.model.submission import Attempt
from autograder.recording.cache import recorded_suite
from autograder.wire.calls import Call

COURSE = ROOT / "docs/kmeans"
REFERENCE = (COURSE / "solutions/kmeans/reference.py").read_text()


@pytest.fixture(scope="module")
def grade():
    with native_grader(find_course(COURSE), "kmeans").start() as grade_one:

        def graded(source, old, new):
            assert old in source
            result = grade_one(Attempt("ana", {"kmeans.py": source.replace(old, new).encode()}))
            return {exercise.name: exercise for exercise in result.exercises}

        yield graded


def test_it_passes_the_audit():
    assert "kmeans: passed" in autograder(ROOT, "audit", "--course", "docs/kmeans")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("        return self\n", ""),
        ("self.centers = centers", "self.centers = centers[::-1].tolist()"),
        ("return assign(X, self.centers)", "return assign(X, self.centers).astype(float)"),
    ],
)
def test_any_right_class_gets_full_marks(grade, old, new):
    assert grade(REFERENCE, old, new)["KMeans"].score == 5


@pytest.mark.parametrize(
    "predict", ["np.zeros(len(X))", "np.arange(len(X))", "X", "None", "self", "1 / 0", "__import__('os')._exit(0)"]
)
def test_a_worthless_method_costs_its_class_alone(grade, predict):
    found = grade(REFERENCE, "return assign(X, self.centers)", f"return {predict}")
    assert [found[name].score for name in ("assign", "move_centers", "KMeans")] == [2, 3, 0]


def test_a_slip_in_a_function_is_not_charged_again_in_the_class(grade):
    found = grade(REFERENCE, "argmin", "argmax")
    assert found["assign"].score < 1 and found["KMeans"].score == 5


def test_a_fit_that_stops_early_loses_points(grade):
    assert 0 < grade(REFERENCE, "while not np.array_equal", "if not np.array_equal")["KMeans"].score < 4


def test_a_missing_attribute_is_shown_with_calls_that_reproduce_it(grade):
    source = REFERENCE.replace("self.centers", "self.means")
    failed = [check for check in grade(source, "", "")["KMeans"].checks if not check.passed]
    assert len(failed) == 1 and failed[0].counterexample.error.kind == "AttributeError"
    with pytest.raises(AttributeError, match="centers"):
        exec(source + failed[0].counterexample.snippet, {})


def test_a_fit_that_changes_its_argument_loses_the_edge(grade):
    found = grade(REFERENCE, "self.centers = centers", "self.centers = centers\n        X[:] = 0")
    assert found["KMeans"].score == 4.5


def test_two_objects_get_two_names():
    exercise = recorded_suite(find_course(COURSE), "kmeans").exercises[-1]
    read = Call(None, {}, "k", 0)
    failure = Failure([Call((2,), {}), Call((3,), {}), read])
    assert counterexample(exercise, failure).call == "model = KMeans(k); model2 = KMeans(k1); model.k"
    other = replace(failure, calls=[*failure.calls[:2], read._replace(target=1)])
    assert counterexample(exercise, other).call.endswith("model2.k")


def test_a_check_that_only_builds_an_object_is_refused(tmp_path):
    shutil.copytree(COURSE, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "assignments/kmeans/checks.py").open("a") as checks:
        checks.write('matches_reference("KMeans", st.tuples(counts(1, 9)))\n')
    with pytest.raises(CourseError, match="any class would pass"):
        recorded_suite(find_course(tmp_path), "kmeans")
