"""Lists the files of a folder or zip without reading them."""

import io
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, cast

from .archives import LINK, entry_name, is_folder, open_zip, read_entry
from .errors import UnreadableError
from .paths import is_litter, safe_path, shown


@dataclass(frozen=True)
class StoredFile:
    path: str
    """Relative. A folder is listed too, with a final "/", so that a student's empty one gets a result."""
    size: int = 0
    read: Callable[[], bytes] = bytes
    """Raises UnreadableError."""

    @property
    def is_folder(self) -> bool:
        return self.path.endswith("/") or not self.path

    def at(self, path: str) -> "StoredFile":
        return replace(self, path=path)

    def peek(self, limit: int) -> bytes:
        """The content, or nothing if it is unreadable or over `limit` bytes."""
        try:
            return self.read() if self.size <= limit else b""
        except UnreadableError:
            return b""


def inside(files: Iterable[StoredFile], folder: str) -> list[StoredFile]:
    start = f"{folder}/"
    return [file.at(file.path[len(start) :]) for file in files if file.path.startswith(start) and file.path != start]


def by_top_name(files: Iterable[StoredFile]) -> dict[str, list[StoredFile]]:
    """The files under each top-level name. A folder's name ends in "/"."""
    groups: dict[str, list[StoredFile]] = {}
    for file in files:
        top, slash, _ = file.path.partition("/")
        groups.setdefault(top + slash, []).append(file)
    return groups


def list_file(path: Path) -> StoredFile:
    size = path.stat().st_size
    return StoredFile(_listed_name(path.name), size, partial(_read_file, str(path.resolve()), size))


def list_folder(root: Path, skip: Iterable[Path] = ()) -> list[StoredFile]:
    files, skipped = [], {str(path.resolve()) for path in skip}
    pending = [(str(root.resolve()), "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    path = prefix + _listed_name(entry.name)
                    if is_litter(entry.name) or entry.path in skipped:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        files.append(StoredFile(f"{path}/"))
                        pending.append((entry.path, f"{path}/"))
                    elif entry.is_file(follow_symlinks=False):
                        size = entry.stat(follow_symlinks=False).st_size
                        files.append(StoredFile(path, size, partial(_read_file, entry.path, size)))
                    else:
                        files.append(_refused(path, LINK if entry.is_symlink() else "is not an ordinary file."))
        except OSError as error:
            if not prefix:
                raise
            files.append(_refused(f"{prefix}contents", f"could not be listed: {error.strerror}."))
    return sorted(files, key=lambda file: file.path)


def list_zip(path: Path) -> tuple[list[StoredFile], list[str]]:
    """The files, and the names of entries that were left out for pointing outside the zip."""
    archive = open_zip(cast(IO[bytes], _ReopenedFile(path.resolve())), path.name)
    files, unsafe = {}, []
    for entry in archive.infolist():
        name = safe_path(entry_name(entry))
        if name is None:
            unsafe += [] if is_folder(entry) else [entry_name(entry)]
        elif is_litter(name):
            # A student whose folder holds only litter still gets a result.
            if folder := "/".join(takewhile(lambda part: not is_litter(part), name.split("/")[:-1])):
                files[f"{folder}/"] = StoredFile(f"{folder}/")
        elif is_folder(entry):
            files[f"{name}/"] = StoredFile(f"{name}/")
        else:
            files[name] = StoredFile(name, entry.file_size, partial(read_entry, archive, entry))
    return [files[name] for name in sorted(files)], unsafe


class _ReopenedFile(io.RawIOBase):
    """Keeps its position in memory and holds no descriptor, so forked processes can share one parsed zip directory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._size = path.stat().st_size
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError("seek before the start of the file")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        left = max(self._size - self._position, 0)
        with open(self._path, "rb") as file:
            file.seek(self._position)
            data = file.read(left if size < 0 else min(size, left))
        self._position += len(data)
        return data


def _listed_name(name: str) -> str:
    """Undecodable bytes and control characters are spelt out, which keeps two such names apart."""
    return "".join(letter if letter.isprintable() and letter != "\\" else f"%{ord(letter):02x}" for letter in name)


def _read_file(path: str, size: int) -> bytes:
    name = shown(os.path.basename(path))
    try:
        # The flags hold even if a link or a pipe has taken the file's place since it was listed.
        flags = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
        with open(path, "rb", opener=lambda path, mode: os.open(path, mode | flags)) as file:
            data = file.read(size + 1) or b""
    except OSError as error:
        raise UnreadableError(f"{name} could not be read: {error.strerror}.") from None
    if len(data) != size:
        raise UnreadableError(f"{name} changed while the class was being graded. Grade it again.")
    return data


def _refused(path: str, reason: str) -> StoredFile:
    def refuse() -> bytes:
        raise UnreadableError(f"{shown(path)} {reason}")

    return StoredFile(path, 0, refuse)
