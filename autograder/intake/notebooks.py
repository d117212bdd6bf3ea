"""Reads a notebook's cells. Saved outputs are skipped, and never kept."""

import json
import re
from dataclasses import dataclass
from typing import Any

import msgspec

from ..model.limits import MB
from .errors import UnreadableError
from .paths import shown
from .text import as_source, to_text

MAX_CELLS = 20_000
# The lenient parser builds every value, outputs too, so its memory is bounded by their number.
_MAX_LENIENT_VALUES = 1_000_000
_OPENING = re.compile(r'\s*\{\s*(?:"|\}|$)')
_NOTEBOOK_KEY = re.compile(r'"(?:cells|worksheets|nbformat|metadata)"\s*:')
_NO_METADATA = msgspec.Raw(b"{}")


class _HasMetadata(msgspec.Struct, kw_only=True, gc=False):
    raw_metadata: msgspec.Raw = msgspec.field(default=_NO_METADATA, name="metadata")

    @property
    def metadata(self) -> dict[str, Any]:
        """Parsed on demand, since grading ignores it and widgets keep megabytes there."""
        try:
            metadata = json.loads(to_text(bytes(self.raw_metadata)))
        except (ValueError, RecursionError):
            return {}
        return metadata if isinstance(metadata, dict) else {}


class NotebookCell(_HasMetadata, gc=False):
    kind: str = msgspec.field(name="cell_type")
    lines: str | list[str] | None = msgspec.field(default=None, name="source")

    @property
    def source(self) -> str:
        return as_source(self.lines if isinstance(self.lines, str) else "".join(self.lines or ()))

    @property
    def tags(self) -> list[str]:
        tags = self.metadata.get("tags")
        return [tag for tag in tags if isinstance(tag, str)] if isinstance(tags, list) else []


class Notebook(_HasMetadata):
    cells: list[NotebookCell]
    """Of every kind: "code", "markdown" and "raw"."""


@dataclass
class _OldFormat:
    nbformat: int
    worksheets: list[dict[str, Any]]


_DECODER = msgspec.json.Decoder(Notebook)


def looks_like_json(data: bytes) -> bool:
    return bool(_OPENING.match(to_text(data[:256])))


def looks_like_notebook(data: bytes) -> bool:
    return looks_like_json(data) and bool(_NOTEBOOK_KEY.search(to_text(data[:512])))


def read_notebook(data: bytes, name: str = "notebook") -> Notebook:
    """Raises UnreadableError, whose message calls the file `name`."""
    # Counting is slower than parsing a usual notebook, so only one large enough to fill memory with cells pays for it.
    _check_cell_count(data.count(b'"cell_type"') if len(data) > 8 * MB else 0, name)
    try:
        notebook = _DECODER.decode(data.removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, msgspec.DecodeError, RecursionError):
        notebook = _read_leniently(data, name)
    _check_cell_count(len(notebook.cells), name)
    return notebook


def _check_cell_count(count: int, name: str) -> None:
    if count > MAX_CELLS:
        raise UnreadableError(f"{shown(name)} has more cells than the limit of {MAX_CELLS:,}. Delete unused ones.")


def _read_leniently(data: bytes, name: str) -> Notebook:
    """Jupyter opens more than strict JSON of format 4: older formats, NaN in an output, half of an emoji."""
    if data.count(b",") + data.count(b"[") + data.count(b"{") > _MAX_LENIENT_VALUES:
        raise UnreadableError(f"{shown(name)} is damaged, or too large for its format. Clear its outputs and save it.")
    try:
        document = json.loads(to_text(data), strict=False)
    except (ValueError, RecursionError) as error:
        where = f" (at line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableError(
            f"{shown(name)} is a cut-off or damaged notebook{where}. Check that it opens, and upload it again."
        ) from None
    try:
        if "cells" not in document:
            document = _upgrade(document)
        cells = [msgspec.convert(_as_fields(cell), NotebookCell) for cell in document["cells"][: MAX_CELLS + 1]]
        return Notebook(cells=cells, raw_metadata=_raw(document.get("metadata")))
    except Exception:  # nbformat raises errors of every kind for a malformed notebook.
        raise UnreadableError(f"{shown(name)} is JSON but not a notebook. Save it again from Jupyter.") from None


def _as_fields(cell: dict[str, Any]) -> dict[str, Any]:
    kind = cell.get("cell_type", "code" if "outputs" in cell else "raw")
    return {"cell_type": kind, "source": cell.get("source"), "metadata": _raw(cell.get("metadata"))}


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(json.dumps(value).encode())


def _upgrade(document: dict[str, Any]) -> Any:
    old = msgspec.convert(document, _OldFormat)
    for worksheet in old.worksheets:
        for cell in worksheet["cells"]:
            if cell["cell_type"] == "code":
                cell["outputs"] = []

    import nbformat  # Slow to import, and rarely needed.

    reader: Any = nbformat
    return reader.convert(reader.versions[old.nbformat].to_notebook_json({"metadata": {}, **document}), 4)
