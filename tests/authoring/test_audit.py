"""The audit must be able to fail, for each of its reasons."""

import pytest
from judging import write_course

from autograder.audit.audit import audit_assignment
from autograder.recording.recorder import Recorder

REFERENCE = """
    def spread(x):
        ### BEGIN SOLUTION
        return np.sum(np.abs(x - np.mean(x)))
        ### END SOLUTION
"""
STRONG = "matches_reference('spread', st.tuples(rows().flatmap(arrays)), cases=30)"
WEAK = """
    @check('spread', x=rows(2).flatmap(arrays))
    def not_negative(student, x):
        '''It is never negative.'''
        assert student.spread(x) >= 0
"""
MISTAKE = "@mistake('spread', hint='{0}')\ndef {0}(x):\n    return np.abs(x).sum()\n"


def problems(tmp_path, checks=STRONG, files=None, seeds=1, **more):
    course = write_course(tmp_path, REFERENCE, checks, "{spread: 1}", **more)
    for path, text in (files or {}).items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    return "\n".join(audit_assignment(course, "hw", seeds=seeds).problems)


def test_sound_checks_pass(tmp_path):
    assert problems(tmp_path, mistakes=MISTAKE.format("uncentred"), seeds=2) == ""


def test_a_first_audit_records_the_graded_suite_once(tmp_path, monkeypatch):
    graded, recordings = Recorder.graded, []
    monkeypatch.setattr(Recorder, "graded", lambda self: recordings.append(self) or graded(self))
    assert problems(tmp_path) == ""
    assert len(recordings) == 1


def test_weak_checks_are_shown_up(tmp_path):
    found = problems(tmp_path, WEAK, mistakes=MISTAKE.format("uncentred"), seeds=2)
    assert "Returning zeros earns 1 of 1" in found
    assert "On fresh seed 1: The mistake `uncentred` in `spread` gets full marks" in found
    assert "- return np.sum(np.abs(x - np.mean(x)))\n+ return np.sum(np.abs(x + np.mean(x)))" in found


def test_the_findings_and_their_order_do_not_depend_on_the_number_of_processes(tmp_path):
    course = write_course(tmp_path, REFERENCE, WEAK, "{spread: 1}", mistakes=MISTAKE.format("uncentred"))
    alone = audit_assignment(course, "hw")
    assert len(alone.problems) > 3
    assert audit_assignment(course, "hw", jobs=3) == alone


def test_a_mutant_can_be_recorded_as_equivalent_but_not_left_stale(tmp_path):
    listed = 'spread:\n  "return np.sum(np.abs(x + np.mean(x)))": A reason.\n  "return 0": Gone.'
    found = problems(tmp_path, WEAK, {"solutions/hw/equivalent.yaml": listed})
    assert "x + np.mean" not in found
    assert "no longer made: return 0" in found


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"files": {"solutions/hw/right/a.py": "def spread(x): return x.std()"}}, "right/a.py loses points"),
        (
            {"files": {"assignments/hw/lesson.md": "Try `np.sum(np.abs(x-np.mean(x)))`."}},
            "holds a line of the solution",
        ),
        ({"mistakes": MISTAKE.format("one") + MISTAKE.format("twin")}, "`twin` in `spread` does not get its own hint"),
    ],
)
def test_unfair_checks_leaks_and_twin_mistakes_are_shown_up(tmp_path, more, said):
    assert said in problems(tmp_path, **more)
