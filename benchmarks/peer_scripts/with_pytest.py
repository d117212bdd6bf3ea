"""pytest with Hypothesis, in a process per submission, with no kernel."""

import os
import re
import subprocess
import sys
from pathlib import Path

PACKAGE = "hypothesis"


def prepare(notebooks):
    # Or pytest would take the settings of the project above this folder.
    Path("pytest.ini").write_text("[pytest]\n")


def grade(notebooks):
    command = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-p", "no:cacheprovider", "properties.py"]
    scores = []
    for path in notebooks:
        done = subprocess.run(command, env=os.environ | {"NOTEBOOK": str(path)}, capture_output=True, text=True)
        scores.append(sum(map(int, re.findall(r"(\d+) passed", done.stdout))))
    return scores
