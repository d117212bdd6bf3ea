"""`autograder audit`."""

import os
from pathlib import Path

import click

from ..options import course_option, jobs_option, no_sandbox_option


@click.command()
@click.argument("assignment", required=False)
@click.option("--seeds", type=click.IntRange(min=1), default=1, metavar="N", help="Repeat on N - 1 fresh draws.")
@jobs_option
@no_sandbox_option
@course_option
def audit(assignment: str | None, seeds: int, jobs: int | None, no_sandbox: bool, course_folder: Path | None) -> None:
    """Test the checks: are they fair, and do they catch what is wrong?"""
    from ...audit.audit import audit_assignment
    from ...course.course import find_course

    course = find_course(course_folder)
    failed = False
    for name in [assignment] if assignment else course.assignments:
        found = audit_assignment(course, name, seeds=seeds, jobs=jobs or os.cpu_count() or 1, confined=not no_sandbox)
        tried = ", ".join(f"{kind}: {count}" for kind, count in found.tried.items())
        click.echo(f"{name}: {'FAILED' if found.problems else 'passed'} ({tried})")
        for problem in found.problems:
            click.echo(f"  - {problem}".replace("\n", "\n    "))
        failed |= bool(found.problems)
    if failed:
        raise SystemExit(1)
