"""Finds a course, and answers questions about its assignments."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ..model.errors import CourseError
from ..model.result import Reveal
from .parsing import bad_setting, read_settings
from .settings import AssignmentSettings, ExerciseSettings, LatePolicy, Settings

SETTINGS_FILE = "grading.yaml"
DEADLINE_FORMS = "a date as 2027-03-01 (the end of that day), or 2027-03-01 17:00"


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    exercises: dict[str, ExerciseSettings]
    """In the order that students meet them, questions included."""
    due: datetime | None
    late: LatePolicy
    feedback: Reveal


@dataclass(frozen=True)
class Course:
    root: Path
    settings: Settings
    zone: tzinfo
    assignments: dict[str, Assignment]

    def assignment(self, name: str) -> Assignment:
        if name not in self.assignments:
            known = ", ".join(self.assignments) or "none yet"
            raise CourseError(f"There is no assignment `{name}` in {SETTINGS_FILE}. Its assignments: {known}.")
        return self.assignments[name]


def find_course(folder: Path | None = None) -> Course:
    """The course in `folder`, or else in the current folder or the nearest one above it."""
    places = [folder] if folder else [Path.cwd(), *Path.cwd().parents]
    for place in places:
        if (place / SETTINGS_FILE).is_file():
            settings = read_settings(place / SETTINGS_FILE)
            zone = _zone(settings)
            assignments = {name: _assignment(name, own, settings, zone) for name, own in settings.assignments.items()}
            return Course(place.resolve(), settings, zone, assignments)
    where = f"in {folder}" if folder else "in this folder or above it"
    raise CourseError(f"There is no {SETTINGS_FILE} {where}. Pass --course DIR, or start with `autograder init DIR`.")


def parse_deadline(text: str, zone: tzinfo) -> datetime:
    """Raises ValueError for anything but year-first dates, since 01/02 is ambiguous."""
    parts = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ Tt]+(\d\d?)(:.+))?", text.strip())
    if not parts:
        raise ValueError(text)
    year, month, day, hour, rest = parts.groups()
    clock = f"{hour:0>2}{rest.replace(' ', '')}" if hour else "23:59:59.999999"
    moment = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{clock}")
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _zone(settings: Settings) -> tzinfo:
    if settings.timezone is None:
        if any(assignment.due for assignment in settings.assignments.values()):
            raise CourseError(f"{SETTINGS_FILE}: a `due` date needs `timezone`, such as `timezone: Europe/London`.")
        return UTC
    try:
        return ZoneInfo(settings.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise bad_setting("timezone", settings.timezone, "a name such as UTC or America/New_York") from None


def _assignment(name: str, own: AssignmentSettings, settings: Settings, zone: tzinfo) -> Assignment:
    try:
        due = parse_deadline(own.due, zone) if own.due else None
    except ValueError:
        raise bad_setting(f"assignments.{name}.due", own.due, DEADLINE_FORMS) from None
    exercises = {
        exercise: entry if isinstance(entry, ExerciseSettings) else ExerciseSettings(entry)
        for exercise, entry in own.exercises.items()
    }
    title = own.title or name.replace("_", " ").capitalize()
    return Assignment(name, title, exercises, due, own.late or settings.late, own.feedback or settings.feedback)
