"""Hands your work in to the course's portal. Save it first.

In a terminal:  python submit.py [FILE ...]
In a notebook:  import submit; submit.submit()

With no file named, it sends the notebooks and scripts in this folder. It asks for your personal link, or reads it from
the environment variable AUTOGRADER_LINK. Never type the link into a cell: it would be saved with the notebook.
"""

import getpass
import hashlib
import http.client
import json
import os
import re
import secrets
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).resolve().parent
_HANDED_OUT = re.compile(r"\..*|(selfcheck|submit|conftest|test_.*)\.py")
_LINK = re.compile(r"(?P<address>https?://[\w.:\[\]-]+)/sign-in#(?P<token>[0-9a-f]+)", re.ASCII)
_SECONDS_FOR_REPORT = 60
_remembered: list[str] = []


class _Problem(Exception):
    """Printed without a traceback. Its text never holds the link."""


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the token to another address."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


class _Portal:
    def __init__(self, link: str, assignment: str) -> None:
        parts = _LINK.search(link)
        if parts is None:
            raise _Problem("That is not a personal link. Paste all of it, from http to the end.")
        self.address, self.token, self.assignment = parts["address"], parts["token"], assignment

    def ask(self, path: str = "", files: dict[str, bytes] | None = None) -> Any:
        headers, body = {"Authorization": f"Bearer {self.token}"}, None
        if files:
            boundary = secrets.token_hex(16)
            headers["Content-Type"], body = f"multipart/form-data; boundary={boundary}", _multipart(files, boundary)
        request = urllib.request.Request(f"{self.address}/api/assignments/{self.assignment}{path}", body, headers)
        try:
            with urllib.request.build_opener(_NoRedirects).open(request, timeout=120) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as error:
            if error.headers.get_content_type() == "application/json":
                raise _Problem(json.load(error).get("error", error.reason)) from None
            raise _Problem(f"{self.address} answered {error.code} {error.reason}. Try it in a browser.") from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise _Problem(f"No answer from {self.address} ({error}). It is safe to try again.") from None


def submit(*files: str | Path) -> None:
    """Hands in the files named, or else the notebooks and scripts in this folder."""
    _run(files)


def _run(names: tuple[str | Path, ...]) -> bool:
    try:
        portal, receipt = _hand_in(_read(names))
    except _Problem as problem:
        _remembered.clear()
        print(f"NOT handed in. {problem}", file=sys.stderr)
        return False
    late = f", {receipt['late_days']} day(s) late" if receipt["late_days"] else ""
    print(f"\nReceipt: attempt {receipt['attempt']}, received {receipt['time']}{late}.")
    for name, checksum in receipt["sha256"].items():
        print(f"  SHA-256 {checksum}  {name}")
    counts = "This is the attempt that counts" if receipt["counts"] else "Another attempt counts"
    print(f"{counts}. Attempts left: {receipt['attempts_left']}.\n", flush=True)
    print(_report(portal, receipt) or f"Your work is in. Its report will appear at {portal.address}.")
    return True


def _read(names: tuple[str | Path, ...]) -> dict[str, bytes]:
    if any("/sign-in#" in str(name) for name in names):
        raise _Problem("Give the link only when asked for it. Delete it from where you typed it, and run this again.")
    own = [path for path in sorted(_FOLDER.iterdir()) if path.suffix in (".py", ".ipynb")]
    paths = [Path(name) for name in names] or [path for path in own if not _HANDED_OUT.fullmatch(path.name)]
    if not paths:
        raise _Problem(f"There is no notebook or script in {_FOLDER}. Name the file to send.")
    files = {}
    for path in paths:
        name = re.sub(r'["\\\x00-\x1f\ud800-\udfff]', "_", path.name)
        if name in files:
            raise _Problem(f"Two files are called {name}. Send one, or zip their folders.")
        try:
            files[name] = path.read_bytes()
        except OSError as error:
            raise _Problem(f"Cannot read {path}: {error.strerror}.") from None
        print(f"Sending {name}, as it was saved at {time.ctime(path.stat().st_mtime)}.")
    return files


def _hand_in(files: dict[str, bytes]) -> tuple[_Portal, Any]:
    try:
        assignment = (_FOLDER / "_autograder" / "assignment").read_text(encoding="utf-8")
    except OSError:
        raise _Problem("Keep submit.py in the handout's folder, beside `_autograder`.") from None
    link = os.environ.get("AUTOGRADER_LINK") or "".join(_remembered) or _prompt("Your personal link: ", hidden=True)
    portal = _Portal(link, assignment)
    terms = portal.ask()
    _remembered[:] = [link]
    if holders := [name for name, content in files.items() if portal.token.encode() in content]:
        raise _Problem(f"{holders[0]} holds your personal link. Delete it there, save, and try again.")
    if sum(map(len, files.values())) > terms["megabytes"] * 2**20 or len(files) > terms["files"]:
        limits = f"{terms['megabytes']} MB and {terms['files']} files"
        raise _Problem(f"The limits are {limits}. Clear the notebook's outputs, or name only the file to send.")
    if terms["replaces_work_at_a_penalty"]:
        question = f"This is late. It replaces your earlier attempt, and loses {terms['late_percent']:g}%. Send? [y/N] "
        if not _prompt(question, hidden=False).strip().lower().startswith("y"):
            raise _Problem("Your earlier attempt still counts.")
    print(f"Handing in as {terms['student']}.")
    receipt = portal.ask("/attempts", files)
    if sorted(receipt["sha256"].values()) != sorted(hashlib.sha256(data).hexdigest() for data in files.values()):
        raise _Problem("The files were changed on the way. Send them again.")
    return portal, receipt


def _prompt(question: str, *, hidden: bool) -> str:
    try:
        # Jupyter puts its own getpass here, whose answer stays out of the cell's output.
        return getpass.getpass(question) if hidden else input(question)
    except (EOFError, NotImplementedError):
        raise _Problem(f"There is no one to ask: {question.strip()} Run this in a terminal.") from None


def _report(portal: _Portal, receipt: Any) -> str:
    pause, give_up = 0.1, time.monotonic() + _SECONDS_FOR_REPORT
    try:
        while receipt["checking"] and time.monotonic() < give_up:
            time.sleep(pause)
            pause = min(2 * pause, 3)
            receipt = portal.ask(f"/attempts/{receipt['attempt']}")
    except _Problem:
        return ""
    return str(receipt["report"])


def _multipart(files: dict[str, bytes], boundary: str) -> bytes:
    parts = [
        f'--{boundary}\r\nContent-Disposition: form-data; name="files"; filename="{name}"\r\n\r\n'.encode() + content
        for name, content in files.items()
    ]
    return b"\r\n".join([*parts, f"--{boundary}--\r\n".encode()])


if __name__ == "__main__":
    if {"-h", "--help"} & set(sys.argv):
        print(__doc__)
    else:
        sys.exit(not _run(tuple(sys.argv[1:])))
