"""From a file to named columns of cells, in rows that are numbered as a spreadsheet shows them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype

from .cells import MISSING, clean, missing_words, retype
from .decimals import shown_mark
from .files import open_file
from .layout import HEAD, fit_names, header_row, is_empty, is_footnote, unique_names
from .number_dates import may_be_dates
from .numbers import is_numeric, refuse_two_readings
from .rules import Options, check_size
from .text import TextFile
from .wording import find, key, numbered
from .workbook import Workbook

_COLUMNS_FOR_THE_MARK = 100  # enough to show the decimal mark, and quick in a wide table


@dataclass(frozen=True)
class Layout:
    """What the first rows of a file show."""

    file: TextFile | Workbook
    title: str
    names: list[str]
    header: int  # the number of the row of names, or 0 if the user gave them
    sample: dict[int, list[str]]  # the first rows of data, by their numbers
    skipped: set[int]

    @property
    def first(self) -> int:
        return min(self.sample)

    def samples(self, names: Iterable[str]) -> Iterator[list[str]]:
        """The first filled cells in each of these columns."""
        places = {name: place for place, name in enumerate(self.names)}
        rows = [row for row in self.sample.values() if len(row) == len(places)]
        for name in names:
            cells = [row[places[name]].strip() for row in rows]
            yield [cell for cell in cells if cell not in MISSING]


@dataclass(frozen=True)
class Source:
    """A file and the decisions made for it, from which a column can be fetched as it was typed."""

    file: TextFile
    names: list[str]
    first: int  # the number of the first row of data
    options: Options

    def parse(self, names: list[str], as_text: list[str]) -> tuple[pd.DataFrame, pd.Series]:
        """These columns, as numbers where they are plain ones; and which rows are full length."""
        places = {name: place for place, name in enumerate(self.names)}
        frame, is_even = self.file.parse(
            self.first,
            len(places),
            columns=[places[name] for name in names],
            as_text=[places[name] for name in as_text],
            decimal=self.options.decimal or "\1",  # with no known mark, 1.234 must stay text
            na_values=missing_words(self.options),
            keep_default_na=False,
        )
        frame.columns = [self.names[place] for place in frame.columns]
        return frame, is_even

    def column(self, column: str, rows: np.ndarray) -> pd.Series:
        name = find(column, self.names)
        frame, _ = self.parse([name], as_text=[name])
        return clean(frame.loc[rows, name], self.options, self.file.without_ends)


@dataclass(frozen=True)
class Sheet:
    """A file's table as `cells`, in which a column is numbers or else tidy text."""

    cells: pd.DataFrame
    source: Source
    title: str
    notes: list[str]

    @property
    def options(self) -> Options:
        return self.source.options


def find_layout(
    path: str | Path, wanted: list[str], options: Options, like: Source | None = None
) -> Layout:
    """Find the table that has a name in `wanted`. New rows are probably saved `like` the old."""
    path, keys = Path(path).expanduser(), set(map(key, wanted))
    file, form = open_file(path, keys, options, like.file.separator if like else ",")
    if options.sideways:
        file = file.turned()
    names, header = _names(file, keys, options.header)
    skipped = set(options.skip_rows)
    sample = _first_rows(file, header, len(names), skipped)
    names = unique_names(fit_names(names, list(sample.values()), file.separator), keys)
    return Layout(file, f"{path.name} ({form})", names, header, sample, skipped)


def _names(
    file: TextFile | Workbook, keys: set[str], header: int | list[str] | None
) -> tuple[list[str], int]:
    """The column names, and the number of their row."""
    if header is None:
        header = header_row(list(islice(file.rows(), HEAD)), keys)
    if not isinstance(header, int):
        return list(map(str, header)), 0
    names = next(islice(file.rows(), header - 1, None), None) if header > 0 else None
    if not names:
        raise ValueError("header must be a row of the file, counted from 1, or a list of names.")
    return names, header


def _first_rows(
    file: TextFile | Workbook, header: int, width: int, skipped: set[int]
) -> dict[int, list[str]]:
    below = islice(enumerate(file.rows(), 1), header, None)
    filled = ((number, row) for number, row in below if number not in skipped and not is_empty(row))
    sample = dict(islice(filled, HEAD))
    footnotes = _footnotes(list(sample), sample, width)
    reaches_the_end = next(filled, None) is None
    if reaches_the_end or len(footnotes) < len(sample):
        sample = {number: row for number, row in sample.items() if number not in footnotes}
    if not sample:
        raise ValueError("The file has no rows below its column names.")
    return sample


def _footnotes(numbers: list[int], typed: dict[int, list[str]], width: int) -> list[int]:
    """The last of these rows, as far back as they are all in `typed` and all footnotes."""
    found = []
    for number in reversed(numbers):
        if number not in typed or not is_footnote(typed[number], width):
            break
        found.append(number)
    return found[::-1]


