"""Matching the names in a table, and quoting them in messages."""

import re
import textwrap
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

import pandas as pd

_INVISIBLE = re.compile("[\ufeff\u200b]")
_FORMULA_GUARD = re.compile("^'(?=[-=+@＝＋－＠])")  # the ' that `saving` puts before =1+1


def tidy(cell: object) -> str:
    """A cell as text, less stray spaces, invisible marks and the ' that disarms a formula."""
    text = unicodedata.normalize("NFC", str(cell))
    text = _FORMULA_GUARD.sub("", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def texts(given: Iterable[object]) -> tuple[str, ...]:
    """One value or several, as text."""
    return tuple(map(tidy, [given] if isinstance(given, str | int | float) else given))


def fold(text: str) -> str:
    """The text in one letter case and character width."""
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=50_000)
def key(name: str) -> str:
    """What is left of a name when letter case, character width and spacing are ignored."""
    return fold(tidy(name)).replace(" ", "").replace("_", "")


def some(items: Iterable[object], most: int = 6) -> str:
    """The first few items, and how many more there are."""
    words = [str(item) for item in items]
    shown = ", ".join(words[:most])
    return shown if len(words) <= most else f"{shown}, ... (+{len(words) - most:,})"


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({'1% = 0.01' if unit == '%' else unit})" if unit else name


def note(heading: str, items: Collection[object], most: int = 30) -> list[str]:
    """One line of the account for any number of items, and no line for none."""
    return [f"{heading}: {some(items, most)}."] if len(items) else []


def numbered(heading: str, rows: Collection[int]) -> list[str]:
    return [f"{heading}: {len(rows):,}, numbered {some(rows)}."] if len(rows) else []


def where(cells: pd.Series) -> str:
    """The place and text of the first of these cells."""
    return f"Row {cells.index[0]}, column {cells.name!r}: {str(cells.iloc[0])!r}"


def find(name: str, columns: Collection[str]) -> str:
    """The one column that `name` means."""
    if name in columns:
        return name
    matches = [column for column in columns if key(column) == key(name)]
    if len(matches) != 1:
        found = f"{name!r} fits several names" if matches else f"No column is called {name!r}"
        raise ValueError(f"{found}. The columns are: {some(matches or columns, 100)}.")
    return matches[0]


def tell(headline: str, notes: list[str]) -> str:
    """Print the account of a reading, and return it."""
    lines = [textwrap.fill(n, 72, initial_indent="- ", subsequent_indent="  ") for n in notes]
    account = "\n".join([headline, *lines])
    print(account)
    return account
