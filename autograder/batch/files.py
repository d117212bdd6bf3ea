"""Where an assignment's outputs lie, and how each is written so that it is never seen half done."""

import hashlib
import re
from pathlib import Path

from ..gradebook.database import Gradebook, GradebookError

_PARTIAL = ".partial"
_UNSAFE = re.compile(r'^\.|[/\\:*?"<>|\x00-\x1f\x7f]')
_LONGEST_NAME = 200


def report_stem(student: str) -> str:
    """The id itself, unless it cannot be a file's name."""
    safe = _UNSAFE.sub("_", student).encode()[:_LONGEST_NAME].decode(errors="ignore")
    return student if student and safe == student else f"{safe}-{hashlib.sha256(student.encode()).hexdigest()[:10]}"


def report_paths(book: Gradebook, assignment: str, student: str) -> tuple[Path, Path]:
    """The HTML report, then the JSON one."""
    folder, stem = book.folder / assignment / "reports", report_stem(student)
    return folder / f"{stem}.html", folder / f"{stem}.json"


def write_file(book: Gradebook, path: Path, content: bytes) -> None:
    """Holds the gradebook's lock, so one temporary name serves every command and kills leave no pile of them."""
    partial = path.parent / _PARTIAL
    with book.transaction():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(content)
            partial.replace(path)
        except OSError as error:
            if partial.exists():
                partial.unlink()
            raise GradebookError(
                f"Cannot write {path}: {error.strerror}. Check that the disk has room and that you may write there, "
                "then run the same command again. What was finished is kept."
            ) from error
