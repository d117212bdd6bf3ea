"""Checks one exercise on public cases, for `grader.check`."""

import re

from _autograder.reports.text import exercise_text
from otter.test_files import test_case
from selfcheck import checker

OK_FORMAT = False
name = "EXERCISE"

is_question = all(exercise.name != name for exercise in checker.suite.exercises)
reminder = "It is answered. Whether it is right is marked after you hand in." if is_question else None


@test_case(name="Self-check", points=0, success_message=reminder)
def self_check(env):
    result = checker.result_in(env, [name])
    failures = [exercise_text(e) for e in result.exercises if e.status not in ("passed", "unchecked")]
    failures += ["Not answered yet." for written in result.written if not written.answer]
    # Otter shows this as HTML without escaping it, so nothing may look like a tag.
    feedback = re.sub(r"<(?=[A-Za-z/!?])", "< ", "\n".join(failures))
    assert not feedback, "\n" + feedback
