"""Messages on a stream: a head of bounded size, then raw bytes."""

import json
import os
import struct
from collections.abc import Callable
from typing import Any

from .values import WireError

_LENGTHS = struct.Struct("=II")
_FIRST_READ = 1 << 16
# Parsed JSON takes many times its size in memory, so the head gets only part of a message's allowance.
HEAD_SHARE = 8

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def send(descriptor: int, head: bytes, body: bytes = b"", wait: Callable[[], None] | None = None) -> None:
    """`wait` blocks until a non-blocking descriptor can take more."""
    rest: bytes | memoryview = _LENGTHS.pack(len(head), len(body)) + head + body
    while True:
        try:
            if (written := os.write(descriptor, rest)) == len(rest):
                return
            rest = memoryview(rest)[written:]
        except BlockingIOError:
            if wait is None:
                raise
            wait()


def receive(descriptor: int, limit: int, wait: Callable[[], None] | None = None) -> tuple[bytes, bytes]:
    """The one message in flight. Raises EOFError when the other side has gone. `wait` runs before each read."""
    chunks: list[bytes] = []
    have, need, head_end = 0, _LENGTHS.size, 0
    while have < need:
        if wait:
            wait()
        chunk = os.read(descriptor, need - have if head_end else _FIRST_READ)
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        have += len(chunk)
        if not head_end and have >= need:
            head, body = _LENGTHS.unpack_from(b"".join(chunks))
            if head > limit // HEAD_SHARE or body > limit:
                raise WireError("a reply is too large")
            head_end = need + head
            need = head_end + body
    if have > need:
        raise WireError("a reply is longer than it says")
    message = b"".join(chunks)
    return message[_LENGTHS.size : head_end], message[head_end:]


def parse_head(head: bytes) -> dict[str, Any]:
    try:
        parsed = json.loads(head)
    except (ValueError, RecursionError) as error:
        raise WireError("a reply is not JSON") from error
    if not isinstance(parsed, dict):
        raise WireError("a reply is not a JSON object")
    return parsed


def text(value: Any, most: int = 2000) -> str:
    """A worker's text, cut to length and free of what cannot be written as UTF-8."""
    if not isinstance(value, str):
        raise WireError("a reply has something else in place of text")
    return (value if len(value) <= most else value[:most] + "…").encode(errors="replace").decode()


def texts(values: Any, most: int = 100) -> list[str]:
    if not isinstance(values, list):
        raise WireError("a reply has something else in place of a list")
    return [text(value) for value in values[:most]]
