"""Writing a CSV file that replaces nothing and that a spreadsheet will not run."""

import csv
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import pandas as pd

_SIGNED_NUMBER = re.compile(r"[-+][\d.,]+([eE][-+]?\d+)?%?")


def _text(cell: object, decimal: str) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, float):
        return str(cell).replace(".", decimal)
    text = str(cell)
    formula = text.lstrip().startswith(tuple("=+-@＝＋－＠")) and not _SIGNED_NUMBER.fullmatch(text)
    return "'" * formula + text


def save(path: Path, rows: Iterable[Iterable[object]], separator: str, decimal: str) -> Path:
    """Write to the first free one of name.csv, name-2.csv, name-3.csv, ... and return it."""
    if path.suffix.lower() != ".csv":
        raise ValueError(f"The file is saved as CSV, so its name must end in .csv: {path.name}")
    free = path
    for n in count(2):
        try:
            # The byte-order mark is how Excel recognises UTF-8.
            file = free.open("x", encoding="utf-8-sig", newline="")
            break
        except FileExistsError:
            free = path.with_stem(f"{path.stem}-{n}")
    with file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows([_text(cell, decimal) for cell in row] for row in rows)
    return free
