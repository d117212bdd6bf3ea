"""`autograder attempts`."""

from pathlib import Path

import click

from ..classroom import deciding, open_class, read_moment
from ..options import course_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("student")
@click.option("--count", type=int, metavar="N", help="Let attempt N count until new work arrives. 0 is none of them.")
@click.option("--time", metavar="WHEN", help="Say when the counting attempt was handed in, as '2027-03-08 17:00'.")
@click.option("--reason", default="", metavar="TEXT", help="Why, for the log. Needed with --count and --time.")
@click.option("--save", type=click.Path(path_type=Path), metavar="ZIP", help="Write the counting attempt's files here.")
@course_option
@out_option
def attempts(
    assignment: str,
    student: str,
    count: int | None,
    time: str | None,
    reason: str,
    save: Path | None,
    course_folder: Path | None,
    out: Path,
) -> None:
    """List a student's attempts, or choose the one that counts."""
    from ...gradebook.deciding import require_student
    from ...gradebook.history import attempt_history, counting_files_zip
    from ..summary import say

    if count is not None or time:
        if not reason:
            raise click.UsageError("--count and --time need a --reason.")
        with deciding(assignment, student, reason, course_folder, out) as decider, decider.book.transaction():
            if count is not None:
                decider.count_attempt(student, count)
            if time:
                decider.state_time(student, read_moment(time, decider.rules))
    with open_class(assignment, course_folder, out) as (book, rules):
        require_student(book, rules, student)
        say("\n".join(attempt_history(book, rules, student)) or f"{student} has handed in nothing.")
        if save:
            content = counting_files_zip(book, rules, student)
            with save.open("xb") as file:
                file.write(content)
