"""What the gradebook's commands share: their arguments, and opening an assignment's records."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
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

    rules = Rules.of(find_course(course_folder), assignment)
    with open_gradebook(out, create=create) as book:
        yield book, rules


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
