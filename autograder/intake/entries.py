"""What collecting finds: who handed in which files, with the files still unread."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from ..model.limits import Limits
from ..model.submission import Attempt
from .archives import Budget
from .errors import LimitError, UnreadableError
from .stored import StoredFile

_UNSAFE_IN_ID = re.compile(r"[^\w .,@+'()-]|^[ .+@-]|[ .]$")
_RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_MAX_ID_BYTES = 120


@dataclass
class Entry:
    """One attempt. `origin` holds `system` and `id` (the system's own, unaltered), and what else the system gave."""

    student: str
    files: list[StoredFile]
    name: str = ""
    submitted_at: datetime | None = None
    origin: dict[str, str] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)

    def load(self) -> Attempt:
        """Reads the files. Never raises for bad input, and is safe in a forked process."""
        budget = Budget(self.limits)
        files, left_out, problem = {}, [], ""
        for file in self.files:
            try:
                if not file.is_folder:
                    budget.charge(file.path, file.size)
                    files[file.path] = file.read()
            except UnreadableError as error:
                left_out.append(str(error))
            except LimitError as error:
                files, problem = {}, str(error)
                break
        if left_out and not files:
            problem = problem or left_out[0]
        return Attempt(self.student, files, self.name, self.submitted_at, dict(self.origin), problem, tuple(left_out))


@dataclass
class Collection:
    system: str = ""
    """canvas, moodle, blackboard, brightspace, gradescope or nbgrader. Empty for plain files or several systems."""
    entries: list[Entry] = field(default_factory=list)
    """By student, and each student's attempts oldest first."""
    notices: list[str] = field(default_factory=list)
    """For the instructor."""
    strays: list[StoredFile] = field(default_factory=list)
    """Files in a download whose names are not the system's. `collect` grades or reports them."""


def safe_ids(ids: Iterable[str]) -> dict[str, str]:
    """For each id, one that is safe as a file name and distinct from the rest, even where letter case is ignored."""
    alike = defaultdict(set)
    for each in ids:
        alike[unicodedata.normalize("NFKC", each).casefold()].add(each)
    safe = {}
    for folded, spellings in alike.items():
        for each in spellings:
            cleaned = _UNSAFE_IN_ID.sub("_", each).encode()[:_MAX_ID_BYTES].decode(errors="ignore")
            if _RESERVED_ON_WINDOWS.match(cleaned) or not cleaned:
                cleaned = f"_{cleaned}"
            # The mark comes from the id alone, so it is the same on every run.
            if cleaned != each or (len(spellings) > 1 and each != folded):
                cleaned += "~" + hashlib.sha256(each.encode(errors="replace")).hexdigest()[:8]
            safe[each] = cleaned
    return safe
