"""Keeps the start of what student code prints, and makes the rest cost nothing."""

import builtins
import io
from typing import Any


class Output(io.TextIOBase):
    def __init__(self, room: int) -> None:
        self.limit = self.room = room
        self.kept: list[str] = []

    def write(self, text: str) -> int:
        if self.room > 0:
            self.kept.append(text[: self.room])
            self.room -= len(text)
            if self.room <= 0:
                self.kept.append("\n… (more was printed than a report keeps)")
        return len(text)

    def close(self) -> None:
        """Student code may close standard output. Later exercises still need it."""

    def print(self, *values: Any, **options: Any) -> None:
        """Formatting an array takes longer than a step of descent, so skip it once nothing more is kept."""
        if self.room > 0 or options.get("file") not in (None, self):
            builtins.print(*values, **options)

    def take(self) -> str:
        text = "".join(self.kept)
        self.kept.clear()
        return text

    def reset(self) -> None:
        self.room = self.limit
        self.kept.clear()
