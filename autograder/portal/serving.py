"""Starts the portal: proves that it can grade, takes its port and its gradebook, and lets the first instructor in."""

import fcntl
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn

from ..course.course import SETTINGS_FILE, Course
from ..gradebook.accounts import accounts
from ..gradebook.database import Gradebook
from ..model.errors import AutograderError
from ..sandbox.policy import Policy
from ..sandbox.sandbox import Sandbox
from .app import create_app
from .links import FIRST_LINK_FILE, issue_instructor_link
from .site import Site

_SECONDS_TO_STOP = 5


def prove_confinement(course: Course, out: Path, confined: bool) -> None:
    """Now, and not when the first student hands in."""
    settings, private = course.settings, [course.root, course.root / SETTINGS_FILE, out]
    with Sandbox(Policy(settings.limits, settings.packages, settings.ready_made_solvers, private, confined)):
        pass


@contextmanager
def only_portal_of(out: Path) -> Iterator[None]:
    with (out / "portal.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise AutograderError(f"A portal is already running on {out}. Stop it, or pass another --out.") from None
        yield


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """The socket, and the address at which this machine reaches it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise AutograderError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from None
    # Accepted sockets inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return listener, f"http://{shown}:{listener.getsockname()[1]}"


def how_to_sign_in(book: Gradebook, address: str, name: str) -> str:
    """Output that is not a terminal is probably a log, so the first link then goes into a private file."""
    if any(account.used_at for account in accounts(book, "instructor").values()):
        return "Lost your link? Run `autograder links --instructor NAME` for a new one."
    if name in accounts(book, "instructor") and not (book.folder / FIRST_LINK_FILE).exists():
        return f"Sign in with the link that was issued to {name}, or run `autograder links --instructor NAME`."
    url, path = issue_instructor_link(book, address, name).url, book.folder / FIRST_LINK_FILE
    with open(path, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(f"{url}\n")
    if sys.stdout.isatty():
        return f"Sign in as the instructor with this link, and keep it as you would a password:\n\n  {url}\n"
    return f"Your instructor's sign-in link is in {path}. Keep a copy: the file is removed when you sign in."


def serve_until_stopped(site: Site, listener: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(site),
        log_level="warning",
        access_log=False,
        server_header=False,
        lifespan="off",
        timeout_graceful_shutdown=_SECONDS_TO_STOP,
    )
    # Every SQLite call gives up the interpreter's lock. By default, getting it back can take 5 ms each time.
    sys.setswitchinterval(0.0005)
    # Uvicorn raises the signal again once it has stopped, and by default SIGTERM would then skip our clearing up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with site.running(), suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
