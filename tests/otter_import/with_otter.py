"""Grades submissions through Otter's Python API, in whichever Python runs this. Its import is not timed."""

import json
import sys
import time
from pathlib import Path

from otter.api import grade_submission

package, *submissions = sys.argv[1:]
started = time.perf_counter()
results = {Path(path).stem: grade_submission(path, package, quiet=True) for path in submissions}
seconds = time.perf_counter() - started
scores = {student: {name: each.get_score(name) for name in each.test_files} for student, each in results.items()}
print(json.dumps([scores, seconds]))
