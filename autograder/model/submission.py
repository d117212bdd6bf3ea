"""What a student handed in: first as files (an attempt), then as code ready for the judge (a submission)."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Attempt:
    """One student's files, exactly as they arrived. Archives among them are still packed."""

    student: str
    """The stable id: the learning system's where there is one, else the file or folder name."""
    files: dict[str, bytes]
    name: str = ""
    submitted_at: datetime | None = None
    """None where the source gives no time. Without a zone, it is in the course's time zone."""
    origin: dict[str, str] = field(default_factory=dict)
    """What the learning system needs to take grades and feedback back, such as `system` and its file id."""
    problem: str = ""
    """Why the files could not be collected, if they could not."""
    left_out: tuple[str, ...] = ()
    """For each file that could not be collected, why."""


@dataclass(frozen=True)
class Cell:
    source: str
    label: str
    """How a report names it: "cell 4" in a notebook, the file's name for a script."""


@dataclass(frozen=True)
class Submission:
    student: str
    file: str = ""
    cells: list[Cell] = field(default_factory=list)
    modules: dict[str, str] = field(default_factory=dict)
    """The other Python files handed in: source by dotted name, such as "helpers" or "lib.maths"."""
    data: dict[str, bytes] = field(default_factory=dict)
    """The remaining files, by safe relative path."""
    notes: list[str] = field(default_factory=list)
    """What the report should say about the files, such as which of several was graded."""
    problem: str = ""
    """Why there is no code to grade, if there is none."""
