"""`autograder grade`."""

from pathlib import Path

import click

from ..classroom import course_if_any, existing_file
from ..options import course_option, jobs_option, no_sandbox_option, out_option


@click.command()
@click.argument("assignment")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--roster", type=existing_file, metavar="FILE", help="A class list or the LMS's gradebook export.")
@course_option
@out_option
@jobs_option
@click.option("--cluster", metavar="ADDRESS", help="Grade on the Dask cluster whose scheduler has this address.")
@no_sandbox_option
@click.option("--name", metavar="NAME", help="Otter only: its name in the gradebook. Default: taken from the zip.")
@click.option("--due", metavar="DATE", help="Otter only: the deadline, for the course's late policy.")
@click.option(
    "--step-seconds",
    type=click.FloatRange(min=0.1, max=86400),
    metavar="N",
    help="Otter only: CPU time for one statement or test case. Default: 30.",
)
@click.option("--any-version", is_flag=True, help="Otter only: accept other versions of packages than the zip pins.")
def grade(
    assignment: str,
    paths: tuple[Path, ...],
    roster: Path | None,
    course_folder: Path | None,
    out: Path,
    jobs: int | None,
    cluster: str | None,
    no_sandbox: bool,
    name: str | None,
    due: str | None,
    step_seconds: float | None,
    any_version: bool,
) -> None:
    """Grade files, a class folder or an LMS download.

    ASSIGNMENT is a name from grading.yaml, or the path of an Otter autograder.zip. Work that is unchanged is not graded
    again, so an interrupted run carries on where it stopped.
    """
    from ...gradebook.database import open_gradebook
    from ...gradebook.roster import store_roster
    from ...intake.collecting import collect
    from ...lms.roster import read_roster
    from ...otter_import.importing import set_aside_packages
    from ..grading import (
        UNCONFINED,
        OtterFlags,
        choose_pool,
        prepare,
        refuse_other_assignment,
        refuse_out_inside,
        run_batch,
    )
    from ..summary import say

    refuse_out_inside(out, paths)
    listed = read_roster(roster) if roster else None
    if no_sandbox:
        say(UNCONFINED, err=True)
    flags = OtterFlags(name, due, step_seconds, any_version)
    ready = prepare(assignment, course_folder, out, confined=not no_sandbox, private=paths, flags=flags)
    rules = ready.rules
    course = course_if_any(course_folder)
    own = [course.root / folder for folder in ("assignments", "solutions", "student_template")] if course else []
    collection = collect(paths, rules.name, ready.limits, ready.wanted, skip=[out, *own])
    if ready.imported:
        set_aside_packages(collection, ready.imported)
    for notice in collection.notices:
        say(notice)
    if not collection.entries:
        raise click.ClickException(f"There are no submissions in {', '.join(map(str, paths))}. Check the path.")
    with open_gradebook(out, create=True, durable=False) as book, ready.kept_in(book):
        refuse_other_assignment(book, ready, collection.entries)
        if listed:
            store_roster(book, rules.name, listed)
        # Trust in the files named here does not extend to everything else in the gradebook.
        pool = choose_pool(jobs, cluster)
        run_batch(book, rules, ready.grader, collection.entries, pool, regrade_others=not no_sandbox)
