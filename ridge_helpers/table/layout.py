"""Which row of a file holds the column names, and which rows make up the table."""

import re
from collections import Counter
from itertools import zip_longest
from typing import Any, NamedTuple

from .cells import MISSING
from .numbers import is_number
from .wording import key, tidy

HEAD = 50  # rows searched for the column names
_DIGITS = re.compile(r"\s*[-+]?[\d.,]+\s*")
_YEAR = re.compile(r"(19|20)\d\d")
_NOTE_START = re.compile(r"[*#]|[^\d:：]+[:：]")  # "* Estimated", "Source: ..."
_WORDS_IN_A_SENTENCE = 4


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def is_empty(row: list[str]) -> bool:
    return not filled(row)


def _is_value(cell: str) -> bool:
    """Whether a cell is a number that is unlikely to be a name, as a year can be."""
    return bool(_DIGITS.fullmatch(cell)) and not _YEAR.fullmatch(cell)


class _Merit(NamedTuple):
    """How much a row looks like the names. An earlier field counts before a later one."""

    has_several_cells: bool
    has_no_values: bool
    width: int


def find_header(head: list[list[str]], keys: set[str]) -> tuple[bool, int]:
    """Whether a name in `keys` was found, and the place of the row of names."""
    rows = [filled(row) for row in head]
    if not any(rows):
        raise ValueError(f"The file is empty, at least in its first {HEAD} rows.")
    widths = Counter(len(row) for row in rows if row)
    usual_width = max(widths, key=lambda width: (widths[width], width))
    full_width = usual_width - 1  # a saved index has no name

    def merit(place: int) -> _Merit:  # a title may mention the target too, but is narrower
        row = rows[place]
        return _Merit(len(row) > 1, not any(map(_is_value, row)), min(len(row), full_width))

    for place in sorted(range(len(rows)), key=merit, reverse=True):
        if not keys.isdisjoint(map(key, rows[place])):
            return True, place
    return False, next(place for place, row in enumerate(rows) if len(row) > usual_width / 2)


def header_row(head: list[list[str]], keys: set[str]) -> int:
    """The number of the row of names, counted from 1. Asks if that row may be data."""
    found, place = find_header(head, keys)
    target_is_a_value = found and all(map(_is_value, keys))  # as with no names, and target=3
    guess_has_values = not found and any(map(_is_value, head[place]))
    if target_is_a_value or guess_has_values:
        raise ValueError(
            f"Row {place + 1} may hold numbers, not column names. Pass header={place + 1} if they "
            'are the names, or header=["a", "b", ...] to name the columns yourself.'
        )
    if found:
        _refuse_sideways(head, place, keys)
    return place + 1


def _refuse_sideways(head: list[list[str]], place: int, keys: set[str]) -> None:
    """A column's name has its numbers below it. A row's name has them beside it."""
    row = head[place]
    column, *more_names = (j for j, cell in enumerate(row) if key(cell) in keys)
    if more_names:
        return
    beside = _not_missing(row[column + 1 :])
    others = [other for other in head if other is not row and len(other) == len(row)]
    above_and_below = _not_missing([other[column] for other in others])
    is_among_labels = above_and_below and not _mostly_numbers(above_and_below)
    if is_among_labels and _mostly_numbers(beside):
        raise ValueError(
            f"{tidy(row[column])!r} is a row of numbers (row {place + 1}), not a column. Pass "
            f"sideways=True if each variable is a row, or header={place + 1} if these are names."
        )


def _not_missing(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip() not in MISSING]


def _mostly_numbers(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if is_number(cell)]
    return bool(numbers) and len(numbers) >= len(cells) / 2


def turned(rows: list[list[Any]], blank: str | None) -> list[list[Any]]:
    """A sideways table's columns as rows. A title or a note, which is one cell, is left out."""
    wide = [row for row in rows if len([cell for cell in row if cell not in ("", None)]) > 1]
    return [list(column) for column in zip_longest(*wide, fillvalue=blank)]


def is_footnote(row: list[str], width: int) -> bool:
    """Whether a row below the table is words about it, and not a row of it."""
    first, *others = map(str.strip, filled(row))
    is_short = len(row) < width
    is_alone = not others and width > 1
    reads_as_prose = _NOTE_START.match(first) or len(first.split()) >= _WORDS_IN_A_SENTENCE
    if reads_as_prose:
        return is_short or is_alone
    return is_short and len(row) == 1 and not is_number(first)


def fit_names(names: list[str], rows: list[list[str]], separator: str) -> list[str]:
    """The names, with one more or one fewer if the program that saved the rows works that way."""
    if all(len(row) > len(names) for row in rows):
        rows_end_in_a_separator = all(not row[-1] for row in rows)
        if rows_end_in_a_separator:
            return [*names, ""]
        # R gives its row names no heading. With commas, the cause could be 250,500 instead.
        first_cells_differ = len({row[0] for row in rows}) == len(rows)
        if first_cells_differ and separator != ",":
            return ["", *names]
    names_end_in_a_separator = len(names) > 1 and not names[-1].strip()
    if names_end_in_a_separator and all(len(row) < len(names) for row in rows):
        return names[:-1]
    return names


def unique_names(header: list[str], keys: set[str]) -> list[str]:
    """A distinct name for each column. A repeated name gets its column's number."""
    names: list[str] = []
    seen: set[str] = set()
    for place, name in enumerate(map(tidy, header)):
        if not name:
            name = f"Unnamed: {place}"
        elif name in seen and key(name) in keys:
            raise ValueError(f"Two columns are called {name!r}: rename one of them.")
        while name in seen:
            name = f"{name} ({place + 1})"
        names.append(name)
        seen.add(name)
    return names
