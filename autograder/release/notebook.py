"""The skeleton as a notebook."""

from dataclasses import dataclass
from typing import Any

import nbformat
from nbformat import v4

from .lesson import Lesson


@dataclass(frozen=True)
class Checking:
    """How the notebook checks itself. `{name}` stands for an exercise in `one`."""

    set_up: str = "import selfcheck"
    one: str = 'selfcheck.check("{name}")'
    closing_text: str = (
        "## Handing in\n\nThe cell below checks everything. Then save this notebook, and hand it in. "
        "README.md has the details."
    )
    closing_code: str = "selfcheck.check()"


SELF_CHECK = Checking()


def build_notebook(lesson: Lesson, checking: Checking = SELF_CHECK) -> Any:
    cells = []
    for part in lesson.parts:
        if part.kind == "text":
            cells.append(("markdown", part.text))
        elif part.kind == "imports":
            cells.append(("code", f"{part.text}\n\n{checking.set_up}".strip()))
        else:
            cells.append(("code", part.text))
        if part.kind == "answer" and (check := checking.one.format(name=part.name)):
            cells.append(("code", check))
    cells += [("markdown", checking.closing_text), ("code", checking.closing_code)]
    make: dict[str, Any] = {"markdown": v4.new_markdown_cell, "code": v4.new_code_cell, "notebook": v4.new_notebook}
    # Fixed ids, so that the same lesson always gives the same file.
    made = [make[kind](source, id=f"cell-{number}") for number, (kind, source) in enumerate(cells, 1)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return make["notebook"](cells=made, metadata={"kernelspec": kernel, "language_info": {"name": "python"}})


def notebook_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]
