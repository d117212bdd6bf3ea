"""What the text and the pages say in the same words. Standard library only, since it ships in the handout."""

import re
from collections.abc import Iterable, Sequence

from ..model.result import CheckResult, ExerciseResult

SELF_CHECK = "This is a self-check on the public cases, not your grade. Grading uses more cases."
GRADER_FAULT = "The grader went wrong, so there is no score yet. This is not a zero. Please tell your instructor."
UNREADABLE = "Your file could not be read, so nothing in it was graded."

# Controls other than tab and newline, separators and overrides that rearrange a line, and halves of a character.
_HARMFUL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Spells out the characters that would drive a terminal, disguise a line or fail to encode."""
    if text.isprintable():
        return text
    return _HARMFUL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def points(score: float) -> str:
    return f"{round(score, 2) + 0.0:.10g}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def code_names(names: Sequence[str]) -> str:
    *others, last = [f"`{name}`" for name in names]
    return f"{', '.join(others)} and {last}" if others else last


def verdict(exercise: ExerciseResult) -> str:
    if exercise.status == "passed" and exercise.right_once_fixed:
        verb = "is" if len(exercise.right_once_fixed) == 1 else "are"
        return f"right, once {code_names(exercise.right_once_fixed)} {verb} fixed"
    if exercise.status == "blank":
        return "not answered" if exercise.kind == "choice" else "not written yet"
    if exercise.status == "unchecked":
        return "answered; not marked here"
    if exercise.status == "passed":
        return "right"
    if exercise.fix_first:
        return f"waits on {code_names(exercise.fix_first)}"
    return "partly right" if exercise.status == "partial" else "not right yet"


def dependence(exercise: ExerciseResult) -> str:
    """How an earlier exercise bears on this one's failure."""
    if not has_failed(exercise):
        return ""
    if exercise.fix_first:
        return f"Fix {code_names(exercise.fix_first)} first: this function calls on that, and may be right already."
    if exercise.right_once_fixed:
        names = code_names(exercise.right_once_fixed)
        return f"Scored as if {names} worked, so that you are not charged twice. Even then, some checks fail."
    return ""


def has_failed(exercise: ExerciseResult) -> bool:
    return exercise.status in ("failed", "partial")


def is_plain_blank(exercise: ExerciseResult) -> bool:
    return exercise.status == "blank" and not exercise.hints


def first_to_fix(exercises: Iterable[ExerciseResult]) -> ExerciseResult | None:
    """The earliest real failure, else the earliest blank, else the earliest that waits on another."""
    unfinished = [exercise for exercise in exercises if has_failed(exercise) or exercise.status == "blank"]
    return min(unfinished, key=lambda each: (bool(each.fix_first), each.status == "blank"), default=None)


def clearest_failure(exercise: ExerciseResult) -> CheckResult | None:
    """The check whose counterexample is shown first: the earliest, and an ordinary case before an edge."""
    failures = [check for check in exercise.checks if not check.passed and check.counterexample]
    return min(failures, key=lambda check: check.edge, default=None)
