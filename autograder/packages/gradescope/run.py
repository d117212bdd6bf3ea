"""Grades the one submission in a folder laid out as Gradescope's. run_autograder starts it."""

import json
import sys
from pathlib import Path

from ...batch.native import NativeGrader
from ..shipment import Shipment, grade_once
from .results import gradescope_results


def run(root: Path) -> None:
    source, results = root / "source", root / "results" / "results.json"
    shipment = Shipment.read(source)
    attempt = shipment.attempt_in(root / "submission")
    private = [source / "graded.suite", results, root / "submission_metadata.json"]
    # Public cases first, so that nothing a worker learns of the graded ones can reach what is shown at once.
    public = grade_once(NativeGrader(shipment.public, private=private), attempt)
    graded = grade_once(NativeGrader(shipment.graded, private=private), attempt)
    partial = results.with_suffix(".partial")
    partial.write_text(json.dumps(gradescope_results(public, graded, shipment.feedback), allow_nan=False))
    partial.replace(results)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
