"""Rows that are sums or means of other rows, and so must not be fitted.

A row is left out unasked only if its label says that it is a summary, and its target is the sum or
the mean of the rows that it closes. Any weaker sign leads to a question.
"""

import pandas as pd

from .blocks import Numbers
from .labelled import labelled_summaries
from .rules import Options
from .unlabelled import unlabelled_summaries
from .wording import some


def summary_rows(cells: pd.DataFrame, target: str, options: Options) -> pd.Index:
    """The numbers of the rows to leave out."""
    if options.summaries == "keep":
        return cells.index[:0]
    certain, doubtful = labelled_summaries(Numbers(cells, target, options.decimal))

    is_other = ~certain & ~doubtful
    if is_other.any():
        others = cells if is_other.all() else cells[is_other]
        doubtful[is_other] = unlabelled_summaries(Numbers(others, target, options.decimal))

    suspects = cells.index[certain | doubtful]
    if doubtful.any() and options.summaries is None:
        row = cells.index[doubtful][0]
        raise ValueError(
            f"Row {row} ({some(cells.loc[row].dropna())}) may be a summary of other rows. "
            f'Pass summaries="drop" to leave out all such rows ({some(suspects, 20)}), '
            'or summaries="keep" to fit them. With "keep", skip_rows=[...] can leave out some.'
        )
    return suspects
