"""Whatever the order of deadlines, uploads and publishing, no one sees graded cases while they can use them."""

from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.settings import LatePolicy
from autograder.gradebook.attempts import StoredAttempt
from autograder.gradebook.decisions import Decision
from autograder.gradebook.disclosure import access_of
from autograder.gradebook.grades import Standing
from autograder.gradebook.rules import Rules

moments = st.integers(0, 12).map(lambda hour: datetime(2027, 3, 1, hour, tzinfo=UTC))
perhaps = st.none() | moments


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(due=perhaps, extension=perhaps, stored=moments, published=perhaps, now=moments, grace=st.sampled_from([0, 90]))
def test_a_grade_is_shown_only_for_published_work_that_can_no_longer_change(
    due, extension, stored, published, now, grace
):
    rules = Rules("hw", "Homework", due=due, late=LatePolicy(grace_minutes=grace))
    decisions = {("extension", ""): Decision("ana", "extension", moment=extension)} if extension else {}
    standing = Standing(rules, "ana", "", StoredAttempt(1, "ana", "", "", stored, {}, "", stored), decisions)
    in_time = bool(due) and any(now <= end + timedelta(minutes=grace) for end in (due, extension) if end)

    access = access_of(standing, published, now)
    assert access.may_hand_in == (published is None or in_time)
    assert access.may_see_grade == (not access.may_hand_in and stored <= published)
