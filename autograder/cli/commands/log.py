"""`autograder log`."""

from pathlib import Path

import click

from ..classroom import open_class
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("student", required=False)
@course_option
@out_option
def log(assignment: str, student: str | None, course_folder: Path | None, out: Path) -> None:
    """Show who decided what, when and why."""
    from ...gradebook.deciding import require_student
    from ...gradebook.history import decision_history
    from ..summary import say

    with open_class(assignment, course_folder, out) as (book, rules):
        if student:
            require_student(book, rules, student)
        say("\n".join(decision_history(book, rules, student)) or "Nothing has been decided by hand.")
