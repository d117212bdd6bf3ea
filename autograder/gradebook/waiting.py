"""The portal's queue. An entry is written with its attempt and removed with its result, so none is lost or repeated."""

from typing import Literal, NamedTuple

from .database import Gradebook

Cases = Literal["public", "graded"]


class Entry(NamedTuple):
    id: int
    attempt: int
    assignment: str
    student: str
    counts: bool


def enqueue(book: Gradebook, attempt: int, kind: Cases) -> None:
    """Replaces an entry that is there, so that a run begun before this request does not pass for its answer."""
    book.run("INSERT OR REPLACE INTO queue VALUES (NULL, ?, ?)", attempt, kind)


def dequeue(book: Gradebook, entry: Entry) -> None:
    book.run("DELETE FROM queue WHERE id = ?", entry.id)


def entries(book: Gradebook, kind: Cases) -> list[Entry]:
    query = """SELECT queue.id, queue.attempt, assignment, student, counting.attempt IS queue.attempt
        FROM queue JOIN attempts ON attempts.id = queue.attempt LEFT JOIN counting USING (assignment, student)
        WHERE kind = ? ORDER BY queue.id"""
    return [Entry(*row) for row in book.run(query, kind)]


def is_queued(book: Gradebook, attempt: int, kind: Cases) -> bool:
    return book.value("SELECT 1 FROM queue WHERE attempt = ? AND kind = ?", attempt, kind) is not None
