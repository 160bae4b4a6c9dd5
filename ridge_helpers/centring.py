"""Centre and scale the rows being fitted, and form their Gram matrix.

X and y travel together as one table [X y]. A mean is kept in two parts, a first row and the mean
offset from it, so that a timestamp keeps its digits and a constant column becomes exactly 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .pacing import blocks

Rows = np.ndarray | slice
SMALLEST = 1e-280  # a sum of squares below this is lost to underflow


@dataclass(frozen=True)
class Moments:
    """The count, mean (first + offset) and centred cross-products of some rows of [X y]."""

    n: int
    first: np.ndarray
    offset: np.ndarray
    products: np.ndarray


@dataclass(frozen=True)
class Centred:
    """A problem with no intercept left in it: A = (X - mean) / scale and t = y - mean.

    For tall data `gram` is [A t]'[A t]. For wide data it is AA', and `table` is [A t].
    """

    X: np.ndarray
    y: np.ndarray
    rows: np.ndarray | None  # None for all
    n: int
    intercept: bool
    first: np.ndarray
    offset: np.ndarray
    scale: np.ndarray  # 1 for y; infinite for a constant column that is standardised
    gram: np.ndarray
    table: np.ndarray | None

    def take(self, rows: Rows) -> np.ndarray:
        """Any rows of [X y], fitted or held out, in the coordinates of [A t]."""
        table = _shifted(self.X, self.y, rows, self.first)
        table -= self.offset
        table /= self.scale
        return table

    def restore(self, w: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Weights on A, or a row of them for each lam, as w and b in the original units."""
        w = w / self.scale[:-1] + 0.0  # adding 0 turns -0 into 0
        mean = self.first + self.offset
        return w, mean[-1] - w @ mean[:-1]


def centre(
    X: np.ndarray,
    y: np.ndarray,
    standardize: bool = False,
    intercept: bool = True,
    rows: np.ndarray | None = None,
    known: Moments | None = None,
) -> Centred:
    """Prepare these rows for fitting; `known` spares tall data the pass that finds its moments."""
    n, d = len(y if rows is None else rows), X.shape[1]
    table = None
    if n > d:
        known = known or moments(X, y, rows)
        first, offset, gram = known.first, known.offset, known.products
    else:
        first, offset, table = _centre_twice(X, y, slice(None) if rows is None else rows)
    scale = np.ones(d + 1)
    if standardize:
        squares = gram.diagonal() if table is None else np.einsum("ij,ij->j", table, table)
        scale[:-1] = np.where(squares > SMALLEST, np.sqrt(squares / n), np.inf)[:-1]
    if not intercept:
        if table is None:
            gram = gram + n * np.outer(first + offset, first + offset)
        else:
            table = _shifted(X, y, slice(None) if rows is None else rows, np.zeros(d + 1))
        first = offset = np.zeros(d + 1)
    if table is None:
        gram = gram / scale / scale[:, None]
    else:
        if standardize:
            table /= scale
        gram = table[:, :-1] @ table[:, :-1].T
    return Centred(X, y, rows, n, intercept, first, offset, scale, gram, table)


def moments(X: np.ndarray, y: np.ndarray, rows: np.ndarray | None = None) -> Moments:
    """The moments of these rows, found without copying more than a block of them."""
    parts = []
    for block in row_blocks(X, rows):
        first, offset, table = _centre_twice(X, y, block)
        parts.append(Moments(len(table), first, offset, table.T @ table))
    return merge(parts)


def merge(parts: Sequence[Moments]) -> Moments:
    """The moments of the parts together. It only adds: subtracting a part would lose digits."""
    if len(parts) == 1:
        return parts[0]
    first = parts[0].first
    counts = np.array([part.n for part in parts])
    means = np.array([part.first - first + part.offset for part in parts])
    n = int(counts.sum())
    offset = counts @ means / n
    between = (means - offset).T * counts @ (means - offset)
    return Moments(n, first, offset, sum((part.products for part in parts), between))


def row_blocks(X: np.ndarray, rows: np.ndarray | None) -> list[Rows]:
    """These rows of tall data, in blocks that are themselves tall."""
    n, d = len(X if rows is None else rows), X.shape[1]
    return [cut if rows is None else rows[cut] for cut in blocks(n, d, least=8 * d)]


def _centre_twice(
    X: np.ndarray, y: np.ndarray, rows: Rows
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    top = (rows.start or 0) if isinstance(rows, slice) else rows[0]
    first = np.concatenate([X[top], y[top, None]])
    table = _shifted(X, y, rows, first)
    offset = np.ones(len(table)) @ table / len(table)
    table -= offset
    return first, offset, table


def _shifted(X: np.ndarray, y: np.ndarray, rows: Rows, origin: np.ndarray) -> np.ndarray:
    table = np.concatenate([X[rows], y[rows, None]], axis=1)
    table -= origin
    return table
