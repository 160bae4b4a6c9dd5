"""The values in one sheet of an xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import openpyxl

from .layout import HEAD, find_header, is_empty, turned
from .rules import MAX_WORKBOOK_BYTES, check_size
from .wording import some

_DAMAGE = (zipfile.BadZipFile, LookupError, OSError, SyntaxError, TypeError)


@dataclass(frozen=True)
class Workbook:
    """Rows of numbers, dates, text and None, each as far as its last filled cell."""

    values: list[list[object]]
    separator = ","  # for the CSV files that are saved from it

    def turned(self) -> "Workbook":
        return Workbook(turned(self.values, None))

    def rows(self, mark: str = ".") -> Iterator[list[str]]:
        """Rows of text, all of one length, with this decimal mark in their numbers."""
        width = max(map(len, self.values), default=0)
        for row in self.values:
            padding = [""] * (width - len(row)) if row else []
            yield [_text(value, mark) for value in row] + padding

    def text_in(self, place: int, first: int) -> dict[int, str]:
        """The cells of a column that are stored as text, by row, from row `first` on."""
        rows = enumerate(self.values[first - 1 :], first)
        cells = {number: row[place] for number, row in rows if place < len(row)}
        return {number: cell for number, cell in cells.items() if isinstance(cell, str)}


def open_workbook(raw: bytes, keys: set[str], asked: str | None) -> tuple[Workbook, str]:
    """The sheet that was asked for, or else the one with a name in `keys`; and its name."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(raw)).infolist()
        if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
            raise ValueError("The workbook is too large to read quickly: save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles and other unused parts
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            name = _choose_sheet(book, keys, asked)
            return Workbook(list(_values(book, name))), name
    except _DAMAGE as error:
        raise ValueError("The workbook is damaged, locked or not xlsx: save it as CSV.") from error


def _choose_sheet(book: openpyxl.Workbook, keys: set[str], asked: str | None) -> str:
    names = [sheet.title for sheet in book.worksheets]
    if asked in names:
        return str(asked)
    filled, with_a_key = [], []
    for name in names:
        head = list(Workbook(list(islice(_values(book, name), HEAD))).rows())
        if not all(map(is_empty, head)):
            filled.append(name)
            found, _ = find_header(head, keys)
            if found:
                with_a_key.append(name)
    candidates = with_a_key or filled
    if asked or len(candidates) != 1:
        raise ValueError(f"Of the sheets {some(map(repr, names), 30)}, choose one with sheet=...")
    return candidates[0]


def _values(book: openpyxl.Workbook, name: str) -> Iterator[list[object]]:
    book[name].reset_dimensions()  # or one cell far away would make every row that wide
    width = 0
    for number, row in enumerate(map(list, book[name].values), 1):
        while row and row[-1] is None:
            row.pop()
        if row:
            width = max(width, len(row))
            check_size(number, width, "Delete any stray cell far from it, or use a sample.")
        yield row


def _text(value: object, mark: str) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return str(value).replace(".", mark)
    return str(value).replace("\r\n", "\n").replace("\r", "\n")
