"""Keeps every attempt's files, and knows which attempt counts for each student."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ..model.submission import Attempt
from .database import Gradebook, now
from .rules import Rules

_COLUMNS = "id, attempts.student, name, checksum, submitted_at, origin, problem, stored_at"


@dataclass(frozen=True)
class StoredAttempt:
    """An attempt without its files."""

    id: int
    student: str
    name: str
    checksum: str
    """Of all its files and their names."""
    submitted_at: datetime | None
    origin: dict[str, str]
    problem: str
    stored_at: datetime


def add_attempt(book: Gradebook, rules: Rules, attempt: Attempt) -> StoredAttempt:
    """Stores the attempt unless it is there already, and lets it count if it is the student's latest."""
    checksums = checksums_of(attempt.files)
    contents = [sorted(checksums.items()), attempt.problem, attempt.left_out]
    checksum = hashlib.sha256(json.dumps(contents).encode()).hexdigest()
    student = storable(attempt.student)
    with book.transaction():
        earlier = attempts_of(book, rules.name, student)
        current = counting_attempt(book, rules.name, student)
        known = _same_attempt(rules, attempt, checksum, earlier, current)
        if known is None:
            stored = _insert(book, rules.name, attempt, checksum, checksums)
        else:
            stored = _with_latest_origin(book, known, attempt)
        if known and book.value(
            "SELECT chosen FROM counting WHERE assignment = ? AND student = ?", rules.name, student
        ):
            return stored
        if current is None or _displaces(rules, stored, current, earlier, is_new=known is None):
            set_counting(book, rules.name, student, stored.id)
    return stored


def attempts_of(book: Gradebook, assignment: str, student: str) -> list[StoredAttempt]:
    """In the order that they were stored."""
    query = f"SELECT {_COLUMNS} FROM attempts WHERE assignment = ? AND student = ? ORDER BY id"
    return [_stored(row) for row in book.run(query, assignment, student)]


def counting_attempt(book: Gradebook, assignment: str, student: str) -> StoredAttempt | None:
    attempt = book.value("SELECT attempt FROM counting WHERE assignment = ? AND student = ?", assignment, student)
    return None if attempt is None else attempt_by_id(book, attempt)


def counting_attempts(book: Gradebook, assignment: str) -> list[StoredAttempt]:
    query = f"""SELECT {_COLUMNS} FROM counting JOIN attempts ON id = attempt
        WHERE counting.assignment = ? ORDER BY counting.student"""
    return [_stored(row) for row in book.run(query, assignment)]


def attempt_by_id(book: Gradebook, attempt: int) -> StoredAttempt:
    return _stored(book.run(f"SELECT {_COLUMNS} FROM attempts WHERE id = ?", attempt).fetchone())


def set_counting(book: Gradebook, assignment: str, student: str, attempt: int | None, *, chosen: bool = False) -> None:
    """An attempt that a person has `chosen` gives way only to new work."""
    if attempt is None:
        book.run("DELETE FROM counting WHERE assignment = ? AND student = ?", assignment, student)
    else:
        book.run("INSERT OR REPLACE INTO counting VALUES (?, ?, ?, ?)", assignment, student, attempt, chosen)


def with_files(book: Gradebook, stored: StoredAttempt) -> Attempt:
    query = "SELECT path, content FROM attempt_files JOIN files USING (checksum) WHERE attempt = ? ORDER BY path"
    files = {path.decode(errors="surrogatepass"): content for path, content in book.run(query, stored.id)}
    left_out = tuple(json.loads(book.value("SELECT left_out FROM attempts WHERE id = ?", stored.id)))
    return Attempt(stored.student, files, stored.name, stored.submitted_at, stored.origin, stored.problem, left_out)


def checksums_of(files: dict[str, bytes]) -> dict[str, str]:
    return {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}


def stored_checksums(book: Gradebook, attempt: int) -> dict[str, str]:
    """Each file's SHA-256, by its path."""
    rows = book.run("SELECT path, checksum FROM attempt_files WHERE attempt = ? ORDER BY path", attempt)
    return {path.decode(errors="surrogatepass"): checksum for path, checksum in rows}


def _same_attempt(
    rules: Rules, attempt: Attempt, checksum: str, earlier: list[StoredAttempt], current: StoredAttempt | None
) -> StoredAttempt | None:
    same_files = [other for other in earlier if other.checksum == checksum]
    if attempt.submitted_at is None:
        # A copy with no time of files that came with one must not wipe that time, and the lateness with it.
        return current if current in same_files else next(reversed(same_files), None)
    moment = rules.instant(attempt.submitted_at)
    return next(
        (other for other in same_files if other.submitted_at and rules.instant(other.submitted_at) == moment), None
    )


def _displaces(
    rules: Rules, arrival: StoredAttempt, current: StoredAttempt, earlier: list[StoredAttempt], *, is_new: bool
) -> bool:
    if arrival.id == current.id:
        return False
    if not is_new:
        if arrival.submitted_at or current.submitted_at:
            return False
        # A file that is changed back is meant to count. In a download, old files far more often mean an old download.
        return "system" not in arrival.origin or _serial_is_lower(current, arrival)
    if arrival.submitted_at is None:
        return not _serial_is_lower(arrival, current)
    moment = rules.instant(arrival.submitted_at)
    return all(moment >= rules.instant(other.submitted_at) for other in earlier if other.submitted_at)


def _serial_is_lower(one: Attempt | StoredAttempt, other: StoredAttempt) -> bool:
    """Canvas gives no times, but numbers its files as they are uploaded."""
    serials = [attempt.origin.get("file_id", "") for attempt in (one, other)]
    return all(serial.isdecimal() for serial in serials) and int(serials[0]) < int(serials[1])


def _insert(
    book: Gradebook, assignment: str, attempt: Attempt, checksum: str, checksums: dict[str, str]
) -> StoredAttempt:
    book.run(
        "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        assignment,
        storable(attempt.student),
        storable(attempt.name),
        checksum,
        attempt.submitted_at and attempt.submitted_at.isoformat(),
        json.dumps(attempt.origin),
        storable(attempt.problem),
        now(),
        json.dumps(attempt.left_out),
    )
    number = book.value("SELECT last_insert_rowid()")
    for path, content in attempt.files.items():
        book.run("INSERT OR IGNORE INTO files VALUES (?, ?)", checksums[path], content)
        book.run(
            "INSERT INTO attempt_files VALUES (?, ?, ?)", number, path.encode(errors="surrogatepass"), checksums[path]
        )
    return attempt_by_id(book, number)


def _with_latest_origin(book: Gradebook, known: StoredAttempt, attempt: Attempt) -> StoredAttempt:
    """The same files may come again under a corrected name, or a new file id that feedback must be sent to."""
    name, origin = storable(attempt.name) or known.name, attempt.origin or known.origin
    if (name, origin) == (known.name, known.origin) or _serial_is_lower(attempt, known):
        return known
    book.run("UPDATE attempts SET name = ?, origin = ? WHERE id = ?", name, json.dumps(origin), known.id)
    return attempt_by_id(book, known.id)


def storable(text: str) -> str:
    """A file name that is not UTF-8 reaches Python with surrogates, which SQLite refuses."""
    return text.encode(errors="backslashreplace").decode()


def _stored(row: tuple[Any, ...]) -> StoredAttempt:
    number, student, name, checksum, submitted_at, origin, problem, stored_at = row
    moment = datetime.fromisoformat(submitted_at) if submitted_at else None
    return StoredAttempt(
        number, student, name, checksum, moment, json.loads(origin), problem, datetime.fromisoformat(stored_at)
    )
