"""The one reader and writer of people's CSV and TSV files.

table = read_table(path, ["student", "score", ("comment", "comments")])
for row in table.rows:
    table.text(row, "student"), table.number(row, "score"), table.where(row)

path.write_bytes(write_table([["student", "score"], ["ana", 8.5]]))
"""

import csv
import io
import itertools
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..model.errors import AutograderError
from ..model.limits import MB

MAX_TABLE_MB = 64
_MAX_TITLE_LINES = 100
_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_KEPT_AS_TEXT = re.compile(r'="(\d+)"')
# A spreadsheet that expects semicolons also starts a cell after one, or after a line break, whatever the quoting.
_CELL_START = r"(\A|;|[\t\r\n](?=[ \"']*+[=@]))"
_FORMULA = r"(?=[\s\"']{0,999}+[=+\-@＝＋－＠])"
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")

Column = int | str | tuple[str, ...]
"""A position, a heading, or headings that mean the same, of which the first one present is used."""


class TableError(AutograderError):
    """A roster, mark sheet or gradebook export that cannot be read without guessing."""


@dataclass
class Row:
    line: int
    cells: list[str]
    """As they stand in the file, and as many as the header has."""


@dataclass
class Table:
    name: str
    header: list[str]
    rows: list[Row]
    """Without empty rows, and without any title above the header."""
    separator: str
    encoding: str

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, text in enumerate(self.header):
            positions.setdefault(heading(text), []).append(position)
        return positions

    def find(self, column: Column) -> int | None:
        if isinstance(column, int):
            return column
        for name in _spellings(column):
            if positions := self._positions.get(heading(name)):
                if len(positions) > 1:
                    raise TableError(f"{self.name} has {len(positions)} columns headed `{name}`. Keep one of them.")
                return positions[0]
        return None

    def text(self, row: Row, column: Column) -> str:
        """Trimmed, and never read as a number, so an id keeps its leading zeros. Empty if there is no such column."""
        position = self.find(column)
        text = "" if position is None else _GUARDED.sub(r"\1", row.cells[position]).strip().replace("\r\n", "\n")
        return unicodedata.normalize("NFC", kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(text)) else text)

    def number(self, row: Row, column: Column) -> float | None:
        """None for an empty cell. Takes a decimal point or a decimal comma."""
        if not (text := self.text(row, column)):
            return None
        grouped = _GROUPED.fullmatch(text)
        if grouped and grouped[1] == {",": ",", ";": "."}.get(self.separator):
            raise TableError(
                f"{self.where(row)}: `{text}` could be thousands or a decimal. "
                f"Write `{text.replace(grouped[1], '')}` or `{text}0`."
            )
        if (value := parse_number(text)) is None:
            raise TableError(f"{self.where(row)}: `{text[:60]}` is not a number. Write one such as 8 or 8.5.")
        return value

    def where(self, row: Row) -> str:
        return f"{self.name}, line {row.line}"


