"""What reading gives: a table, and new rows that are read as that table was."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .cells import labels
from .columns import Column, build
from .rules import Options
from .saving import save
from .sheet import Source, find_layout, read_sheet
from .times import Reading, choose_reading, to_times
from .wording import find, key, note, tell, texts

SAMPLE_ROWS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """What a table and its new rows have in common."""

    X: np.ndarray
    target: str
    rows: np.ndarray  # each row's number in the file
    account: str  # what was printed when the file was read
    _source: Source

    def _full_column(self, column: str) -> pd.Series:
        """The column as text, since as numbers 1.1 and 1.10 would be the same."""
        cells = self._source.column(column, self.rows)
        if cells.isna().any():
            row = cells.isna().idxmax()
            raise ValueError(f"Row {row} has no {cells.name!r}, which every row needs.")
        return cells


@dataclass(frozen=True, eq=False, repr=False)
class Table(Rows):
    """Features `X` (NaN where missing) called `names`, and the values `y` of column `target`."""

    y: np.ndarray
    names: list[str]
    _columns: list[Column]
    _data_rows: pd.Index  # `rows`, and those that lack only a target
    _readings: dict[str, Reading] = field(default_factory=dict)  # kept by `times` for new rows

    def groups(self, column: str) -> np.ndarray:
        """A whole number for each row, equal where the rows share a value of `column`."""
        return labels(self._full_column(column)).factorize()[0]

    def times(self, column: str, *, dayfirst: bool | None = None, format: str = "") -> np.ndarray:
        """The dates or numbers in a column, as values that sort from early to late.

        Parameters
        ----------
        column : str
            The column's name.
        dayfirst : bool, optional
            Whether 01/02/2024 is in February.
        format : str, optional
            Codes for `strptime`, such as "%y-%m-%d"; "roc" for Taiwan's years; or "number".

        Returns
        -------
        ndarray
            One datetime64 or float for each row.
        """
        cells, options = self._full_column(column), self._source.options
        reading = choose_reading(cells, options, dayfirst, format)
        times = to_times(cells, options, reading)
        self._readings[key(column)] = reading
        return times

    def read_new(
        self,
        path: str | Path,
        *,
        missing: Iterable[str | float] = (),
        zeros: Iterable[str] = (),
        units: Mapping[str, float] | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        header: int | list[str] | None = None,
        skip_rows: Iterable[int] = (),
        quotes: bool | None = None,
        sideways: bool = False,
    ) -> "NewRows":
        """Read rows to predict, with the decisions that were made for this table.

        Parameters
        ----------
        path : str or Path
            A file with the table's feature columns, in any order.
        missing, zeros, units
            As for `read_table`. They add to those that the table was given.
        decimal, encoding, sheet, header, skip_rows, quotes, sideways
            As for `read_table`. They describe the new file.

        Returns
        -------
        NewRows
            Their `X` has the same columns as the table's.

        Examples
        --------
        >>> _ = Path("sold.csv").write_text("area,town,price\\n50,Bath,200\\n70,York,260")
        >>> _ = Path("for_sale.csv").write_text("town,area\\nYork,64")
        >>> table = read_table("sold.csv", "price")  # doctest: +ELLIPSIS
        sold.csv ...
        >>> table.read_new("for_sale.csv").X.tolist()
        for_sale.csv (utf-8, separated by ','). Rows: 1.
        [[64.0, 1.0]]
        """
        old = self._source
        options = Options(
            missing=old.options.missing + texts(missing),
            zeros=old.options.zeros + texts(zeros),
            units={**old.options.units, **(units or {})},
            decimal=decimal,
            encoding=encoding,
            sheet=sheet,
            header=header,
            skip_rows=skip_rows,
            quotes=quotes,
            sideways=sideways,
        )
        wanted = [column.name for column in self._columns]
        layout = find_layout(path, wanted or old.names, options, like=old)
        used = {find(column.name, layout.names): column for column in self._columns}
        as_numbers = [name for name in used if not used[name].levels]
        as_labels = [name for name in used if used[name].levels]
        new = read_sheet(layout, as_numbers, as_labels, options, like=old)

        cells = new.cells[list(used)].set_axis(wanted, axis=1)
        X, gaps = build(cells, self._columns, new.options)
        familiar = set(map(key, old.names))  # the table has already said what became of these
        strangers = [name for name in layout.names if key(name) not in familiar]
        notes = new.notes + gaps + note("Columns not used", strangers)
        account = tell(f"{new.title}. Rows: {len(X):,}.", notes)
        return NewRows(X, self.target, cells.index.to_numpy(), account, new.source, self)

    def save_sample(self, path: str | Path) -> Path:
        """Save the file's first five rows without the target, as a pattern for new rows."""
        source = self._source
        rows = [list(source.names), *source.file.rows_at(self._data_rows[:SAMPLE_ROWS]).values()]
        for row in rows:
            del row[source.names.index(self.target)]
        return save(path, rows, source.file.separator)

    def _reading(self, column: str) -> Reading | None:
        """How this table's times are read, or None if it lacks them or they are in doubt."""
        if key(column) not in self._readings:
            with suppress(ValueError):
                self.times(column)
        return self._readings.get(key(column))


@dataclass(frozen=True, eq=False, repr=False)
class NewRows(Rows):
    """Rows to predict. `X` has the columns of the table that read them, NaN where missing."""

    _table: Table

    def times(self, column: str, *, dayfirst: bool | None = None, format: str = "") -> np.ndarray:
        """As `Table.times`. With no arguments, the column is read as the table's was."""
        cells, options = self._full_column(column), self._source.options
        told_how = dayfirst is not None or format
        reading = None if told_how else self._table._reading(column)
        return to_times(cells, options, reading or choose_reading(cells, options, dayfirst, format))

    def save(
        self,
        predictions: ArrayLike,
        path: str | Path,
        *,
        lower: ArrayLike | None = None,
        upper: ArrayLike | None = None,
    ) -> Path:
        """Save the rows as they were typed, with their predictions, as CSV.

        Parameters
        ----------
        predictions : array of shape (n,)
            Saved in the column "predicted TARGET".
        path : str or Path
            The file's name. If it is taken, a number is added to it.
        lower, upper : array of shape (n,), optional
            The ends of an interval, saved in "lower TARGET" and "upper TARGET".

        Returns
        -------
        Path
            The file that was written.
        """
        added = {"predicted": predictions}
        if lower is not None:
            added["lower"] = lower
        if upper is not None:
            added["upper"] = upper

        names = list(self._source.names)
        rows = list(self._source.file.rows_at(self.rows).values())
        for word, values in added.items():
            name = f"{word} {self.target}"
            while name in names:
                name += " (new)"
            names.append(name)
            for row, text in zip(rows, self._written(values), strict=True):
                row.append(text)
        return save(path, [names, *rows], self._source.file.separator)

    def _written(self, given: ArrayLike) -> list[str]:
        """One number for each row, with the file's decimal mark."""
        values = np.asarray(given, dtype=float)
        if values.shape != (len(self.X),):
            raise ValueError(f"Expected {len(self.X)} predictions; got shape {values.shape}.")
        return [str(value).replace(".", self._source.options.decimal or ".") for value in values]
