"""Grades submissions through Otter's Python API, in whichever Python runs this. Its import is not timed."""

import json
import os
import sys
import time
from pathlib import Path

from otter.api import grade_submission

package, *submissions = sys.argv[1:]
wall, cpu = time.perf_counter(), sum(os.times()[:4])
results = {Path(path).stem: grade_submission(path, package, quiet=True) for path in submissions}
seconds = [time.perf_counter() - wall, sum(os.times()[:4]) - cpu]
scores = {student: {name: each.get_score(name) for name in each.test_files} for student, each in results.items()}
print(json.dumps([scores, seconds]))
