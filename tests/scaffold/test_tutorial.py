"""Does what docs/tutorial.md shows."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from term.real_course import ROOT, grades

from autograder.course.course import find_course

BLOCK = re.compile(r"(?:^`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_tutorial(tmp_path):
    (tmp_path / "ml-autograder").symlink_to(ROOT)
    course = tmp_path / "my-course"
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for path, language, text in BLOCK.findall((ROOT / "docs/tutorial.md").read_text()):
        if language == "sh":
            folder = course if course.exists() else tmp_path
            done = subprocess.run(["sh", "-ec", text], cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, text + done.stdout + done.stderr
        elif language == "yaml":
            settings = course / "grading.yaml"
            settings.write_text(settings.read_text().partition("  metrics:\n")[0] + text)
        else:
            (course / path).parent.mkdir(exist_ok=True)
            (course / path).write_text(text)

    assert grades(course / "results", "metrics")["ana"]["score"] == "9"
    ben = json.loads((course / "results/metrics/reports/ben.json").read_text())
    assert ben["score"] < 5 and "recall" in ben["exercises"][0]["hints"][0]

    adopted, shipped = find_course(course), find_course(ROOT)
    assert adopted.settings.seed != shipped.settings.seed
    assert adopted.settings.packages == shipped.settings.packages
    assert adopted.settings.ready_made_solvers == shipped.settings.ready_made_solvers
    assert all(adopted.assignments[name] == assignment for name, assignment in shipped.assignments.items())
    assert "linear_regression.ipynb" in zipfile.ZipFile(course / "dist/handout.zip").namelist()
