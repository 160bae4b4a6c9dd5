"""From a sheet's columns to the matrix X, with an account of what became of each."""

from collections import defaultdict

import numpy as np
import pandas as pd

from .cells import check_size
from .columns import Column, categorical, holds_numbers, indicators, rarely_repeats, unusable
from .numbers import to_numbers
from .wording import count, find, some


def choose_features(
    cells: pd.DataFrame, mark: str | None, asked: dict[str, str]
) -> tuple[list[Column], np.ndarray, list[str]]:
    """Type every column. `asked` maps a name to "drop", "numbers" or "categories"."""
    columns, numbers = [], {}
    left_out = defaultdict(list)
    for name, column in cells.items():
        kind = asked.get(name)
        if reason := "as asked" if kind == "drop" else None if kind else unusable(column):
            left_out[reason].append(name)
        elif kind == "numbers" or (not kind and holds_numbers(column)):
            advice = f"If it is not a number column, pass categories=[{name!r}] or drop=[{name!r}]."
            numbers[name], unit = to_numbers(column, mark, advice)
            if np.fmin.reduce(numbers[name]) < np.fmax.reduce(numbers[name]):
                columns.append(Column(name, unit=unit))
            else:
                left_out["one value only"].append(name)
        elif not kind and rarely_repeats(column):
            left_out["identifiers or free text"].append(name)
        elif len((category := categorical(column)).levels) > 1:
            columns.append(category)
        else:
            left_out["one value only"].append(name)
    notes = [f"Left out ({reason}): {some(names, 30)}." for reason, names in left_out.items()]
    if not columns:
        raise ValueError(" ".join(["No column is left to predict from.", *notes]))
    _check_width(len(cells), columns)
    X = _join([indicators(c, cells[c.name])[0] if c.levels else numbers[c.name] for c in columns])
    return columns, X, _describe(columns) + notes + _gaps(columns, X)


def match_features(
    cells: pd.DataFrame, mark: str | None, columns: list[Column]
) -> tuple[np.ndarray, list[str]]:
    """Turn new rows into the same features as before, finding each column by its name."""
    _check_width(len(cells), columns)
    blocks, notes, used = [], [], set()
    for column in columns:
        used.add(name := find(column.name, cells.columns))
        if column.levels:
            block, unseen = indicators(column, cells[name])
            notes += unseen
        else:
            block, unit = to_numbers(cells[name], mark)
            if unit and column.unit and unit != column.unit:
                raise ValueError(f"Column {name!r} is in {unit}, but was fitted in {column.unit}.")
        blocks.append(block)
    if unused := [name for name in cells.columns if name not in used]:
        notes.append(f"Not used: {some(unused, 30)}.")
    X = _join(blocks)
    return X, notes + _gaps(columns, X)


def _join(blocks: list[np.ndarray]) -> np.ndarray:
    # Stacking as rows copies each block in one piece, which is several times quicker.
    return np.vstack([block.T for block in blocks]).T


def _check_width(rows: int, columns: list[Column]) -> None:
    widest = max(columns, key=lambda column: len(column.levels))
    advice = (
        f"That counts an indicator for each of the {len(widest.levels):,} categories of "
        f"{widest.name!r}: pass drop=[{widest.name!r}] to leave it out."
    )
    width = sum(len(column.features) for column in columns)
    check_size(rows, width, *[advice] * bool(widest.levels))


def _describe(columns: list[Column]) -> list[str]:
    numbers = [
        c.name + {"": "", "%": " (% as a fraction)"}.get(c.unit, f" (in {c.unit})")
        for c in columns
        if not c.levels
    ]
    return [f"Numbers: {some(numbers, 30)}."] * bool(numbers) + [
        f"Categories: {c.name} ({some(c.levels)}), as {count(len(c.features), 'indicator')}."
        for c in columns
        if c.levels
    ]


def _gaps(columns: list[Column], X: np.ndarray) -> list[str]:
    gaps = np.isnan(X)
    if not gaps.any():
        return []
    starts = np.cumsum([0] + [len(column.features) for column in columns[:-1]])
    counts = zip(columns, gaps.sum(axis=0)[starts], strict=True)
    where = some((f"{column.name} ({n:,})" for column, n in counts if n), 30)
    return [f"{count(gaps.any(axis=1).sum(), 'row')} kept with missing values (NaN in X): {where}."]
