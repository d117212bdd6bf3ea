"""`autograder links`."""

from pathlib import Path

import click

from ..classroom import existing_file
from ..options import course_option, out_option
from .serve import url_option


@click.command()
@click.argument("students", metavar="[STUDENT]...", nargs=-1)
@click.option("--roster", type=existing_file, metavar="FILE", help="Store this class list first.")
@click.option("--instructor", default="", metavar="NAME", help="An instructor's link, in place of students'.")
@click.option("--revoke", is_flag=True, help="End the links of those named, and sign them out.")
@url_option
@course_option
@out_option
def links(
    students: tuple[str, ...],
    roster: Path | None,
    instructor: str,
    revoke: bool,
    url: str,
    course_folder: Path | None,
    out: Path,
) -> None:
    """Issue or revoke personal links to the portal.

    Prints new links as CSV, once: they are not stored. A new link ends that person's old one. With no STUDENT, it
    issues links to everyone on the roster who has never had one.
    """
    from ...course.course import find_course
    from ...gradebook.accounts import revoke_token
    from ...gradebook.database import open_gradebook
    from ...lms.roster import read_roster
    from ...portal import links as portal

    if instructor and (students or roster):
        raise click.UsageError("Give either students or --instructor.")
    if revoke and (roster or not (students or instructor)):
        raise click.UsageError("--revoke needs a STUDENT or --instructor NAME, and no --roster.")
    find_course(course_folder)
    with open_gradebook(out, create=bool(url)) as book, book.transaction():
        if revoke:
            for person in students or [instructor]:
                revoke_token(book, "instructor" if instructor else "student", person)
            click.echo(f"Links revoked: {len(students) or 1}.")
            return
        address = url or portal.last_address(book)
        if address is None:
            raise click.UsageError("The portal has not run on this gradebook yet, so give its address with --url.")
        if roster:
            portal.store_course_roster(book, read_roster(roster))
        if instructor:
            issued = [portal.issue_instructor_link(book, address, instructor)]
            (out / portal.FIRST_LINK_FILE).unlink(missing_ok=True)
        elif not portal.listed_people(book):
            raise click.UsageError("There is no roster yet. Give one with --roster FILE.")
        else:
            issued = portal.issue_links(book, address, students or portal.people_to_invite(book))
    click.echo(portal.links_table(issued), nl=False)
    if not issued:
        click.echo("Everyone on the roster has had a link. Name a STUDENT to replace theirs.", err=True)
