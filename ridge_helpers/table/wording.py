"""Matching the names in a table, and quoting them in messages."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache


def tidy(cell: object) -> str:
    """A cell as text, less stray spaces, invisible marks and the ' that disarms a formula."""
    text = unicodedata.normalize("NFC", str(cell))
    return " ".join(re.sub("[\ufeff\u200b]|^'(?=[-=+@＝＋－＠])", "", text).split())


@lru_cache(maxsize=50_000)
def key(name: str) -> str:
    """What is left of a name when letter case, character width and spacing are ignored."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace(" ", "").replace("_", "")


def some(items: Iterable[object], most: int = 6) -> str:
    """The first few items, and how many more there are."""
    words = [str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" * (len(words) > most))


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def find(name: str, columns: Collection[str]) -> str:
    """The one column that `name` means."""
    if name in columns:
        return name
    wanted = key(name)
    matches = [column for column in columns if key(column) == wanted]
    if len(matches) > 1:
        raise ValueError(f"{name!r} could mean {some(map(repr, matches))}: give the exact name.")
    if not matches:
        raise ValueError(f"No column is called {name!r}. The columns are: {some(columns, 100)}.")
    return matches[0]
