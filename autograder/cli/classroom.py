"""What the gradebook's commands share: their arguments, and opening an assignment's records."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ..course.course import Course
    from ..gradebook.database import Gradebook
    from ..gradebook.deciding import Decider
    from ..gradebook.rules import Rules

existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
reason_option = click.option("--reason", required=True, metavar="TEXT", help="Why, for the log. Students never see it.")
undo_option = click.option("--undo", is_flag=True, help="Withdraw the earlier decision.")


@contextmanager
def open_class(
    assignment: str, course_folder: Path | None, out: Path, *, create: bool = False
) -> Iterator[tuple["Gradebook", "Rules"]]:
    from ..course.course import find_course
    from ..gradebook.database import open_gradebook
    from ..gradebook.rules import Rules
    from ..otter_import.assignment import kept_assignment, rules_of
    from ..otter_import.final_grades import write_final_grades

    imported = kept_assignment(out, assignment)
    if imported:
        rules: Rules = rules_of(imported, course_if_any(course_folder))
    else:
        with naming_imported(out):
            rules = Rules.of(find_course(course_folder), assignment)
    with open_gradebook(out, create=create) as book:
        yield book, rules
        if imported:
            write_final_grades(book, imported)


def every_assignment(course_folder: Path | None, out: Path) -> list["Rules"]:
    """The course's own, then those from Otter."""
    from ..course.course import find_course
    from ..gradebook.rules import Rules
    from ..otter_import.assignment import kept_assignment, kept_names, rules_of

    imported = [one for name in kept_names(out) if (one := kept_assignment(out, name))]
    course = course_if_any(course_folder) if imported else find_course(course_folder)
    own = {name: Rules.of(course, name) for name in course.assignments} if course else {}
    return list((own | {one.name: rules_of(one, course) for one in imported}).values())


def course_if_any(course_folder: Path | None) -> "Course | None":
    """An assignment from Otter needs no course, but follows the settings of one that is there."""
    from ..course.course import SETTINGS_FILE, find_course

    is_near = any((place / SETTINGS_FILE).is_file() for place in (Path.cwd(), *Path.cwd().parents))
    return find_course(course_folder) if course_folder or is_near else None


@contextmanager
def naming_imported(out: Path) -> Iterator[None]:
    """Adds the assignments from Otter to a complaint that a name, or the course, is unknown."""
    from ..model.errors import CourseError
    from ..otter_import.assignment import kept_names

    try:
        yield
    except CourseError as error:
        if names := kept_names(out):
            raise CourseError(f"{error} Assignments from Otter in {out}: {', '.join(names)}.") from None
        raise


@contextmanager
def deciding(assignment: str, student: str, reason: str, course_folder: Path | None, out: Path) -> Iterator["Decider"]:
    """Afterwards, brings the reports up to date and says where the student now stands."""
    from ..batch.outputs import write_outputs
    from ..gradebook.deciding import Decider
    from .summary import print_student

    with open_class(assignment, course_folder, out) as (book, rules):
        yield Decider(book, rules, user_name(), reason)
        write_outputs(book, rules)
        print_student(book, rules, student)


def user_name() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (KeyError, OSError):
        # A container may run under an id that has no name.
        return "unknown"


def read_moment(text: str, rules: "Rules") -> datetime:
    from ..course.course import DEADLINE_FORMS, parse_deadline

    try:
        return parse_deadline(text, rules.zone)
    except ValueError:
        raise click.ClickException(f"{text!r} is not a date. Allowed: {DEADLINE_FORMS}.") from None
