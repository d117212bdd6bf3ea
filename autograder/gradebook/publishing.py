"""Once grades are published, a regrade only proposes results, until the instructor accepts them."""

from dataclasses import dataclass

from ..model.result import ExerciseResult, Result
from .attempts import StoredAttempt, counting_attempts
from .database import Gradebook
from .decisions import EVERYONE, Decision, log_decision
from .grades import Standing, grade_of, standing_of
from .results import PackedResult, drop_result, packed_result, put_result, read_result, result_head
from .rules import Rules


@dataclass(frozen=True)
class Move:
    """How a regrade changes one student's final score."""

    student: str
    name: str
    before: float | None
    after: float | None
    reasons: list[str]


def is_published(book: Gradebook, assignment: str) -> bool:
    query = "SELECT 1 FROM decisions WHERE assignment = ? AND student = ? AND kind = 'publication'"
    return book.value(query, assignment, EVERYONE) is not None


def publish(book: Gradebook, assignment: str, *, reason: str, by: str) -> None:
    log_decision(book, assignment, Decision(EVERYONE, "publication", reason=reason, made_by=by))


def withdraw_publication(book: Gradebook, assignment: str, *, reason: str, by: str) -> None:
    """Takes the reports off the portal. Grades may have been seen, so a regrade still only proposes."""
    log_decision(book, assignment, Decision(EVERYONE, "publication", undone=True, reason=reason, made_by=by))


def needs_grading(book: Gradebook, attempt: int, fingerprint: str) -> bool:
    heads = [result_head(book, attempt, "graded"), result_head(book, attempt, "proposed")]
    return not any(head and head.stands_for(fingerprint) for head in heads)


def withdraw_outdated_proposal(book: Gradebook, attempt: int, fingerprint: str) -> None:
    """A check that was changed and then changed back must leave nothing to accept."""
    proposed = result_head(book, attempt, "proposed")
    if proposed and proposed.fingerprint != fingerprint:
        drop_result(book, attempt, "proposed")


def record_result(book: Gradebook, assignment: str, attempt: int, packed: PackedResult) -> bool:
    """Stores a graded result. False where it would replace a published one, and so is only proposed."""
    with book.transaction():
        old = result_head(book, attempt)
        if old and old.sound and old.checksum != packed.head.checksum and is_published(book, assignment):
            put_result(book, attempt, "proposed", packed)
            return False
        put_result(book, attempt, "graded", packed)
        drop_result(book, attempt, "proposed")
        return True


def attempts_with_proposals(book: Gradebook, assignment: str) -> list[StoredAttempt]:
    """The counting attempts whose published result has a sound replacement waiting."""
    query = "SELECT attempt FROM results WHERE kind = 'proposed' AND status != 'grader_fault'"
    proposed = {attempt for (attempt,) in book.run(query)}
    return [attempt for attempt in counting_attempts(book, assignment) if attempt.id in proposed] if proposed else []


def proposed_moves(book: Gradebook, rules: Rules) -> list[Move]:
    moves = (_proposed_move(book, rules, attempt) for attempt in attempts_with_proposals(book, rules.name))
    return [move for move in moves if move]


def accept_proposals(book: Gradebook, rules: Rules, *, reason: str, by: str) -> list[Move]:
    """Replaces published results with the proposed ones, and logs each score that moves."""
    with book.transaction():
        moves = proposed_moves(book, rules)
        for attempt in attempts_with_proposals(book, rules.name):
            if proposed := packed_result(book, attempt.id, "proposed"):
                put_result(book, attempt.id, "graded", proposed)
                drop_result(book, attempt.id, "proposed")
        for move in moves:
            was = "" if move.before is None else f"was {move.before:g}"
            entry = Decision(move.student, "regrade", score=move.after, comment=was, reason=reason, made_by=by)
            log_decision(book, rules.name, entry)
    return moves


def move_between(old: Result, new: Result, standing: Standing) -> Move | None:
    """None where no score differs, or where either side is a fault and so has no score."""
    if "grader_fault" in (old.status, new.status):
        return None
    before, after = ({exercise.name: exercise for exercise in result.exercises} for result in (old, new))
    reasons = [reason for name in after | before if (reason := _reason(name, before.get(name), after.get(name)))]
    if (old.score, old.max_score) != (new.score, new.max_score) and not reasons:
        reasons = [f"{old.score:g}/{old.max_score:g} → {new.score:g}/{new.max_score:g}"]
    was, now = grade_of(old, standing), grade_of(new, standing)
    if [(a.name, a.max_score) for a in old.written] != [(a.name, a.max_score) for a in new.written]:
        reasons.append("the written questions, or their points, changed")
    return Move(standing.student, now.name, was.score, now.score, reasons) if reasons and not now.excused else None


def _proposed_move(book: Gradebook, rules: Rules, attempt: StoredAttempt) -> Move | None:
    old, new = read_result(book, attempt.id), read_result(book, attempt.id, "proposed")
    return move_between(old, new, standing_of(book, rules, attempt.student)) if old and new else None


def _reason(name: str, old: ExerciseResult | None, new: ExerciseResult | None) -> str:
    if old is None or new is None:
        return f"`{name}` was {'added' if new else 'removed'}"
    if (old.score, old.max_score) == (new.score, new.max_score):
        return ""
    failed_before, failed_now = ([check.title for check in one.checks if not check.passed] for one in (old, new))
    titles = {check.title for check in new.checks}
    causes = [f"now fails “{title}”" for title in failed_now if title not in failed_before]
    causes += [
        f"now passes “{title}”" if title in titles else f"“{title}” is no longer checked"
        for title in failed_before
        if title not in failed_now
    ]
    why = "; ".join(causes) or ("the points or weights changed" if new.checks else new.summary)
    return f"`{name}` {old.score:g}/{old.max_score:g} → {new.score:g}/{new.max_score:g}: {why}".removesuffix(": ")
