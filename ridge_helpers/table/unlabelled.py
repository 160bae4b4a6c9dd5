"""Rows that only their numbers show to be summaries. Chance can do that too, so they are doubts."""

from collections.abc import Iterator

import numpy as np

from .blocks import SIDES, Numbers, Side, exact_sums, joint_log_odds, log_odds, runs, sums_exactly

_CLOSING_ROWS = 3  # at the end of a table, where a total or a mean may stand with no label
_FEWEST_ABOVE = 3  # rows that such a closing row must summarise
_FEWEST_FOR_A_GRAND_TOTAL = 5  # among fewer rows, one often equals the rest by chance
_ROUNDING = 0.001
_SHARE_FOR_A_MEAN = 0.75  # of the columns; a mean is matched by chance more often than a sum
_ODDS = 100  # against chance, for the whole table, before an exact sum is worth a question
_ODDS_ALONE = 10_000  # the same, if no other column has a number to confirm it


def unlabelled_summaries(numbers: Numbers) -> np.ndarray:
    """Which rows may be summaries."""
    found = _sum_of_all_others(numbers.y)
    for marked, side in _usual_places(numbers):
        found |= _restating_rows(numbers, marked, side)
    rows = np.arange(len(found))
    for order in rows, rows[::-1]:  # a subtotal may stand below its block or above it
        found[order[_exact_subtotals(numbers, order)]] = True
    return found & numbers.has_target


def _sum_of_all_others(y: np.ndarray) -> np.ndarray:
    """A row such as World among countries. It adds sizes, as signed values cancel by chance."""
    sizes = np.abs(y)
    if np.count_nonzero(sizes > 0) < _FEWEST_FOR_A_GRAND_TOTAL:
        return np.zeros(len(y), bool)
    return np.isclose(y, np.nansum(sizes) - sizes, rtol=2 * _ROUNDING, atol=0)


def _usual_places(numbers: Numbers) -> Iterator[tuple[np.ndarray, Side]]:
    """Sets of rows where summaries often stand: those with an empty label, and the last few."""
    for column in [numbers.cells.iloc[:, 0], *numbers.texts]:
        is_blank = column.isna().to_numpy() & numbers.has_target
        if is_blank.any():
            yield from ((is_blank, side) for side in SIDES)
    rows = np.arange(len(numbers.y))
    for count in range(1, _CLOSING_ROWS + 1):
        is_last = (rows >= len(rows) - count) & numbers.has_target
        if is_last.any() and np.count_nonzero(numbers.y[~is_last]) >= _FEWEST_ABOVE:
            yield is_last, "above"


def _restating_rows(numbers: Numbers, marked: np.ndarray, side: Side) -> np.ndarray:
    """The marked rows from the first that restates its block, in the target and most columns."""
    found = np.zeros(len(marked), bool)
    run = runs(marked)[marked]
    target = numbers.match_target(marked, side)
    if not _in_most_runs(target.restates, run):  # which saves looking at the other columns
        return found

    agreeing, filled = numbers.match_others(marked, side)
    share = (agreeing + 1) / (filled + 1)  # of the filled columns, with the target
    is_a_sum = target.is_sum & (share > 0.5)
    is_a_mean = target.is_mean & (share > _SHARE_FOR_A_MEAN) & (agreeing > 0)
    hits = is_a_sum | is_a_mean
    if _in_most_runs(hits, run):
        found[marked] = np.logical_or.accumulate(hits)  # an SD may follow a mean
    return found


def _in_most_runs(hits: np.ndarray, run: np.ndarray) -> bool:
    """Among many marked rows a few agree by chance, but true summaries close most of the blocks."""
    runs_are_short = hits.mean() >= 0.2  # a mean and a few other statistics, not a gap in the data
    return bool(runs_are_short) and len(set(run[hits])) > len(set(run)) / 2


def _exact_subtotals(numbers: Numbers, order: np.ndarray) -> list[int]:
    """The places in `order` of rows that sum those before them too well for it to be chance."""
    y = numbers.y[order]
    counted = np.flatnonzero(np.abs(y) > 0)
    starts = exact_sums(y[counted])
    blocks = [(start, row) for row, start in starts.items() if row - start > 1]
    if not blocks:
        return []
    first_rows, rows = counted[np.transpose(blocks)]
    convincing = rows[_are_convincing(numbers, order, first_rows, rows)]
    return [*convincing, *counted[_subtotals_throughout(y[counted], starts)]]


def _subtotals_throughout(y: np.ndarray, starts: dict[int, int]) -> list[int]:
    """The subtotals and any grand total, if the whole table is blocks that end in their sums."""
    if y.min() < 0:  # signed values can be cut into such blocks by chance
        return []
    last = len(y) - 1
    for top, bottom in (0, last), (0, last - 1), (1, last):  # a grand total may be at either end
        subtotals = _chain(starts, top, bottom)
        grand_total = [row for row in (0, last) if not top <= row <= bottom]
        true_sums = np.array([row for row in subtotals if row - starts[row] > 1])
        is_a_pattern = len(true_sums) >= max(2, len(subtotals) / 2)
        if is_a_pattern and np.allclose(y[grand_total], y[subtotals].sum()):
            odds = joint_log_odds(y, true_sums)
            return subtotals + grand_total if odds >= np.log10(_ODDS) else []
    return []


def _chain(starts: dict[int, int], top: int, bottom: int) -> list[int]:
    """The subtotals from `bottom` up, if each block begins just below the next and one at `top`."""
    subtotals, row = [], bottom
    while row >= top and row in starts:
        subtotals.append(row)
        row = starts[row] - 1
    return subtotals if row == top - 1 else []


def _are_convincing(
    numbers: Numbers, order: np.ndarray, starts: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Whether half the other columns add up too, with too many digits for that to be chance."""
    y = numbers.y[order]
    odds = log_odds(y, rows) - np.log10(len(y))  # each row of the table had its chance
    agreeing, filled = np.zeros((2, len(rows)))
    earlier = [y[rows]]
    for column in numbers.others:
        values = column[order]
        is_a_copy = np.any([values[rows] == own for own in earlier], axis=0)  # so no new evidence
        earlier.append(values[rows])
        counts = (np.abs(values[rows]) > 0) & ~is_a_copy
        agrees = counts & sums_exactly(values, starts, rows)
        filled[counts] += 1
        if agrees.any():
            agreeing[agrees] += 1
            odds[agrees] += log_odds(values, rows[agrees])
    is_confirmed = (agreeing > 0) & (agreeing >= filled / 2) & (odds >= np.log10(_ODDS))
    needs_no_help = (np.nanmin(y) >= 0) & (filled == 0) & (odds >= np.log10(_ODDS_ALONE))
    return is_confirmed | needs_no_help
