"""A learner's spreadsheet as X and y. The rules and limits are in docs/tables.md."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .columns import Column, build, choose, describe, labels
from .layout import GAP
from .numbers import to_numbers
from .rules import Options
from .saving import save
from .sheet import Sheet
from .summaries import summary_rows
from .times import to_times
from .wording import find, note, numbered, texts, with_unit


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """What a table and its new rows have in common."""

    X: np.ndarray
    target: str
    rows: np.ndarray  # each row's number in the file
    account: str  # what was printed when the file was read
    _sheet: Sheet

    def times(self, column: str, *, dayfirst: bool | None = None, format: str = "") -> np.ndarray:
        """The dates or numbers in `column`, as values that sort from early to late."""
        return to_times(self._as_typed(column), self._sheet.options, dayfirst, format)

    def _as_typed(self, column: str) -> pd.Series:
        name = find(column, self._sheet.names)
        cells = self._sheet.cells([name], as_text=[name]).loc[self.rows, name]
        if cells.isna().any():
            raise ValueError(f"Row {cells.isna().idxmax()} has no {name!r}, which every row needs.")
        return cells


class NewRows(Rows):
    """Rows to predict. `X` has the columns of the table that read them, NaN where missing."""

    def save(
        self,
        predictions: ArrayLike,
        path: str | Path,
        *,
        lower: ArrayLike | None = None,
        upper: ArrayLike | None = None,
    ) -> Path:
        """Save the rows with their predictions as CSV, under a free name, which is returned."""
        sheet = self._sheet
        names, rows = list(sheet.names), [row.split(GAP) for row in sheet.rows]
        for word, given in {"predicted": predictions, "lower": lower, "upper": upper}.items():
            if given is None and word != "predicted":
                continue
            values = np.asarray(given, dtype=float)
            if values.shape != (len(self.X),):
                raise ValueError(f"Expected {len(self.X)} predictions; got shape {values.shape}.")
            name = f"{word} {self.target}"
            while name in names:
                name += " (new)"
            names.append(name)
            for row, value in zip(rows, values, strict=True):
                row.append(str(value).replace(".", sheet.options.decimal or "."))
        return save(path, names, rows, sheet.separator)


@dataclass(frozen=True, eq=False, repr=False)
class Table(Rows):
    """Features `X` (NaN where missing) called `names`, and the values `y` of column `target`."""

    y: np.ndarray
    names: list[str]
    _columns: list[Column]

    def groups(self, column: str) -> np.ndarray:
        """A whole number for each row, equal where the rows share a value of `column`."""
        return labels(self._as_typed(column)).factorize()[0]

    def read_new(self, path: str | Path, **options: Any) -> NewRows:
        """Read rows to predict, matching columns by name. `options` are those of `read_table`."""
        old, columns = self._sheet, self._columns
        wanted = [column.name for column in columns]
        new = Sheet(path, wanted or old.names, old.options.extend(options))
        names = [find(name, new.names) for name in wanted]
        cells = new.cells(names, [name for name, c in zip(names, columns, strict=True) if c.levels])
        if new.separator == old.separator and not new.options.decimal:
            new.options = replace(new.options, decimal=old.options.decimal)
        X, notes = build(cells.set_axis(wanted, axis=1), columns, new.options)
        notes += note("Columns not used", [name for name in new.names if name not in cells])
        account = _tell(f"{new.title}. Rows: {len(X):,}.", new.notes + notes)
        return NewRows(X, self.target, cells.index.to_numpy(), account, new)

    def save_sample(self, path: str | Path) -> Path:
        """Save the file's first five rows without the target, as a pattern for new rows."""
        sheet, j = self._sheet, self._sheet.names.index(self.target)
        rows = [sheet.names, *(row.split(GAP) for row in sheet.rows.head(5))]
        names, *sample = (row[:j] + row[j + 1 :] for row in rows)
        return save(path, names, sample, sheet.separator)


def read_table(
    path: str | Path,
    target: str,
    *,
    drop: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    **options: Any,
) -> Table:
    """Read a CSV, TSV or xlsx file for regression, and print what became of its columns and rows.

    `drop`, `categories` and `numbers` name columns to treat in that way, whatever they look like.
    Where the file leaves a doubt, the error names the option that settles it: `summaries`,
    `missing`, `zeros`, `units`, `decimal`, `encoding`, `sheet`, `header`, `skip_rows` or `quotes`.
    """
    sheet = Sheet(path, [str(target)], Options().extend(options))
    target = find(str(target), sheet.names)
    asked: dict[str, str] = {}
    for kind, given in {"drop": drop, "categories": categories, "numbers": numbers}.items():
        for name in (find(name, sheet.names) for name in texts(given)):
            if name == target or asked.setdefault(name, kind) != kind:
                raise ValueError(f"{name!r} is in {kind} and also in {asked.get(name, 'target')}.")

    cells = sheet.cells(sheet.names, [name for name in asked if asked[name] == "categories"])
    totals = summary_rows(cells, target, sheet.options)
    sheet.rows = sheet.rows.drop(totals)
    y, unit = to_numbers(cells[target].drop(totals), sheet.options, "Use a target of numbers.")
    notes = numbered("Rows left out (summaries)", totals)
    notes += numbered(f"Rows left out (no {target})", sheet.rows.index[np.isnan(y)])
    cells, y = cells.loc[sheet.rows.index[~np.isnan(y)]], y[~np.isnan(y)]
    if len(y) == 0 or y.min() == y.max():
        raise ValueError(f"{target!r} is empty or never varies, so there is nothing to predict.")
    columns, left_out = choose(cells.drop(columns=target), asked, sheet.options)
    X, gaps = build(cells, columns, sheet.options)
    names = [name for column in columns for name in column.features]
    size = f"Rows: {len(y):,}. Features: {len(names):,}. Target: {with_unit(target, unit)}."
    notes = describe(columns) + left_out + gaps + sheet.notes + notes
    account = _tell(sheet.title, [size, *notes])
    return Table(X, target, cells.index.to_numpy(), account, sheet, y, names, columns)


def _tell(headline: str, notes: list[str]) -> str:
    lines = [textwrap.fill(n, 72, initial_indent="- ", subsequent_indent="  ") for n in notes]
    print(account := "\n".join([headline, *lines]))
    return account