def read_sheet(
    layout: Layout,
    numbers: list[str],
    labels: list[str],
    options: Options,
    like: Source | None = None,
) -> Sheet:
    """Parse the table. The columns `numbers` may hold amounts, and `labels` stay text."""
    mark = options.decimal or _decimal_mark(layout, numbers, like)
    file = layout.file
    if isinstance(file, Workbook):
        file = TextFile.from_rows(file.rows(mark or "."))
    check_size(file.text.count("\n") - layout.header, len(layout.names))
    source = Source(file, layout.names, layout.first, replace(options, decimal=mark))

    # As numbers, the dates 01.2020 and 02012024 would lose their zeros.
    samples = zip(layout.names, layout.samples(layout.names), strict=True)
    as_text = labels + [name for name, sample in samples if may_be_dates(sample)]
    frame, is_even = source.parse(layout.names, as_text)
    rows, notes = _table_rows(frame, is_even, layout, file)
    cells = _tidy_columns(frame if len(rows) == len(frame) else frame.loc[rows], as_text, source)

    if not mark:  # a cell further down may show it
        texts = [cells[name] for name in numbers if not is_numeric(cells[name])]
        mark = shown_mark(list(text.cat.categories) for text in texts)
        source = replace(source, options=replace(options, decimal=mark))
    if mark == ",":
        notes.append("The decimal mark is a comma.")
    return Sheet(cells, source, layout.title, notes)


def _decimal_mark(layout: Layout, numbers: list[str], like: Source | None) -> str | None:
    """The mark that cells show; else the old table's; else the usual one for this kind of file."""
    file = layout.file
    saved_alike = like and like.file.separator == file.separator
    inherited = like.options.decimal if like and saved_alike else None
    if isinstance(file, TextFile):
        usual = "." if file.separator == "," else None
        return shown_mark(layout.samples(numbers[:_COLUMNS_FOR_THE_MARK])) or inherited or usual

    # A workbook's own numbers have no mark, so only those that are stored as text matter.
    places = {name: place for place, name in enumerate(layout.names)}
    texts = {name: file.text_in(places[name], layout.first) for name in numbers}
    mark = shown_mark(list(set(cells.values())) for cells in texts.values()) or inherited
    if not mark:
        for name, cells in texts.items():
            refuse_two_readings(pd.Series(cells, name=name, dtype=object))
    return mark or "."


def _table_rows(
    frame: pd.DataFrame, is_even: pd.Series, layout: Layout, file: TextFile
) -> tuple[pd.Index, list[str]]:
    """The numbers of the table's rows, and notes on the rows that are not part of it."""
    width = len(layout.names)
    passed_over = range(layout.header + 1, layout.first)
    skipped = sorted(n for n in layout.skipped if n in passed_over or n in frame.index)
    rows = frame.index.difference(skipped)

    # Only a row of the wrong length, or with at most one value, can be empty or a footnote.
    is_odd = ~is_even | _has_at_most_one_value(frame)
    odd = file.rows_at(frame.index[is_odd].difference(skipped))
    empty = [n for n in passed_over if n not in layout.skipped]
    empty += [n for n, row in odd.items() if is_empty(row)]
    rows = rows.difference(empty)
    footnotes = _footnotes(rows.tolist(), odd, width)
    rows = rows.difference(footnotes)

    uneven = rows.intersection(frame.index[~is_even])
    if len(uneven):
        row = uneven[0]
        raise ValueError(
            f"Row {row} has {len(odd[row])} cells for {width} names. Write every cell, in quotes "
            f"if it holds {file.separator!r}, or pass skip_rows=[{row}]."
        )
    return rows, [
        *numbered("Rows left out (above the column names)", range(1, layout.header)),
        *numbered("Rows left out (as asked)", skipped),
        *numbered("Rows left out (empty)", empty),
        *numbered("Rows left out (footnotes)", footnotes),
    ]


def _has_at_most_one_value(frame: pd.DataFrame) -> pd.Series:
    sparse = frame.iloc[:, :3].count(axis=1) <= 1  # three columns clear most rows quickly
    if sparse.any():
        sparse.loc[sparse] = frame[sparse].count(axis=1) <= 1
    return sparse


def _tidy_columns(frame: pd.DataFrame, as_text: list[str], source: Source) -> pd.DataFrame:
    options = source.options
    not_numbers = [name for name, dtype in frame.dtypes.items() if not is_numeric_dtype(dtype)]
    texts = {name: frame[name] for name in not_numbers}
    # pandas types a long file piece by piece, and may have made numbers of half a text column.
    mixed = [name for name in texts if "mixed" in infer_dtype(texts[name])]
    if mixed:
        again, _ = source.parse(mixed, as_text=mixed)
        texts.update(again.loc[frame.index].items())
    for name in texts.keys() - set(as_text):
        texts[name] = retype(texts[name], options.decimal)

    changed = {**frame, **texts} if options.missing else texts  # -999 may be in any column
    tidied = frame.copy(deep=False)
    for name, cells in changed.items():
        tidied[name] = clean(cells, options, source.file.without_ends)
    return tidied
