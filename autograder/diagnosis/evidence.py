"""What the judge saw, which is all that a diagnosis may go on."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..suite.expected import Comparison
from ..suite.suite import Check
from ..wire.answers import Answers, Raised
from ..wire.calls import Call


class Hint(NamedTuple):
    """Neither part quotes a graded case, since a course may show hints and keep its cases back."""

    cause: str
    text: str


@dataclass
class Failure:
    calls: list[Call]
    """The failing call, after any that built its object."""
    actual: Any = None
    error: Raised | None = None
    expected: Any = None
    has_expected: bool = False
    detail: str = ""
    case: int = 0


@dataclass
class Outcome:
    check: Check
    answers: Answers
    comparison: Comparison
    failure: Failure | None = None

    def failure_at(self, call: int) -> Failure:
        recording = self.check.recording
        case = recording.case_of(call)
        first = recording.case_starts[case] if recording.calls[call].attribute else call
        calls = [made._replace(target=made.target - first) for made in recording.calls[first : call + 1]]
        error = self.answers.error(call)
        actual = None if error else self.answers.value(call)
        return Failure(calls, actual, error, recording.expected.values[call], has_expected=True, case=case)


@dataclass
class Inspection:
    """What the function's own code shows. It comes from the worker, so it may shape a hint but never a verdict."""

    mentions: list[str] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    """Outside variables that it reads, and where each was set."""
    state: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """The positions of parameters that it does not read."""


class Sample(NamedTuple):
    args: tuple[Any, ...]
    expected: Any
    actual: Any
    raised: bool
    right: bool
