"""Reads a request's body, within a limit, and only once it is known who sent it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from fastapi import Request
from starlette.types import Message

from ..intake.paths import base_name, safe_path, shown
from ..lms.tables import parse_number
from ..model.limits import MB
from .errors import Refusal

MOST_FILES = 50
_ENVELOPE = 64 * 1024


@dataclass(frozen=True)
class Form:
    fields: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    arrived: datetime = field(default_factory=lambda: datetime.now(UTC))
    """When its last byte came, so that a request held open past a deadline gains nothing."""

    def text(self, name: str) -> str:
        return self.fields.get(name, "").replace("\r\n", "\n").strip()

    def required(self, name: str) -> str:
        if not self.text(name):
            raise Refusal(f"The {name} is missing. Fill it in, and send the form again.")
        return self.text(name)

    def number(self, name: str) -> float:
        number = parse_number(self.required(name))
        if number is None:
            raise Refusal(f"The {name}, {shown(self.text(name))}, is not a number. Write it as 2 or 1.5.")
        return number

    @contextmanager
    def saved_file(self) -> Iterator[Path]:
        if len(self.files) != 1:
            raise Refusal("Choose one file, and send the form again.")
        [(name, content)] = self.files.items()
        with tempfile.TemporaryDirectory(prefix="autograder-upload-") as folder:
            Path(folder, name).write_bytes(content)
            yield Path(folder, name)


async def read_form(request: Request, megabytes: int) -> Form:
    """`megabytes` is the most that its files may hold together."""
    most, received = megabytes * MB + _ENVELOPE, 0
    limit = f"{megabytes} MB" if megabytes else f"{_ENVELOPE // 1024} KB"
    advice = " Clear the notebook's outputs, leave out data files, and try again." if megabytes else ""
    too_large = Refusal(f"That is more than the limit of {limit}, so nothing was stored.{advice}", 413)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most:
            raise too_large
        return message

    async with Request(request.scope, receive).form(max_files=MOST_FILES, max_fields=20) as parts:
        form = Form()
        for key, part in parts.multi_items():
            if isinstance(part, str):
                form.fields[key] = part
            elif part.filename:
                form.files[_file_name(part.filename, form)] = await part.read()
    if sum(map(len, form.files.values())) > megabytes * MB:
        raise too_large
    return form


def _file_name(sent: str, form: Form) -> str:
    name = safe_path(base_name(sent.replace("\\", "/")))
    if name is None:
        raise Refusal(f"{shown(sent)} cannot be a file's name, so nothing was stored. Rename it.")
    if name in form.files:
        raise Refusal(f"Two files are called {shown(name)}, so nothing was stored. Send one, or zip their folders.")
    return name
