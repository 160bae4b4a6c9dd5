"""From a CSV, TSV or xlsx file to named columns of cells, numbered as a spreadsheet shows them."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd

from .columns import recode
from .numbers import decimal_mark
from .wording import count, key, some, tidy

MAX_CELLS = 25_000_000
MAX_COLUMNS = 20_000
MAX_BYTES = 600_000_000
MAX_WORKBOOK_BYTES = 200_000_000  # unzipped, which is about 5 million cells

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "gb18030", "cp950"]
_HEAD = 50  # rows searched for the column names
_MISSING = [
    *("", "-", "--", "–", "—", "?", ".", "..", "NA", "N/A", "N.A.", "NaN", "NULL", "<NA>"),
    *("missing", "缺失", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!", r"\N"),
]
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|[合总總小][计計]|平均值?) ?[:：]?", re.I
)


@dataclass(frozen=True, eq=False)
class Sheet:
    """A file's cells, indexed by row number, with how it was written and what was passed over."""

    cells: pd.DataFrame
    separator: str
    decimal: str | None
    form: str
    notes: list[str]


def check_size(rows: int, columns: int, advice: str = "Use a sample of it.") -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise ValueError(
            f"The table is too large: {rows:,} rows by {columns:,} columns, where the limit is "
            f"{MAX_CELLS:,} cells and {MAX_COLUMNS:,} columns. {advice}"
        )


