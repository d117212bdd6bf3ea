"""What the judge found. Every report is a view of this.

Summaries, hints and notes are plain text in which `backticks` mark code. Any text here may hold a student's words.
"""

from dataclasses import dataclass, field
from typing import Literal

Reveal = Literal["full", "hints", "checks", "score"]
Status = Literal["passed", "partial", "failed", "blank", "unchecked"]


@dataclass
class CodeError:
    kind: str
    message: str
    where: str = ""
    """Such as "cell 4, line 3"."""
    line: str = ""
    """The student's own line of code."""


@dataclass
class Counterexample:
    call: str
    inputs: dict[str, str]
    """Each argument as aligned text, which may span lines."""
    snippet: str
    expected: str = ""
    actual: str = ""
    error: CodeError | None = None
    detail: str = ""
    """What a property found, in the author's words."""


@dataclass
class CheckResult:
    title: str
    passed: bool
    score: float
    max_score: float
    cases: int
    edge: bool = False
    note: str = ""
    """Why it failed, where a counterexample does not say."""
    counterexample: Counterexample | None = None


@dataclass
class Plot:
    """The student's curves against the expected ones. None stands for a value that is not finite."""

    title: str
    x_label: str
    y_label: str
    x: list[float]
    expected: list[list[float | None]]
    actual: list[list[float | None]]
    log_x: bool = False


@dataclass
class ExerciseResult:
    """A function, a class or a choice question. "unchecked" is a choice answered in a self-check, which has no key."""

    name: str
    score: float
    max_score: float
    status: Status
    kind: Literal["code", "choice"] = "code"
    summary: str = ""
    hints: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    """One short label per hint, the same for every student with that cause."""
    right_once_fixed: list[str] = field(default_factory=list)
    """Earlier exercises that the reference answered to earn this score (follow-through)."""
    fix_first: list[str] = field(default_factory=list)
    """Earlier, failing exercises that this one calls, where there was no reference to answer for them."""
    behaviour: str = ""
    """For a failure with no hint: equal for students whose answers are equal."""
    printed: str = ""
    formula: str = ""
    """MathML from the assignment's author: the one field that is markup."""
    checks: list[CheckResult] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)


@dataclass
class WrittenAnswer:
    name: str
    question: str
    max_score: float
    answer: str


@dataclass
class Result:
    """Scores cover the auto-graded exercises. A "grader_fault" has no score that anyone should be given."""

    student: str
    assignment: str
    title: str
    score: float
    max_score: float
    status: Literal["graded", "unreadable", "grader_fault"] = "graded"
    problem: str = ""
    file: str = ""
    public: bool = False
    notes: list[str] = field(default_factory=list)
    exercises: list[ExerciseResult] = field(default_factory=list)
    written: list[WrittenAnswer] = field(default_factory=list)
