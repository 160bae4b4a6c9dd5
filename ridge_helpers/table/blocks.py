"""The arithmetic of summaries: whether a row is the sum or the mean of a block of other rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

import numpy as np
import pandas as pd

from .numbers import holds_numbers, is_numeric, values_in

Side = Literal["above", "below"]  # where a summary's rows are
SIDES: tuple[Side, ...] = ("above", "below")

_MOST_COLUMNS = 10  # compared with the target; more would add time and no certainty
_SUM_TOLERANCE = 0.001  # of the sum, since the rows may have been rounded after they were added
_MEAN_TOLERANCE = 0.015  # of the column's spread, or any middling value would pass as a mean
_EXACT = 1e-8  # of the sum; far above the error of floating point
_MOST_DECIMALS = 6
_EXACT_DIGITS = 12  # a running total keeps about this many


@dataclass(frozen=True)
class Match:
    """For each marked row, how its value compares with the rows that it closes."""

    is_sum: np.ndarray  # of two or more rows, and not 0
    is_mean: np.ndarray  # likewise, and of rows that differ
    is_trivial: np.ndarray  # it fits, but shows nothing: its block is one value, or adds up to 0

    @property
    def restates(self) -> np.ndarray:
        return self.is_sum | self.is_mean


@dataclass(frozen=True)
class Numbers:
    """A table's target and other numbers. `marked` is True for each row that may be a summary."""

    cells: pd.DataFrame
    target: str
    mark: str | None

    @cached_property
    def has_target(self) -> np.ndarray:
        return self.cells[self.target].notna().to_numpy()

    @cached_property
    def texts(self) -> list[pd.Series]:
        names = self.cells.columns[self.cells.dtypes == "category"]
        return [self.cells[name] for name in names]

    @cached_property
    def y(self) -> np.ndarray:
        return self._values(self.target)

    @cached_property
    def others(self) -> list[np.ndarray]:
        """The first columns of numbers that vary, other than the target."""
        found: list[np.ndarray] = []
        for name, cells in self.cells.items():
            if name != self.target and (is_numeric(cells) or holds_numbers(cells.head(50))):
                values = self._values(name)
                if np.fmax.reduce(values) > np.fmin.reduce(values):
                    found.append(values)
            if len(found) == _MOST_COLUMNS:
                break
        return found

    def _values(self, name: str) -> np.ndarray:
        values = values_in(self.cells[name], self.mark)
        return np.where(np.isfinite(values), values, np.nan)

    def match_target(self, marked: np.ndarray, side: Side) -> Match:
        return _match(self.y, marked, side)

    def match_others(self, marked: np.ndarray, side: Side) -> tuple[np.ndarray, np.ndarray]:
        """For each marked row, the number of other columns that agree, and that are filled."""
        agreeing, filled = np.zeros((2, np.count_nonzero(marked)))
        for values in self.others:
            agreeing[_match(values, marked, side).restates] += 1
            filled[np.abs(values[marked]) > 0] += 1
        return agreeing, filled


def runs(marked: np.ndarray) -> np.ndarray:
    """A number for each row, which marked rows share if they stand together."""
    return np.cumsum(np.where(marked, 0, 1))


def _match(values: np.ndarray, marked: np.ndarray, side: Side) -> Match:
    if side == "above":
        return _match_above(values, marked)
    upturned = _match_above(values[::-1], marked[::-1])
    return Match(upturned.is_sum[::-1], upturned.is_mean[::-1], upturned.is_trivial[::-1])


def _match_above(values: np.ndarray, marked: np.ndarray) -> Match:
    own, data = values[marked], values[~marked]
    known = np.isfinite(data)
    sums = _running_total(data)
    counts = _running_total(np.where(known, 1, 0))
    mean_tolerance = np.fmin(_rounding(own), _MEAN_TOLERANCE * _spread(data[known]))
    changes = _running_total(np.where(np.abs(np.diff(data, prepend=np.nan)) > 0, 1, 0))

    is_sum, is_mean, is_trivial = np.zeros((3, len(own)), bool)
    end = runs(marked)[marked]  # the number of unmarked rows above
    for start in _block_starts(end):
        total, count = sums[end] - sums[start], counts[end] - counts[start]
        equals_sum = (count > 0) & _is_close(total, own)
        equals_mean = np.abs(total / np.maximum(count, 1) - own) < mean_tolerance
        is_telling = (count > 1) & (own != 0)
        varies = changes[end] > changes[np.minimum(start + 1, end)]
        is_sum |= equals_sum & is_telling
        is_mean |= equals_mean & is_telling & varies
        is_trivial |= (equals_sum & ~is_telling) | (equals_mean & (count > 1) & ~varies)
    if counts[-1] > 1:  # sorting can move a grand total to any place
        is_sum |= _is_close(sums[-1], own) & (own != 0)
    return Match(is_sum, is_mean, is_trivial)


