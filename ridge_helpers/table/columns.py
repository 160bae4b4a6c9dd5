"""How each column of a file becomes columns of X, and the account of that."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .cells import labels
from .kinds import kind_of
from .numbers import to_numbers
from .rules import Options, check_size
from .wording import fold, note, some, where, with_unit

_REASONS = {
    "drop": "Columns left out (as asked)",
    "unnamed": "Columns left out (a saved index, or with no name)",
    "dates": "Columns left out (dates)",
    "ids": "Columns left out (identifiers or free text)",
    "constant": "Columns left out (empty, or one value only)",
}
_ROUNDING = 1e-14  # a spreadsheet keeps 15 digits
_MOST_LISTED = 6


@dataclass(frozen=True)
class Column:
    """A column of the file that the model uses: numbers, or categories if it has `levels`."""

    name: str
    levels: tuple[str, ...] = ()
    unit: str = ""

    @property
    def indicated(self) -> tuple[str, ...]:
        # Of two levels one indicator says everything. Of more, each gets its own, because under
        # a penalty the fit would depend on which one was left out.
        return self.levels[1:] if len(self.levels) == 2 else self.levels

    @property
    def features(self) -> list[str]:
        return [f"{self.name}={level}" for level in self.indicated] or [self.name]


def choose(
    cells: pd.DataFrame, target: str, asked: dict[str, str], options: Options
) -> tuple[list[Column], list[str]]:
    """The columns to use, and notes on the rest. `asked` maps a name to the argument it is in."""
    columns: list[Column] = []
    left_out: dict[str, list[str]] = defaultdict(list)
    for name, own in cells.items():
        if name == target:
            continue
        kind = asked.get(name) or kind_of(name, own)
        if kind in _REASONS:
            left_out[kind].append(name)
            continue
        column = _of_numbers(name, own, options) if kind == "numbers" else _of_labels(name, own)
        if column:
            columns.append(column)
        else:
            left_out["constant"].append(name)

    notes = [line for kind, names in left_out.items() for line in note(_REASONS[kind], names)]
    may_have_times = "dates" in left_out or "drop" in left_out  # which can give a trend
    if not columns and not may_have_times:
        raise ValueError(" ".join(["No column is left to predict from.", *notes]))
    return columns, notes


def _of_numbers(name: str, cells: pd.Series, options: Options) -> Column | None:
    """The column, or None if it never varies."""
    advice = f"If it is not a number column, pass categories=[{name!r}] or drop=[{name!r}]."
    values, unit = to_numbers(cells, options, advice)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)  # these pass over NaN
    varies = high - low > _ROUNDING * abs(high)
    return Column(name, unit=unit) if varies else None


def _of_labels(name: str, cells: pd.Series) -> Column | None:
    """The column, or None if it never varies."""
    levels = sorted(labels(cells).unique(), key=str.casefold)
    return Column(name, tuple(levels)) if len(levels) > 1 else None


def build(
    cells: pd.DataFrame, columns: list[Column], options: Options
) -> tuple[np.ndarray, list[str]]:
    """The features of fitted or new rows, and notes on their missing values."""
    width = sum(len(column.features) for column in columns)
    widest = max(columns, key=lambda column: len(column.levels), default=Column(""))
    check_size(len(cells), width, f"Each category counts as a column: try drop=[{widest.name!r}].")

    X = np.empty((len(cells), width), order="F")  # stored by columns, as it is filled
    gaps, unseen, start = [], [], 0
    for column in columns:
        own = cells[column.name]
        block = X[:, start : start + len(column.features)]
        start += len(column.features)
        if column.levels:
            block[:] = _indicators(column, own)
        else:
            block[:, 0] = _numbers(column, own, options)
        lacking = np.isnan(block[:, 0])
        if lacking.any():
            gaps.append(f"{column.name} ({np.count_nonzero(lacking):,})")
            if column.levels:
                unseen.append(f"{column.name} ({some(labels(own)[lacking].unique())})")

    with_gaps = np.count_nonzero(np.isnan(X).any(axis=1))
    kept = f"Rows kept with missing values (NaN in X): {with_gaps:,}. By column"
    return X, note("Not seen before, so missing", unseen, _MOST_LISTED) + note(kept, gaps)


def _numbers(column: Column, cells: pd.Series, options: Options) -> np.ndarray:
    values, unit = to_numbers(cells, options)
    # A bare number is in the fitted unit, except that 15 could be 15% or 1500%.
    bare_is_clear = column.unit != "%" or "%" in options.units
    if unit == column.unit or (not unit and bare_is_clear):
        return values
    not_zero = cells[np.abs(values) > 0]
    if len(not_zero):
        raise ValueError(
            f"{where(not_zero)} is not in the fitted unit ({column.unit or 'none'}). Write it so, "
            f"or pass units={{{unit or '%'!r}: factor}}, after which bare numbers stay as they are."
        )
    return values


def _indicators(column: Column, cells: pd.Series) -> np.ndarray:
    """One column of 0 and 1 for each indicated level. An unseen label gives a row of NaN."""
    places, distinct = pd.factorize(labels(cells))
    known = set(column.levels)
    similar = {_loosely(level): level for level in column.levels}
    indicated = np.array(column.indicated, object)
    rows = np.full((len(distinct), len(indicated)), np.nan)
    for i, label in enumerate(distinct):
        level = label if label in known else similar.get(_loosely(label))
        if level is not None:
            rows[i] = indicated == level
    return rows[places]


def _loosely(label: str) -> str:
    """A code such as 07 may come back from a spreadsheet as 7 or 7.0."""
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", fold(label))


def describe(columns: list[Column]) -> list[str]:
    numbers = [with_unit(column.name, column.unit) for column in columns if not column.levels]
    categories = [column for column in columns if column.levels]
    if len(categories) > _MOST_LISTED:
        lines = note("Columns of categories", [c.name for c in categories], _MOST_LISTED)
    else:
        lines = [f"Categories of {c.name}: {some(c.levels)}." for c in categories]
    return note("Columns of numbers", numbers) + lines
