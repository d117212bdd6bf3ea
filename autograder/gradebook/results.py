"""Each attempt's results: the graded one, the public one, and one proposed to replace a published one."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from ..model.result import Result
from .database import Gradebook

Kind = Literal["graded", "public", "proposed"]
_DECODER = msgspec.json.Decoder(Result)


@dataclass(frozen=True)
class ResultHead:
    """What can be known of a stored result without reading it."""

    fingerprint: str
    status: str
    score: float
    checksum: str

    @property
    def sound(self) -> bool:
        return self.status != "grader_fault"

    def stands_for(self, fingerprint: str) -> bool:
        """Whether the grader with this fingerprint would give the same result again."""
        return self.sound and self.fingerprint == fingerprint


@dataclass(frozen=True)
class PackedResult:
    """Ready to store, so that the process which graded can do the packing too."""

    head: ResultHead
    body: bytes

    @classmethod
    def of(cls, result: Result, fingerprint: str) -> "PackedResult":
        body = encode(result)
        return cls(ResultHead(fingerprint, result.status, result.score, hashlib.sha256(body).hexdigest()), body)

    def unpack(self) -> Result:
        return _DECODER.decode(self.body)


def encode(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # A student's text can hold half of a surrogate pair.
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def put_result(book: Gradebook, attempt: int, kind: Kind, packed: PackedResult) -> None:
    """Replaces whatever is there. Graded results go through `publishing.record_result`, which guards published ones."""
    head = packed.head
    values = (attempt, kind, head.fingerprint, head.status, head.score, head.checksum, packed.body)
    book.run("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", *values)


def drop_result(book: Gradebook, attempt: int, kind: Kind) -> None:
    book.run("DELETE FROM results WHERE attempt = ? AND kind = ?", attempt, kind)


def expire_results(book: Gradebook, assignment: str) -> None:
    """They stay in force, but the next run reuses none of them."""
    query = "UPDATE results SET fingerprint = '' WHERE attempt IN (SELECT attempt FROM counting WHERE assignment = ?)"
    book.run(query, assignment)


def result_head(book: Gradebook, attempt: int, kind: Kind = "graded") -> ResultHead | None:
    query = "SELECT fingerprint, status, score, checksum FROM results WHERE attempt = ? AND kind = ?"
    row = book.run(query, attempt, kind).fetchone()
    return ResultHead(*row) if row else None


def packed_result(book: Gradebook, attempt: int, kind: Kind = "graded") -> PackedResult | None:
    query = "SELECT fingerprint, status, score, checksum, body FROM results WHERE attempt = ? AND kind = ?"
    row = book.run(query, attempt, kind).fetchone()
    return PackedResult(ResultHead(*row[:4]), row[4]) if row else None


def read_result(book: Gradebook, attempt: int, kind: Kind = "graded") -> Result | None:
    packed = packed_result(book, attempt, kind)
    return packed.unpack() if packed else None
