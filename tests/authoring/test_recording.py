import subprocess
import sys

import numpy as np
import pytest
from judging import ENVIRONMENT, by_name, grade_once, lost, write_course

from autograder.model.errors import CourseError
from autograder.recording.cache import recorded_suite
from autograder.suite.store import dump_suite, load_suite

TOTAL = "def total(x):\n    ### BEGIN SOLUTION\n    return np.sum(x)\n    ### END SOLUTION"
CHECK = "matches_reference('total', st.tuples(rows().flatmap(arrays)))\n"


def suite_of(tmp_path, reference=TOTAL, checks=CHECK, exercises="{total: 1}", **more):
    return recorded_suite(write_course(tmp_path, reference, checks, exercises, **more), "hw")


def inputs_of(suite):
    return [call.args[0].tolist() for call in suite.exercises[0].checks[0].recording.calls]


def test_cases_run_from_small_and_whole_to_large(tmp_path):
    inputs = inputs_of(suite_of(tmp_path))
    assert len(inputs) == len(set(map(tuple, inputs))) == 100
    assert all(len(x) <= 3 and not np.any(np.mod(x, 1)) for x in inputs[:25])
    assert len(inputs[-1]) > 100


def test_public_cases_differ_from_graded_ones(tmp_path):
    graded = inputs_of(suite_of(tmp_path))
    public = recorded_suite(write_course(tmp_path, TOTAL, CHECK, "{total: 1}"), "hw", public=True)
    assert len(inputs_of(public)) == 100
    assert not any(case in graded for case in inputs_of(public))


def test_the_suite_is_kept_until_something_that_it_rests_on_changes(tmp_path):
    course = write_course(tmp_path, TOTAL, CHECK, "{total: 1}")
    recorded_suite(course, "hw")
    (kept,) = tmp_path.glob(".autograder/*.suite")
    made = kept.stat().st_mtime_ns
    (tmp_path / "assignments/hw/lesson.md").write_text("# New words")
    recorded_suite(course, "hw")
    assert kept.stat().st_mtime_ns == made
    fingerprints = {recorded_suite(course, "hw").fingerprint}
    for path in (
        "assignments/hw/checks.py",
        "solutions/hw/reference.py",
        "assignments/hw/data.csv",
        "assignments/all.py",
    ):
        with open(tmp_path / path, "a") as file:
            file.write("\n# changed\n")
        fingerprints.add(recorded_suite(course, "hw").fingerprint)
    assert len(fingerprints) == 5


def test_the_seed_alone_fixes_the_cases(tmp_path):
    checks = "matches_reference('total', st.tuples(st.lists(st.integers(-10**6, 10**6), max_size=4).map(np.array)))"
    here = suite_of(tmp_path, checks=checks)
    next(tmp_path.glob(".autograder/*.suite")).write_bytes(b"cut off")
    program = (
        "from autograder.course.course import find_course; from autograder.recording.cache import recorded_suite\n"
        "print(recorded_suite(find_course(), 'hw').fingerprint)"
    )
    there = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=ENVIRONMENT | {"CI": "true"})
    assert there.decode().strip() == here.fingerprint
    (tmp_path / "grading.yaml").write_text((tmp_path / "grading.yaml").read_text().replace("seed: test", "seed: other"))
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=ENVIRONMENT) != there


def test_a_stored_suite_reads_back_the_same(tmp_path):
    stored = dump_suite(suite_of(tmp_path))
    assert dump_suite(load_suite(stored)) == stored


def test_text_dicts_and_none_can_be_graded(tmp_path):
    reference = "def tally(words, skip):\n    return {w: words.count(w) for w in words if w != skip} or None"
    checks = "matches_reference('tally', st.tuples(st.lists(st.sampled_from('abc')), st.none() | st.just('a')))"
    suite = suite_of(tmp_path, reference, checks, "{tally: 1}")
    right = (
        "from collections import Counter\n"
        "def tally(words, skip): return Counter(w for w in words[::-1] if w != skip) or None"
    )
    assert grade_once(suite, right).score == 1
    assert grade_once(suite, right.replace("!=", "==")).score == 0


def test_a_callable_argument_travels_as_plain_data(tmp_path):
    checks = """
        def scaled(k):
            def square(t):
                return t * t
            return lambda t: k * square(t) + np.sin(t)
        matches_reference('twice', st.tuples(numbers().map(scaled), numbers()))

        @check('twice', x=numbers(), k=numbers(1, 3))
        def composes(student, x, k):
            '''Adding k twice adds 2k.'''
            assert close(student.twice(lambda t: t + k, x), x + 2 * k)
    """
    suite = suite_of(tmp_path, "def twice(f, x):\n    return f(f(x))", checks, "{twice: 1}")
    assert grade_once(suite, "def twice(f, x): return f(f(x)) * (1 + 1e-9)").score == 1
    (twice,) = grade_once(suite, "def twice(f, x): return f(x)").exercises
    printed = []
    exec("def twice(f, x): return f(f(x))\n" + twice.checks[0].counterexample.snippet, {"print": printed.append})
    assert printed == [pytest.approx(float(twice.checks[0].counterexample.expected), rel=1e-5)]
    assert twice.score == 0


