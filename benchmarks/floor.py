"""The floor: a suite's calls made directly on students' functions, in this process, with nothing checked."""

import os
import time
import warnings
from contextlib import redirect_stdout

import numpy as np
from timing import on_cores

from autograder.wire.calls import decode_batch


def floor_seconds(suite, students):
    """Only defining the functions and calling them is timed. Copying the arguments for each student is not."""
    batches = [(exercise.name, check.recording.batch) for exercise in suite.exercises for check in exercise.checks]
    seconds = 0
    with (
        on_cores(1),
        open(os.devnull, "w") as nowhere,
        redirect_stdout(nowhere),
        np.errstate(all="ignore"),
        warnings.catch_warnings(action="ignore"),
    ):
        for student in students:
            calls = [(name, call) for name, batch in batches for call in decode_batch(batch).calls]
            functions = {}
            start = time.perf_counter()
            exec(student.functions, functions)
            for name, (args, kwargs, *_) in calls:
                try:
                    functions[name](*args, **kwargs)
                except Exception:
                    if not student.wrong:
                        raise
            seconds += time.perf_counter() - start
    return seconds