def read_sheet(
    path: Path,
    wanted: list[str],
    *,
    only: list[str] | None = None,
    missing: tuple[str, ...] = (),
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Sheet:
    """Read the table whose header holds a name in `wanted`.

    `only` is for rows that will be saved again. It names the columns to convert: the others stay as
    they were typed, so that 007 does not become 7, and no row is taken for a footer.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.resolve()}. In Colab, upload it first.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is too large: the limit is {MAX_BYTES // 10**6} MB.")
    raw, keys = path.read_bytes(), {key(name) for name in wanted}
    blanks = {form for word in _MISSING for form in (word, word.lower(), word.upper())}
    blanks |= {"Null", "Missing", *missing}
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        names, body, sheet = _read_workbook(raw, keys, sheet)
        separator, form = ",", f"sheet {sheet!r}"
        typed = (cell for cell in body.head(_HEAD).to_numpy().flat if isinstance(cell, str))
        decimal = decimal or decimal_mark(typed)
    else:
        encoding = encoding or _encoding(raw, keys)
        try:
            names, body, separator, decimal = _read_text(
                path, raw, encoding, keys, decimal, blanks, only
            )
        except (UnicodeError, LookupError, csv.Error, pd.errors.ParserError) as error:
            raise ValueError(f"{path.name} cannot be read as {encoding} CSV: {error}") from None
        form = f"{encoding.replace('_', '-')}, separated by {separator!r}"
    cells, notes = _trim(names, body, blanks, keys)
    while only is None and len(cells) > 1 and (reason := _footer(cells)):
        notes.append(f"Left out ({reason}): row {cells.index[-1]}.")
        cells = cells.iloc[:-1]
    return Sheet(cells, separator, decimal, form + ", decimal commas" * (decimal == ","), notes)


def _encoding(raw: bytes, keys: set[str]) -> str:
    """Of the possible readings, UTF-8 if it is one, or else one that shows a wanted name."""
    if raw.removeprefix(codecs.BOM_UTF8).isascii() and 0 not in raw:  # there is nothing to guess
        return "utf_8"
    from charset_normalizer import CharsetMatch, from_bytes

    def merit(reading: CharsetMatch) -> tuple[bool, bool, bool]:
        head = key(raw[:100_000].decode(reading.encoding, "ignore"))
        named = any(name in head for name in keys)
        return "\0" not in head, "utf_8" in reading.could_be_from_charset, named

    # Tables look like noise beside prose, so no reading is thrown out for looking messy.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=100)
    if not readings:
        raise ValueError(
            'This is not an xlsx file or text in a known encoding: pass encoding="...".'
        )
    return max(readings, key=merit).encoding


def _header(rows: list[list[str]], keys: set[str]) -> tuple[bool, int]:
    """Whether a wanted name was found, and the row of names. Titles above it are narrower."""
    filled = [sum(map(bool, map(str.strip, row))) for row in rows]
    usual = max(Counter(filter(None, filled)).items(), key=lambda item: item[::-1], default=(0,))[0]
    wide = [i for i, n in enumerate(filled) if n > usual / 2]
    wide.sort(key=lambda i: filled[i] < usual - 1)
    named = next((i for i in wide if not keys.isdisjoint(map(key, rows[i]))), None)
    return (True, named) if named is not None else (False, wide[0] if wide else 0)


def _has_row_names(names: list[str], rows: list[list[str]]) -> bool:
    """Whether every row starts with a name of its own that has no heading, as R writes them."""
    longer = all(len(row) == len(names) + 1 for row in rows) and any(row[-1] for row in rows)
    return longer and len({row[0] for row in rows}) == len(rows) > 2


def _read_text(
    path: Path,
    raw: bytes,
    encoding: str,
    keys: set[str],
    decimal: str | None,
    blanks: set[str],
    only: list[str] | None,
) -> tuple[list[str], pd.DataFrame, str, str | None]:
    stream = io.TextIOWrapper(io.BytesIO(raw), encoding)
    lines = [line.lstrip("\ufeff") for line in islice(stream, _HEAD)]
    if not "".join(lines).strip():
        raise ValueError("The file is empty.")

    def split(separator: str) -> list[list[str]]:
        try:
            return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:  # the wrong separator makes one enormous cell of a wide row
            return [[]]

    def merit(separator: str) -> tuple[bool, bool, int]:
        rows = split(separator)
        found, top = _header(rows, keys)
        width = len(rows[top])
        return width > 1, found, sum(len(row) == width for row in rows)

    separator = max(",;\t|", key=merit)
    rows = split(separator)
    top = _header(rows, keys)[1]
    names, sample = rows[top], [row for row in rows[top + 1 : _HEAD - 1] if any(row)]
    if _has_row_names(names, sample):
        names = ["", *names]
    check_size(max(raw.count(b"\n"), 1) - top - 1, len(names))
    decimal = decimal or decimal_mark(cell.strip() for row in sample[:20] for cell in row[:100])
    decimal = decimal or ("." if separator == "," else None)

    convert = set(map(key, names if only is None else only))
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):  # typed later
        body = pd.read_csv(
            path,  # given a path, pandas reads on every processor
            encoding=encoding,
            compression=None,
            sep=separator,
            skiprows=top + 1,
            names=range(max(map(len, [names, *rows[top:]]))),
            decimal=decimal or "\1",  # with no known mark, 1.234 must stay text until it is judged
            dtype={j: object for j, name in enumerate(names) if key(name) not in convert},
            na_values=sorted(blanks),
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    body.index = pd.RangeIndex(top + 2, top + 2 + len(body))
    if len(spilt := body.iloc[:, len(names) :].dropna(how="all")):
        raise ValueError(
            f"Row {spilt.index[0]} has more cells than the {len(names)} names in row {top + 1}. "
            f"A cell that holds {separator!r} needs double quotes round it."
        )
    return names, body.iloc[:, : len(names)], separator, decimal


def _read_workbook(
    raw: bytes, keys: set[str], sheet: str | None
) -> tuple[list[str], pd.DataFrame, str]:
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist())
        if size > MAX_WORKBOOK_BYTES:
            raise ValueError("The workbook is too large to read quickly: save the sheet as CSV.")
        book = pd.ExcelFile(io.BytesIO(raw), engine="openpyxl")
    except (zipfile.BadZipFile, KeyError, OSError):
        raise ValueError(
            "The workbook is damaged, locked or of another kind: save it as xlsx or CSV."
        ) from None

    def grid(name: str, rows: int | None = None) -> pd.DataFrame:
        return pd.read_excel(book, name, header=None, dtype=object, na_filter=False, nrows=rows)

    with book:
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(f"No sheet is called {sheet!r}. They are: {some(book.sheet_names)}.")
        heads = {
            name: grid(name, _HEAD).map(tidy).to_numpy().tolist()
            for name in ([sheet] if sheet else book.sheet_names)
        }
        heads = {name: rows for name, rows in heads.items() if len(rows) > 1}
        if not heads:
            raise ValueError("The workbook holds no table.")
        found = [name for name, rows in heads.items() if _header(rows, keys)[0]]
        if len(found) > 1:
            raise ValueError(
                f"The table could be on sheet {some(map(repr, found))}. "
                f"Choose one, as in sheet={found[0]!r}."
            )
        sheet = found[0] if found else max(heads, key=lambda name: len(heads[name]))
        top = _header(heads[sheet], keys)[1]
        body = grid(sheet).iloc[top + 1 :]
    return heads[sheet][top], body.set_axis(body.index + 1), sheet


def _clean(cells: pd.Series, blanks: set[str]) -> pd.Series:
    """Tidy each distinct piece of text once, and make the spellings of 'no value' NaN."""
    if cells.dtype.kind in "biuf":
        return cells
    codes, distinct = pd.factorize(cells.astype(object))
    tidied = [tidy(cell) if isinstance(cell, str) else cell for cell in distinct]
    kept = [None if str(cell) in blanks else cell for cell in tidied]
    return recode(codes, [*kept, None], cells.index)


def _trim(
    names: list[str], body: pd.DataFrame, blanks: set[str], keys: set[str]
) -> tuple[pd.DataFrame, list[str]]:
    """Name the columns, and leave out empty rows."""
    columns: dict[str, pd.Series] = {}
    notes = []
    for j, (_, cells) in enumerate(body.items()):
        name, cells = tidy(names[j]) if j < len(names) else "", _clean(cells, blanks)
        if name in columns:
            if key(name) in keys:
                raise ValueError(f"Two columns are called {name!r}: rename one of them.")
            notes.append(f"Column {j + 1} repeats the name {name}, so it is {name} ({j + 1}).")
            name = f"{name} ({j + 1})"
        if name or cells.notna().any():
            columns[name or f"Unnamed: {j}"] = cells
    frame = pd.DataFrame(columns, copy=False)
    filled = frame.notna().to_numpy().any(axis=1)
    if not filled.any():
        raise ValueError("The file has no rows below its column names.")
    if (top := int(body.index[0]) - 1) > 1:
        notes.append(f"Left out (above the column names): {count(top - 1, 'row')}.")
    if not filled.all():
        notes.append(f"Left out (empty): {count((~filled).sum(), 'row')}.")
        frame = frame[filled]
    return frame, notes


def _footer(frame: pd.DataFrame) -> str | None:
    """What the last row is, if it is a total or a footnote rather than an observation."""
    last = frame.iloc[-1].dropna()
    text = last.iloc[0]
    if not isinstance(text, str) or (frame[last.index[0]] == text).sum() > 1:
        return None
    if _SUMMARY.fullmatch(text):
        return f"a summary, {text!r}"
    if len(last) == 1 < frame.shape[1] and decimal_mark([text]) is None and not text.isdigit():
        return f"a note, {text[:40]!r}"
    return None
