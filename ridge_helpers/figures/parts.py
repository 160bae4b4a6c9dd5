"""Parts that figures on different topics share: the axis of lam, its cursor, bars and keys."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..drawing.style import INK, short

# Places for a legend outside its axes, where no moving curve can cross it.
ABOVE: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 3}
BESIDE: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5), "handlelength": 1.2}


def lam_axis(ax: Axes, lams: np.ndarray, margin: float = 0.03) -> None:
    """Fit the x axis to a grid: logarithmic unless it is narrow, with a place for 0 if need be."""
    ax.set_xlabel("penalty λ")
    positive = lams[lams > 0]
    if len(positive) == 0 or positive.max() < 30 * positive.min():
        pad = margin * (np.ptp(lams) or lams.max() or 1)
        ax.set_xlim(lams.min() - pad, lams.max() + pad)
        ax.locator_params("x", nbins=6)
        return
    least, most = positive.min(), positive.max()
    low, high = np.log10([least, most])
    stretch = 10 ** (margin * (high - low))
    if lams.min() > 0:
        ax.set_xscale("log")
        left, zero = least / stretch, []
    else:
        ax.set_xscale("symlog", linthresh=least, linscale=(high - low) / 10)
        left, zero = -10 * margin * least, [0.0]
    powers = np.arange(np.ceil(low - 1e-9), high + 1e-9, np.ceil((high - low + 1) / 7))
    if len(powers) > 1:
        ax.set_xticks([*zero, *10**powers])
    else:
        ax.set_xticks([*zero, least, most], map(short, [*zero, least, most]))
    ax.set_xlim(left, most * stretch)


def cursor(ax: Axes, lam: float, **more: Any) -> Line2D:
    """The upright line that shows where the slider stands."""
    return ax.axvline(lam, color=INK, linewidth=1.4, linestyle=":", clip_on=False, **more)


def spans(at: np.ndarray, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bars from `low` to `high` as the two coordinates of one line, whose NaNs lift the pen."""
    return np.repeat(at, 3), np.column_stack([low, high, np.full(len(at), np.nan)]).ravel()
