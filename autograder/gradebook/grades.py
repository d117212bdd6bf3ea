"""Works out a student's grade, each time it is read, from the result, people's decisions and the deadline."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from ..model.grade import Grade, Mark
from ..model.result import Result, WrittenAnswer
from .attempts import StoredAttempt, counting_attempt
from .database import Gradebook
from .decisions import TOTAL, Decision, decisions_in_force
from .lateness import lateness
from .results import read_result
from .roster import roster_name
from .rules import Rules

NOTHING_HANDED_IN = "Nothing was handed in."


@dataclass(frozen=True)
class Standing:
    """Everything but the result that a student's grade depends on. Plain data, so any process can use it."""

    rules: Rules
    student: str
    name: str
    attempt: StoredAttempt | None
    decisions: dict[tuple[str, str], Decision]

    @property
    def deadline(self) -> datetime | None:
        """An extension never brings a deadline forward, even if the class's is later moved past it."""
        extension = self.decisions.get(("extension", ""))
        if self.rules.due and extension and extension.moment:
            return max(self.rules.due, extension.moment, key=self.rules.instant)
        return self.rules.due

    @property
    def submitted_at(self) -> datetime | None:
        return self.time_of(self.attempt) if self.attempt else None

    def time_of(self, attempt: StoredAttempt) -> datetime | None:
        stated = self.decisions.get(("time", str(attempt.id)))
        moment = stated.moment if stated else attempt.submitted_at
        return moment and self.rules.instant(moment).astimezone(self.rules.zone)

    @property
    def settled_without_work(self) -> bool:
        return self.attempt is None and bool({("excusal", ""), ("override", TOTAL)} & self.decisions.keys())


def standing_of(book: Gradebook, rules: Rules, student: str) -> Standing:
    attempt = counting_attempt(book, rules.name, student)
    name = roster_name(book, rules.name, student) or (attempt.name if attempt else "")
    return Standing(rules, student, name, attempt, decisions_in_force(book, rules.name, student))


def result_under(book: Gradebook, standing: Standing) -> Result | None:
    """None while the attempt waits to be graded, or where there is neither an attempt nor a decision in its place."""
    if standing.attempt:
        return read_result(book, standing.attempt.id)
    if standing.settled_without_work:
        rules = standing.rules
        return Result(standing.student, rules.name, rules.title, 0, rules.max_score, "unreadable", NOTHING_HANDED_IN)
    return None


def read_grade(book: Gradebook, rules: Rules, student: str) -> Grade | None:
    standing = standing_of(book, rules, student)
    result = result_under(book, standing)
    return grade_of(result, standing) if result else None


def grade_of(result: Result, standing: Standing) -> Grade:
    grade = Grade.of(result)
    grade.name = standing.name
    grade.submitted_at = standing.submitted_at
    if standing.attempt is None:
        grade.flags = []
    if grade.score is not None:
        earned = _marks(grade, standing) + standing.rules.total(result, _overrides(grade, standing))
        grade.score = _tidy(earned - _late_penalty(grade, standing, earned))
    _override_total(grade, standing)
    _excuse(grade, standing)
    return grade


def answer_basis(answer: WrittenAnswer) -> str:
    """Spacing is left out, so that saving a notebook again does not call a mark into question."""
    text = f"{answer.max_score:g} {' '.join(answer.answer.split())}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def work_basis(standing: Standing, result: Result | None = None, item: str = TOTAL) -> str:
    """The files and, given a result, the automatic score that a decision takes the place of."""
    if standing.attempt is None:
        return ""
    if result is None:
        return standing.attempt.checksum
    scored = next((exercise for exercise in result.exercises if exercise.name == item), result)
    return f"{standing.attempt.checksum} {scored.score:g}/{scored.max_score:g}"


def _marks(grade: Grade, standing: Standing) -> float:
    for answer in grade.result.written:
        decision = standing.decisions.get(("mark", answer.name))
        if decision and decision.score is not None:
            grade.marks[answer.name] = Mark(min(decision.score, answer.max_score), decision.comment)
            grade.max_score = _tidy(grade.max_score + answer.max_score)
            grade.pending.remove(answer.name)
            if decision.basis != answer_basis(answer):
                grade.flags.append(f"The answer to `{answer.name}`, or its points, changed after it was marked.")
    for kind, item in standing.decisions:
        if kind == "mark" and item not in grade.marks:
            grade.flags.append(f"The mark for `{item}` is left out, since this result has no such question.")
    return sum(mark.score for mark in grade.marks.values())


def _overrides(grade: Grade, standing: Standing) -> float:
    exercises = {exercise.name: exercise for exercise in grade.result.exercises}
    gained = 0.0
    for (kind, item), decision in standing.decisions.items():
        if kind != "override" or item == TOTAL or decision.score is None:
            continue
        if item not in exercises:
            grade.flags.append(f"The override of `{item}` is left out, since this result has no such exercise.")
            continue
        score = min(decision.score, exercises[item].max_score)
        gained += score - exercises[item].score
        grade.marks[item] = Mark(score, decision.comment)
        grade.remarks.append(f"Your instructor set the score for `{item}` to {score:g}.")
        if decision.basis != work_basis(standing, grade.result, item):
            grade.flags.append(f"The work, or its automatic score, changed after `{item}` was overridden.")
    return gained


def _late_penalty(grade: Grade, standing: Standing, earned: float) -> float:
    rules, deadline = standing.rules, standing.deadline
    if deadline is None or standing.attempt is None:
        return 0
    if deadline != rules.due:
        grade.remarks.append(f"Your deadline was extended to {rules.clock(deadline)}.")
    if grade.submitted_at is None:
        if standing.attempt.origin.get("late"):
            grade.flags.append("The download calls this late but gives no time, so no penalty was applied.")
        return 0
    late = lateness(rules, grade.submitted_at, deadline)
    if late is None or ("override", TOTAL) in standing.decisions:
        return 0
    grade.late_penalty = _tidy(earned * late.percent / 100)
    days = "1 day" if late.days == 1 else f"{late.days} days"
    cost = f"{late.percent:g}% ({grade.late_penalty:g} points) was taken off" if late.percent else "There is no penalty"
    grade.remarks.append(
        f"Handed in {rules.clock(grade.submitted_at)} and due {rules.clock(deadline)}, which counts as {days} late. "
        f"{cost}."
    )
    return grade.late_penalty


def _override_total(grade: Grade, standing: Standing) -> None:
    decision = standing.decisions.get(("override", TOTAL))
    if decision is None or decision.score is None:
        return
    grade.score, grade.max_score, grade.pending = decision.score, full_marks(grade.result, standing.rules), []
    grade.remarks.append(f"Your instructor set your total to {decision.score:g}. {decision.comment}".strip())
    if decision.basis != work_basis(standing, grade.result):
        grade.flags.append("The work, or its automatic score, changed after the total was overridden.")


def _excuse(grade: Grade, standing: Standing) -> None:
    decision = standing.decisions.get(("excusal", ""))
    if decision:
        grade.score, grade.excused, grade.pending, grade.late_penalty = None, True, [], 0
        grade.remarks = ["You are excused from this assignment."]
        if decision.basis != work_basis(standing):
            grade.flags.append("New work was handed in after this student was excused.")


def full_marks(result: Result, rules: Rules) -> float:
    """Written questions included, whether or not they are marked."""
    return _tidy(max(rules.max_score, result.max_score + sum(answer.max_score for answer in result.written)))


def _tidy(points: float) -> float:
    """Drops the noise of floating-point sums."""
    return round(points, 6) + 0.0
