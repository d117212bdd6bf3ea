"""`autograder serve`."""

import os
import re
from pathlib import Path

import click

from ..classroom import user_name
from ..options import course_option, jobs_option, no_sandbox_option, out_option


def _address(context: click.Context, option: click.Parameter, url: str) -> str:
    if url and not re.fullmatch(r"https?://[^/?#@\s]+/?", url):
        raise click.BadParameter("Give a scheme and a host with no path, such as https://grades.example.edu.")
    return url.rstrip("/")


url_option = click.option(
    "--url", default="", callback=_address, metavar="URL", help="The address that students use, for their links."
)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="Where to listen.")
@url_option
@course_option
@out_option
@jobs_option
@no_sandbox_option
def serve(
    port: int, host: str, url: str, course_folder: Path | None, out: Path, jobs: int | None, no_sandbox: bool
) -> None:
    """Run the portal, where students hand in and get feedback at once.

    The first run gives you a link to sign in with. From there, upload a roster and issue the students' links.
    """
    from ...course.course import find_course
    from ...gradebook.database import open_gradebook
    from ...portal.links import remember_address
    from ...portal.serving import how_to_sign_in, listen, only_portal_of, prove_confinement, serve_until_stopped
    from ...portal.site import Site
    from ..grading import UNCONFINED

    course = find_course(course_folder)
    if no_sandbox:
        click.echo(UNCONFINED, err=True)
    with open_gradebook(out, create=True) as book, only_portal_of(out):
        prove_confinement(course, out, not no_sandbox)
        listener, local = listen(host, port)
        remember_address(book, url or local)
        click.echo(how_to_sign_in(book, url or local, user_name()))
        click.echo(f"The portal is at {url or local}{f', by way of {local}' if url else ''}. Ctrl-C stops it.")
        # Each job keeps several processes, and eight at once outrun any class's deadline.
        jobs = jobs or min(os.cpu_count() or 1, 8)
        serve_until_stopped(Site(course, out.resolve(), url=url, jobs=jobs, confined=not no_sandbox), listener)
