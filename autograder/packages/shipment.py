"""The recorded suites inside a package, and how a folder of submitted files is graded against them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self, cast

from ..batch.native import NativeGrader
from ..intake.entries import Entry
from ..intake.stored import list_folder
from ..model.errors import AutograderError
from ..model.result import Result, Reveal
from ..model.submission import Attempt
from ..suite.store import dump_suite, load_suite
from ..suite.suite import Suite


@dataclass(frozen=True)
class Shipment:
    public: Suite
    graded: Suite
    feedback: Reveal
    """How much of the graded result students see once it is published."""

    def files(self) -> dict[str, bytes]:
        return {
            "public.suite": dump_suite(self.public),
            "graded.suite": dump_suite(self.graded),
            "feedback": self.feedback.encode(),
        }

    @classmethod
    def read(cls, folder: Path) -> Self:
        public, graded = (load_suite((folder / f"{side}.suite").read_bytes()) for side in ("public", "graded"))
        return cls(public, graded, cast(Reveal, (folder / "feedback").read_text()))

    def attempt_in(self, folder: Path, without: tuple[str, ...] = ()) -> Attempt:
        """`without` holds the beginnings of paths that the other system put there."""
        files = [file for file in list_folder(folder) if not file.path.startswith(without)]
        return Entry("", files, limits=self.graded.limits).load()


def grade_once(grader: NativeGrader, attempt: Attempt) -> Result:
    """Raises for a fault of the grader's, which the other system must not take for a score."""
    with grader.start() as grade:
        result = grade(attempt)
    if result.status == "grader_fault":
        raise AutograderError(result.problem)
    return result
