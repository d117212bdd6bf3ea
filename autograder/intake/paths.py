"""Which names in an archive or folder are safe, and which are litter."""

import re
import unicodedata

_LITTER_FOLDERS = {"__macosx", "__pycache__", "_autograder", "node_modules", "site-packages", "venv"}
_LITTER_FILES = {"thumbs.db", "desktop.ini", "__zip_filename__"}
_LITTER_ENDINGS = (".pyc", ".otter", "~", ":zone.identifier")
_UNSAFE = re.compile(r"^(?:/|[A-Za-z]:/)|[\x00-\x1f\ud800-\udfff]")


def safe_path(name: str) -> str | None:
    """The name as a plain relative path, or None if it leaves its folder or no disk could hold it."""
    name = unicodedata.normalize("NFC", name.replace("\\", "/"))
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if not parts or ".." in parts or _UNSAFE.search(name) or len(name) > 1024:
        return None
    return None if any(len(part.encode()) > 255 for part in parts) else "/".join(parts)


def is_litter(path: str) -> bool:
    """Hidden files, and what operating systems, editors, Otter and the handout's own tools leave about."""
    parts = path.lower().split("/")
    if parts[-1] in _LITTER_FILES or parts[-1].endswith(_LITTER_ENDINGS):
        return True
    return any(part.startswith((".", "~$")) or part in _LITTER_FOLDERS for part in parts)


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def suffix(path: str) -> str:
    """In lower case, with its dot. The end of a name such as `ana.lopez` is not told apart from one."""
    _, dot, ending = base_name(path).rpartition(".")
    return f".{ending.lower()}" if dot else ""


def shown(name: str) -> str:
    """A name from a student, fit for a message."""
    printable = "".join(letter if letter.isprintable() and letter != "`" else "?" for letter in name[:200])
    return f"`{printable}`"
