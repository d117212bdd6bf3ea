"""The course as it is on disk now, so that a new deadline or a corrected check needs no restart."""

import threading

from ..course.course import SETTINGS_FILE, Course, find_course
from ..model.errors import CourseError


class LiveCourse:
    def __init__(self, course: Course) -> None:
        self._course, self._lock = course, threading.Lock()
        self._text: bytes | None = None
        self.problem = ""

    def current(self) -> Course:
        """A slip in grading.yaml must not stop students handing in, so the last sound version stays in force."""
        with self._lock:
            try:
                text = (self._course.root / SETTINGS_FILE).read_bytes()
                if text != self._text:
                    self._text = text
                    self._course, self.problem = find_course(self._course.root), ""
            except (CourseError, OSError) as error:
                self._text, self.problem = None, f"{error} The settings from before this change are still in force."
            return self._course


def sources_stamp(course: Course, name: str) -> object:
    """Changes whenever the assignment's suites or handout might."""
    shared, solutions = course.root / "assignments", course.root / "solutions"
    paths = [*shared.glob("*"), *(shared / name).rglob("*"), *(solutions / name).glob("*")]
    stats = {str(path): path.stat() for path in paths if path.is_file() and "__pycache__" not in path.parts}
    return course.settings, {path: (stat.st_size, stat.st_ctime_ns) for path, stat in stats.items()}
