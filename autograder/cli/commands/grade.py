"""`autograder grade`."""

from pathlib import Path

import click

from ..classroom import existing_file
from ..options import course_option, jobs_option, no_sandbox_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--roster", type=existing_file, metavar="FILE", help="A class list or the LMS's gradebook export.")
@course_option
@out_option
@jobs_option
@no_sandbox_option
def grade(
    assignment: str,
    paths: tuple[Path, ...],
    roster: Path | None,
    course_folder: Path | None,
    out: Path,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Grade files, a class folder or an LMS download.

    Work that is unchanged is not graded again, so an interrupted run carries on where it stopped.
    """
    from ...batch.native import native_grader
    from ...batch.pool import LocalPool
    from ...course.course import find_course
    from ...gradebook.database import open_gradebook
    from ...gradebook.roster import store_roster
    from ...gradebook.rules import Rules
    from ...intake.collecting import collect
    from ...lms.roster import read_roster
    from ..grading import UNCONFINED, refuse_out_inside, run_batch
    from ..summary import say

    course = find_course(course_folder)
    rules = Rules.of(course, assignment)
    refuse_out_inside(out, paths)
    listed = read_roster(roster) if roster else None
    if no_sandbox:
        say(UNCONFINED, err=True)
    grader = native_grader(course, assignment, confined=not no_sandbox, private=[out, *paths])
    collection = collect(paths, assignment, course.settings.limits, grader.wanted)
    for notice in collection.notices:
        say(notice)
    if not collection.entries:
        raise click.ClickException(f"There are no submissions in {', '.join(map(str, paths))}. Check the path.")
    with open_gradebook(out, create=True, durable=False) as book:
        if listed:
            store_roster(book, assignment, listed)
        # Trust in the files named here does not extend to everything else in the gradebook.
        run_batch(book, rules, grader, collection.entries, LocalPool(jobs), regrade_others=not no_sandbox)
