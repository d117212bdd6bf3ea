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
    from ...gradebook.database import open_gradebook
    from ...gradebook.results import expire_results
    from ..grading import UNCONFINED, choose_pool, prepare, run_batch
    from ..summary import say

    with open_gradebook(out, durable=False) as book:
        if no_sandbox:
            say(UNCONFINED, err=True)
        ready = prepare(assignment, course_folder, out, confined=not no_sandbox)
        if everything:
            expire_results(book, ready.rules.name)
        with ready.kept_in(book):
            run_batch(book, ready.rules, ready.grader, [], choose_pool(jobs, None), regrade_others=True)
