"""Looks for solutions in what students receive."""

import json
import re
from collections.abc import Iterator

from ..release.lesson import SOLUTION

# A shorter line, such as `return theta`, gives nothing away and turns up by chance.
_TELLING_LENGTH = 16


def leaks(reference: str, handout: dict[str, bytes]) -> Iterator[str]:
    lines = {line.strip() for _, block in SOLUTION.findall(reference) for line in block.split("\n")}
    telling = {line: _squeezed(line.removeprefix("return ")) for line in sorted(lines) if not _is_scaffolding(line)}
    for path, content in handout.items():
        if path.startswith("_autograder/") and path.endswith(".py"):
            continue
        text = _squeezed(_text_of(path, content))
        for line, code in telling.items():
            if len(code) >= _TELLING_LENGTH and code in text:
                yield f"The handout's {path} holds a line of the solution: {line}"


def _is_scaffolding(line: str) -> bool:
    return line.startswith(("#", "for ", "import ", "from "))


def _text_of(path: str, content: bytes) -> str:
    if path.endswith(".ipynb"):
        return "".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
    return content.decode(errors="replace")


def _squeezed(code: str) -> str:
    return re.sub(r"\s+", "", code)
