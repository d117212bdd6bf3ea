"""Unpacks zips in memory, within limits. Nothing is written to disk and no link is followed."""

import contextlib
import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO

from ..model.limits import MB, Limits
from .errors import LimitError, UnreadableError
from .paths import is_litter, safe_path, shown, suffix

_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, OverflowError)
# Litter does not count towards the limit on entries, but listing it still takes time and memory.
_LISTED_PER_COUNTED = 25
LINK = "is a link, and links are never followed. Hand in the file itself."


@dataclass
class Unpacked:
    files: dict[str, bytes] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)
    """One sentence for each file that was left out, other than litter."""


@dataclass
class Budget:
    """What one attempt's files may add up to, through all its archives."""

    limits: Limits
    size: int = 0
    entries: int = 0

    def charge(self, path: str, size: int) -> None:
        """Called before a file is read, so that memory never goes past the limit."""
        self.count()
        if size > self.limits.file_mb * MB and suffix(path) != ".zip":
            raise UnreadableError(
                f"{shown(path)} is larger than the limit of {self.limits.file_mb} MB for a file (`file_mb`). "
                "If it is a notebook, clear its outputs."
            )
        self.size += size
        if self.size > self.limits.archive_mb * MB:
            raise LimitError(
                f"The files add up to more than the limit of {self.limits.archive_mb} MB (`archive_mb`). "
                "Hand in the code without large data."
            )

    def count(self, entries: int = 1) -> None:
        self.entries += entries
        if self.entries > self.limits.archive_entries:
            raise LimitError(
                f"There are more files than the limit of {self.limits.archive_entries} (`archive_entries`). "
                "Hand in the code alone."
            )


def unpack(files: Mapping[str, bytes], limits: Limits) -> Unpacked:
    """The files by safe path, each zip among them replaced by its contents. Raises LimitError."""
    refused: list[str] = []
    budget = Budget(limits)
    kept = {}
    for name, data in files.items():
        try:
            if path := _admit(name):
                # A zip counts as what it unpacks to.
                Budget(limits).charge(path, len(data))
                budget.charge(path, 0 if is_zip(path, data) else len(data))
                kept[path] = data
        except UnreadableError as error:
            refused.append(str(error))
    return Unpacked(_expand(kept, budget, refused, depth=1), refused)


def is_zip(path: str, data: bytes) -> bool:
    """Formats that are zips inside, such as .npz and .docx, stay whole."""
    return data.startswith((b"PK\3\4", b"PK\5\6")) and suffix(path) in (".zip", ".py", ".ipynb", ".txt", "")


def open_zip(file: IO[bytes], name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (*_DAMAGE, NotImplementedError):
        raise UnreadableError(f"{shown(name)} is a damaged or cut-off zip. Zip and upload it again.") from None


def entry_name(entry: zipfile.ZipInfo) -> str:
    if not entry.flag_bits & 0x800:
        # macOS writes UTF-8 without the flag that says so, which would misspell a student's name.
        with contextlib.suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Never holds more than the entry's declared size, even where that is a lie."""
    name = shown(entry_name(entry))
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise UnreadableError(f"{name} {LINK}")
    if entry.flag_bits & 1:
        raise UnreadableError(f"{name} is encrypted. Zip it again without a password.")
    # zipfile puts no bound on what bzip2 and LZMA unpack to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError(f"{name} uses an unusual compression method. Zip it again with the usual one (deflate).")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except (*_DAMAGE, NotImplementedError):
        raise UnreadableError(f"{name} is damaged inside its zip. Zip and upload it again.") from None


def _admit(name: str) -> str | None:
    path = safe_path(name)
    if path is None:
        raise UnreadableError(f"{shown(name)} points outside its folder or is not a valid name, so it was left out.")
    return None if is_litter(path) else path


def _expand(files: dict[str, bytes], budget: Budget, refused: list[str], depth: int) -> dict[str, bytes]:
    expanded = {path: data for path, data in files.items() if not is_zip(path, data)}
    for path in sorted(files.keys() - expanded.keys()):
        try:
            if depth > budget.limits.archive_depth:
                raise UnreadableError(
                    f"{shown(path)} is nested deeper than the limit of {budget.limits.archive_depth} zips "
                    "(`archive_depth`). Hand in one zip."
                )
            inner = _expand(_contents(path, files[path], budget, refused), budget, refused, depth + 1)
        except UnreadableError as error:
            refused.append(str(error))
            continue
        # Contents go beside their zip, so that imports work, or under its name if they would replace something.
        folder = path[: path.rfind("/") + 1]
        while any(folder + name in expanded for name in inner):
            folder += path.rpartition("/")[2] + "/"
        expanded.update((folder + name, data) for name, data in inner.items())
    return expanded


def _contents(name: str, data: bytes, budget: Budget, refused: list[str]) -> dict[str, bytes]:
    listed = data.count(b"PK\1\2")
    budget.count(listed // _LISTED_PER_COUNTED)
    archive = open_zip(io.BytesIO(data), name)
    files = {}
    for entry in archive.infolist():
        try:
            if not is_folder(entry) and (path := _admit(entry_name(entry))):
                budget.charge(path, entry.file_size)
                files[path] = read_entry(archive, entry)
        except UnreadableError as error:
            refused.append(str(error))
    return files
