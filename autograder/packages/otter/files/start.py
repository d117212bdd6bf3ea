"""Starts the copy of the judge that lies beside this file."""

import os
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from autograder.packages.otter.run import run  # noqa: E402

run(Path(__file__).resolve().parent)
