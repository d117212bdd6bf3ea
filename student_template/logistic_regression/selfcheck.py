"""The self-check for a preview inside the course. Students get their own, from `autograder release`."""

from pathlib import Path

from autograder.course.course import find_course
from autograder.recording.cache import recorded_suite
from autograder.selfcheck.checker import Checker

_FOLDER = Path(__file__).resolve().parent
checker = Checker(recorded_suite(find_course(_FOLDER.parents[1]), _FOLDER.name, public=True), _FOLDER)
check = checker.check