def heading(text: str) -> str:
    """What is left to compare once letter case, spaces and punctuation are set aside."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def parse_number(text: str) -> float | None:
    text = text.strip().replace("−", "-")
    return float(text.replace(",", ".")) if len(text) < 40 and _NUMBER.fullmatch(text) else None


def read_table(path: Path, columns: Sequence[str | tuple[str, ...]]) -> Table:
    """The table under the row that has all of `columns`."""

    def is_header(headings: set[str]) -> bool:
        return all(any(heading(name) in headings for name in _spellings(column)) for column in columns)

    return find_table(path, is_header, "the headings " + ", ".join(f"`{_spellings(each)[0]}`" for each in columns))


def find_table(path: Path, is_header: Callable[[set[str]], bool], expected: str) -> Table:
    """The table under the row whose `heading`s pass `is_header`. `expected` describes that row, for an error."""
    text, encoding = _read_text(path)
    lines = io.StringIO(text, newline="").readlines()
    # A written answer can be longer than the module's own limit.
    csv.field_size_limit(MAX_TABLE_MB * MB)
    headers = []
    for start, separator in itertools.product(range(min(len(lines), _MAX_TITLE_LINES)), _SEPARATORS):
        headings = {heading(cell) for cell in next(csv.reader(lines[start : start + 1], delimiter=separator), [])}
        if is_header(headings - {""}):
            # A title can hold a heading's word, but it has fewer cells than the header.
            headers.append((-len(headings - {""}), start, _SEPARATORS.index(separator)))
    if not headers:
        cause = f"has no row with {expected}" if text.strip() else "is empty"
        raise TableError(f"{path.name} {cause}. Check that it is the right file, and that its header is intact.")
    _, start, position = min(headers)
    separator = _SEPARATORS[position]
    header, *rows = _rows(path.name, lines, start, separator)
    table = Table(path.name, header.cells, [row for row in rows if row.cells != header.cells], separator, encoding)
    _square(table)
    return table


def guard(text: str) -> str:
    """Text that no spreadsheet takes for a formula. `Table.text` gives back the original."""
    return _UNGUARDED.sub(r"\1'", text)


def format_number(value: float) -> str:
    return f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")


def write_table(rows: Iterable[Sequence[str | float | None]], *, bom: bool = False) -> bytes:
    """A UTF-8 CSV in which all text is guarded. Excel needs the `bom` to show accents, and scripts prefer none."""
    cells = ([guard(cell) if isinstance(cell, str) else _cell(cell) for cell in row] for row in rows)
    return encode_rows(cells, ",", "utf-8-sig" if bom else "utf-8")


def encode_rows(rows: Iterable[Sequence[str]], separator: str, encoding: str, *, quote_all: bool = False) -> bytes:
    """The cells exactly as given, for filling in someone's own file."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")


def _cell(value: float | None) -> str:
    return "" if value is None else format_number(value)


def _spellings(column: str | tuple[str, ...]) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column


def _read_text(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TABLE_MB * MB + 1)
    except OSError as error:
        raise TableError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_TABLE_MB * MB:
        raise TableError(f"{path.name} is larger than the limit of {MAX_TABLE_MB} MB. Check that it is the right file.")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise TableError(f"{path.name} is a workbook or a zip, not a text table. Save it as CSV UTF-8.")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TableError(f"{path.name}, line {line}: the text is not UTF-8. Save the file as CSV UTF-8.") from None


def _rows(name: str, lines: list[str], start: int, separator: str) -> list[Row]:
    # Only a typed file has a space after the separator in its header. Elsewhere a cell's spaces are its own.
    typed = f"{separator} " in lines[start]
    reader = csv.reader(lines[start:], delimiter=separator, strict=True, skipinitialspace=typed)
    rows, line = [], start + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append(Row(line, cells))
            line = start + reader.line_num + 1
    except csv.Error:
        raise TableError(
            f"{name}, line {line}: a quotation mark is not closed, or has text after it. "
            "Put it right, or save the file from a spreadsheet."
        ) from None
    return rows


def _square(table: Table) -> None:
    """Gives each row the header's width. A wider one has its cells under the wrong headings."""
    padded_width = len(table.header)
    while not table.header[-1].strip():
        table.header.pop()
    width = len(table.header)
    if len(table.rows) * width > MAX_TABLE_MB * MB // 4:
        raise TableError(f"{table.name} has more cells than any class needs. Check that it is the right file.")
    evenly_padded = len({len(row.cells) for row in table.rows}) == 1 and len(table.rows) > 1
    for row in table.rows:
        if len(row.cells) > padded_width and (any(map(str.strip, row.cells[padded_width:])) or not evenly_padded):
            raise TableError(
                f"{table.where(row)} has {len(row.cells)} cells, and the header has {width}. "
                f"Put quotation marks round a cell that holds `{table.separator}`."
            )
        row.cells = row.cells[:width] + [""] * (width - len(row.cells))
