"""The decisions that a person can make, each checked before it is logged."""

import difflib
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ..model.result import Result
from .attempts import StoredAttempt, attempts_of, set_counting
from .database import Gradebook, GradebookError
from .decisions import TOTAL, Decision, DecisionKind, decisions_in_force, log_decision
from .grades import Standing, answer_basis, full_marks, result_under, standing_of, work_basis
from .roster import known_students, work_is_under
from .rules import Rules


@dataclass(frozen=True)
class Decider:
    """One person, acting on one assignment for one reason."""

    book: Gradebook
    rules: Rules
    by: str
    reason: str

    def mark(self, student: str, question: str, score: float, comment: str = "", *, basis: str = "") -> None:
        """`basis` is the `answer_basis` of what the marker read, in case the answer has changed since."""
        result = self._result(self._standing(student))
        answers = {answer.name: answer for answer in result.written}
        if question not in answers:
            raise GradebookError(f"`{question}` is not a written question. Those are: {', '.join(answers) or 'none'}.")
        _check_score(score, answers[question].max_score, f"`{question}`")
        self._log(
            student, "mark", question, score=score, comment=comment, basis=basis or answer_basis(answers[question])
        )

    def override(self, student: str, score: float, exercise: str = TOTAL, comment: str = "") -> None:
        """A total that is set by hand is final: no late penalty comes off it."""
        standing = self._standing(student)
        if standing.attempt is None and exercise == TOTAL:
            _check_score(score, self.rules.max_score or float("inf"), "the assignment")
            self._log(student, "override", score=score, comment=comment)
            return
        result = self._result(standing)
        worth = {one.name: one.max_score for one in result.exercises}
        if exercise == TOTAL:
            _check_score(score, full_marks(result, self.rules), "the assignment")
        elif exercise in worth:
            _check_score(score, worth[exercise], f"`{exercise}`")
        else:
            raise GradebookError(
                f"{student}'s result has no exercise `{exercise}`. Its exercises: {', '.join(worth) or 'none'}. "
                "Written questions are marked, not overridden."
            )
        self._log(
            student, "override", exercise, score=score, comment=comment, basis=work_basis(standing, result, exercise)
        )

    def extend(self, student: str, until: datetime) -> None:
        self._standing(student)
        rules = self.rules
        if rules.due is None:
            raise GradebookError(f"`{rules.name}` has no deadline to extend. Give it a `due` date in grading.yaml.")
        if rules.instant(until) <= rules.instant(rules.due):
            raise GradebookError(f"{rules.clock(until)} is not after the deadline, {rules.clock(rules.due)}.")
        self._log(student, "extension", moment=until)

    def excuse(self, student: str) -> None:
        self._log(student, "excusal", basis=work_basis(self._standing(student)))

    def state_time(self, student: str, moment: datetime) -> None:
        """Says when the counting attempt was handed in, where the download does not or is wrong."""
        self._log(student, "time", str(self._attempt(self._standing(student)).id), moment=moment)

    def count_attempt(self, student: str, number: int) -> None:
        """Attempts are numbered from 1 as they were stored, and 0 is none. The choice holds until new work arrives."""
        self._standing(student)
        attempts = attempts_of(self.book, self.rules.name, student)
        if not 0 <= number <= len(attempts):
            raise GradebookError(f"{student} has no attempt {number}. Attempts stored: {len(attempts)}.")
        with self.book.transaction():
            set_counting(self.book, self.rules.name, student, attempts[number - 1].id if number else None, chosen=True)
            self._log(student, "attempt", str(number))

    def undo(self, student: str, kind: DecisionKind, item: str = "") -> None:
        self._standing(student)
        if (kind, item) not in decisions_in_force(self.book, self.rules.name, student):
            raise GradebookError(f"{student} has no {kind}{f' of `{item}`' if item else ''} to undo.")
        self._log(student, kind, item, undone=True)

    def _log(self, student: str, kind: DecisionKind, item: str = "", **details: Any) -> None:
        decision = Decision(student, kind, item, reason=self.reason, made_by=self.by)
        log_decision(self.book, self.rules.name, replace(decision, **details))

    def _standing(self, student: str) -> Standing:
        require_student(self.book, self.rules, student)
        return standing_of(self.book, self.rules, student)

    def _attempt(self, standing: Standing) -> StoredAttempt:
        if standing.attempt is None:
            raise GradebookError(f"{standing.student} has handed in nothing for `{self.rules.name}`.")
        return standing.attempt

    def _result(self, standing: Standing) -> Result:
        self._attempt(standing)
        result = result_under(self.book, standing)
        if result is None:
            raise GradebookError(
                f"{standing.student}'s work is not graded yet. Run `autograder regrade {self.rules.name}`."
            )
        return result


def require_student(book: Gradebook, rules: Rules, student: str) -> None:
    """Only the exact id will do, since a decision about the wrong student would go unnoticed."""
    if attempts_of(book, rules.name, student):
        return
    names = known_students(book, rules.name)
    if other := work_is_under(book, rules.name, student):
        raise GradebookError(f"{student}'s work is under the id `{other}`. Use that.")
    if student in names:
        return
    typed = student.casefold()
    near = [
        f"{known} ({name})" if name else known
        for known, name in names.items()
        if typed in name.casefold() or difflib.get_close_matches(typed, [known.casefold()], cutoff=0.75)
    ]
    advice = (
        f"Did you mean {' or '.join(near[:5])}?"
        if near
        else "Use the id in grades.csv. For someone who has handed in nothing, load a roster first."
    )
    raise GradebookError(f"`{rules.name}` has no student with the id `{student}`. {advice}")


def _check_score(score: float, most: float, what: str) -> None:
    if not 0 <= score <= most:
        raise GradebookError(f"A score of {score:g} is out of range: {what} is worth from 0 to {most:g}.")