def _block_starts(ends: np.ndarray) -> list[np.ndarray]:
    """Where the blocks that end here may start, among the unmarked rows."""
    # Marked rows that stand together share an end. The first closes a town, say, and the second
    # a region, which began after the previous row that was also second.
    nearest: list[int] = []
    same_level: list[int] = []
    level_starts: dict[int, int] = {}
    previous = 0
    for end, together in groupby(ends.tolist()):
        for level, _ in enumerate(together):
            nearest.append(previous)
            same_level.append(level_starts.get(level, 0))
            level_starts[level] = end
        previous = end
    whole_table = np.where(ends == ends[-1], 0, nearest)  # which the last ones may close
    return [np.array(nearest), np.array(same_level), whole_table]


def _is_close(total: np.ndarray, own: np.ndarray) -> np.ndarray:
    return np.abs(total - own) <= _SUM_TOLERANCE * np.abs(own)


def _running_total(values: np.ndarray) -> np.ndarray:
    """Entry i is the sum of the known values above row i. The last is the sum of them all."""
    return np.append(0, np.cumsum(np.where(np.isfinite(values), values, 0)))


def _rounding(values: np.ndarray) -> np.ndarray:
    """A little over half the last digit shown, of at most two decimals."""
    is_whole, has_one_decimal = values == values.round(0), values == values.round(1)
    return np.select([is_whole, has_one_decimal], [0.51, 0.051], 0.0051)


def _spread(values: np.ndarray) -> float:
    """The range of the middle 80%, which one wild value does not change."""
    return float(np.ptp(np.quantile(values, [0.1, 0.9]))) if len(values) else 0.0


def exact_sums(values: np.ndarray) -> dict[int, int]:
    """Each row that equals the sum of the rows just above it, with the first of those rows.

    The values must be finite and not 0.
    """
    above = _running_total(values)[:-1]
    decimals = _decimals_kept(above)
    # Row i sums the rows from j on if above[i] - above[j] equals its value.
    totals, wanted = above.round(decimals), (above - values).round(decimals)
    is_wanted = pd.Series(totals).isin(wanted) | pd.Series(wanted).isin(totals)
    starts: dict[int, int] = {}
    row_with_total: dict[float, int] = {}
    for row in np.flatnonzero(is_wanted).tolist():
        if wanted[row] in row_with_total:
            starts[row] = row_with_total[wanted[row]]
        row_with_total[totals[row]] = row
    return starts


def sums_exactly(values: np.ndarray, starts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Whether each of these rows is the sum of two or more values, from its start down to it."""
    above = _running_total(values)
    difference = above[rows] - above[starts] - values[rows]
    is_sum = np.abs(difference) <= _EXACT * np.abs(values[rows])
    for i in np.flatnonzero(is_sum):
        is_sum[i] = np.count_nonzero(np.abs(values[starts[i] : rows[i]]) > 0) > 1
    return is_sum


def log_odds(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Log10 of the odds against hitting these rows' values by chance.

    A value of 210, in a column that moves in steps of 1, is hit about once in 210 tries.
    """
    distinct = np.unique(values[np.isfinite(values)].round(_MOST_DECIMALS))
    step = np.diff(distinct).min(initial=np.inf)
    return np.log10(np.maximum(np.abs(values[rows]) / step, 1))


def joint_log_odds(values: np.ndarray, rows: np.ndarray) -> float:
    """The same for all these rows together. A repeat, as in 1, 2, 3, 1, 2, 3, adds nothing."""
    _, first_uses = np.unique(values[rows], return_index=True)
    return float(log_odds(values, rows[first_uses]).sum())


def _decimals_kept(running_total: np.ndarray) -> int:
    whole_digits = np.log10(1 + np.abs(running_total).max(initial=0))
    return min(_MOST_DECIMALS, int(_EXACT_DIGITS - whole_digits))