def test_a_property_may_feed_an_answer_back_in(tmp_path):
    checks = """
        @check('flip', x=rows(2).flatmap(arrays))
        def undone(student, x):
            '''Flipping twice gives the input back.'''
            assert close(student.flip(student.flip(x)), x)
    """
    suite = suite_of(tmp_path, "def flip(x):\n    return x[::-1]", checks, "{flip: 1}")
    assert grade_once(suite, "def flip(x): return -x").score == 1
    assert grade_once(suite, "def flip(x): return 2 * x").score == 0


def test_a_property_stricter_than_the_tolerance_is_applied(tmp_path):
    checks = (
        CHECK + "@check('total', n=rows())\ndef zero(student, n):\n    'Zeros add to 0.'\n"
        "    assert student.total(np.zeros(n)) == 0"
    )
    (total,) = grade_once(suite_of(tmp_path, checks=checks), "def total(x): return x.sum() + 1e-12").exercises
    assert [check.passed for check in total.checks] == [True, False, True]


def test_a_fit_is_judged_by_its_objective_with_or_without_its_formula(tmp_path):
    checks = """
        exercise('centre', iterates=True, minimises=lambda c, x: 1 + np.sum((x - c) ** 2) / x.size)
        matches_reference('centre', st.tuples(st.tuples(rows(), columns()).flatmap(arrays)))
    """
    course = write_course(tmp_path, "def centre(x):\n    return x.mean(0)", checks, "{centre: 1}")
    for public in (False, True):
        suite = recorded_suite(course, "hw", public=public)
        assert grade_once(suite, "def centre(x): return x.mean(0) + 9e-4").score == 1
        assert grade_once(suite, "def centre(x): return x.mean(0) + 9e-3").score == 0


RARE = "def total(x):\n    return np.sum(x) + (len(x) > 100 or np.array_equal(x, [0.0, 0.0]))"


@pytest.mark.parametrize("known", [True, False], ids=["while recording", "live"])
def test_a_failure_seen_only_on_a_large_case_is_shrunk(tmp_path, known):
    checks = CHECK.replace("rows()", "rows(2)")
    suite = suite_of(tmp_path, checks=checks, mistakes=f"@mistake('total', hint='Rare.')\n{RARE}" if known else "")
    assert ([0, 0] in inputs_of(suite)) == known
    total = lost(grade_once(suite, f"import numpy as np\n{RARE}"))["total"]
    assert total.checks[0].counterexample.inputs == {"x": "[0, 0]"}


def test_a_written_answer_is_collected_and_not_scored(tmp_path):
    suite = suite_of(tmp_path, checks=CHECK + "written('why', 'Why?')", exercises="{total: 1, why: 2}")
    result = grade_once(suite, "def total(x): return sum(x)", "why = '''\nBecause.\n'''")
    assert (result.score, result.max_score, result.written[0].answer) == (1, 1, "Because.")
    assert "why" not in by_name(result)


def a_property(body):
    return CHECK + f"@check('total', x=arrays(2))\ndef bad(student, x):\n    'Bad.'\n    {body}"


@pytest.mark.parametrize(
    ("checks", "said"),
    [
        (a_property("assert student.total(x) > 99"), "(?s)fails on the reference itself.*checks.py, line 9"),
        (a_property("assert len(x) == 2"), "never calls `student.total`"),
        (a_property("student.other(x)"), "Use `reference.other`"),
        (a_property("student.total(reference.total)"), "could read it"),
        (a_property("student.total({1, 2})"), "holds a set"),
        (a_property("assume(False)"), "rejects every input"),
        ("matches_reference('total', arrays(2))", "tuple of arguments"),
        ("matches_reference('total', (1, 2))", "must be a Hypothesis strategy"),
        (CHECK + CHECK, "two checks of `total` have the title"),
        (CHECK.replace("total", "sum"), "lists `total`, which .* does not check. Allowed: sum"),
        (CHECK + "written('why', 'Why?')", "gives no points to `why`"),
        ("1 +", "SyntaxError"),
    ],
)
def test_an_authors_mistake_is_explained(tmp_path, checks, said):
    with pytest.raises(CourseError, match=said):
        suite_of(tmp_path, checks=checks)
