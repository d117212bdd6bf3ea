"""The gradebook's SQLite file: opening it, migrating it and writing to it safely."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..model.errors import AutograderError
from .schema import MIGRATIONS

DATABASE_FILE = "gradebook.sqlite"
_PATIENCE_SECONDS = 60


class GradebookError(AutograderError):
    """The gradebook cannot be read or written, or does not hold what was asked for."""


@dataclass(frozen=True)
class Gradebook:
    """One connection, for one thread at a time."""

    folder: Path
    connection: sqlite3.Connection
    turn: AbstractContextManager[object]

    def run(self, statement: str, *values: Any) -> sqlite3.Cursor:
        return self.connection.execute(statement, values)

    def value(self, query: str, *values: Any) -> Any:
        """The first cell of the first row, or None."""
        row = self.run(query, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, while other writers wait. An inner transaction is part of the outer one."""
        if self.connection.in_transaction:
            yield
            return
        with self.turn:
            self.run("BEGIN IMMEDIATE")
            with self.connection:
                yield


@contextmanager
def open_gradebook(
    folder: Path, *, create: bool = False, durable: bool = True, turn: AbstractContextManager[object] | None = None
) -> Iterator[Gradebook]:
    """Without `durable`, a power cut may undo the last writes, but never damages the file.

    Threads that write often share a lock as `turn`. SQLite's own waiting is by ever longer naps, and so is unfair.
    """
    path = folder / DATABASE_FILE
    if create:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    elif not path.is_file():
        raise GradebookError(f"There is no gradebook in {folder}. Run `autograder grade` first, or pass --out DIR.")
    try:
        connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
        with closing(connection):
            book = Gradebook(folder, connection, turn or nullcontext())
            version = _version(book)
            _use_write_ahead_log(book)
            book.run("PRAGMA foreign_keys = ON")
            book.run("PRAGMA synchronous = FULL" if durable else "PRAGMA synchronous = NORMAL")
            if version < len(MIGRATIONS):
                _migrate(book)
            yield book
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise
        raise GradebookError(f"{path}: {error}. {_remedy(error)}") from error


def now() -> str:
    return datetime.now(UTC).isoformat()


def _version(book: Gradebook) -> int:
    version: int = book.value("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise GradebookError(
            f"The gradebook in {book.folder} was written by a newer ml-autograder (format {version}; "
            f"this one reads up to {len(MIGRATIONS)}). Upgrade ml-autograder."
        )
    return version


def _use_write_ahead_log(book: Gradebook) -> None:
    # When two commands make this switch at once, SQLite refuses one without waiting.
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            book.run("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _migrate(book: Gradebook) -> None:
    with book.transaction():
        # Read again under the lock, since another command may have got here first.
        for migration in MIGRATIONS[_version(book) :]:
            for statement in migration:
                book.run(statement)
        book.run(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _remedy(error: sqlite3.DatabaseError) -> str:
    if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "Another program is writing to it. Close that, and run the same command again."
    if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "Restore it from a backup, or pass another --out."
    return (
        "Check that the disk has room and that you may write there, then run the same command again. "
        "What was finished is kept."
    )
