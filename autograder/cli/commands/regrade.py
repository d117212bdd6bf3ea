"""`autograder regrade`."""

from pathlib import Path

import click

from ..options import course_option, jobs_option, no_sandbox_option, out_option


@click.command()
@click.argument("assignment")
@click.option("--all", "everything", is_flag=True, help="Reuse no result, even where nothing has changed.")
@course_option
@out_option
@jobs_option
@no_sandbox_option
def regrade(
    assignment: str, everything: bool, course_folder: Path | None, out: Path, jobs: int | None, no_sandbox: bool
) -> None:
    """Grade the stored work again, and show whose score moves.

    Published results stay as they are until `autograder accept`.
    """
    from ...batch.native import native_grader
    from ...batch.pool import LocalPool
    from ...course.course import find_course
    from ...gradebook.database import open_gradebook
    from ...gradebook.results import expire_results
    from ...gradebook.rules import Rules
    from ..grading import UNCONFINED, run_batch
    from ..summary import say

    course = find_course(course_folder)
    rules = Rules.of(course, assignment)
    with open_gradebook(out, durable=False) as book:
        if no_sandbox:
            say(UNCONFINED, err=True)
        grader = native_grader(course, assignment, confined=not no_sandbox, private=[out])
        if everything:
            expire_results(book, assignment)
        run_batch(book, rules, grader, [], LocalPool(jobs), regrade_others=True)
