"""Writing a CSV file that replaces nothing and that a spreadsheet will not run."""

import re
from collections.abc import Iterable
from pathlib import Path

_STARTS_A_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"\s*[-+][\d.,]*([eE][-+]?\d+)?[-%]?\s*")
# A spreadsheet in another country may split at another separator, so all are protected.
_NEEDS_QUOTES = re.compile(r'[\s",;|]')


def save(path: str | Path, rows: Iterable[list[str]], separator: str) -> Path:
    """Write the rows under a free name, and return it."""
    path = Path(path).expanduser()
    if path.suffix.lower() != ".csv":
        raise ValueError(f"The file is saved as CSV, so its name must end in .csv: {path.name}")
    path = _free_name(path)
    with path.open("x", encoding="utf-8-sig", newline="") as file:  # Excel needs UTF-8's mark
        for row in rows:
            file.write(separator.join(map(_cell, row)) + "\r\n")
    return path


def _free_name(path: Path) -> Path:
    """The first of name.csv, name-2.csv, name-3.csv, ... that does not exist."""
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def _cell(text: str) -> str:
    if _STARTS_A_FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    if _NEEDS_QUOTES.search(text):
        text = '"' + text.replace('"', '""') + '"'
    return text
