"""Coefficient paths: every weight against lam, for any data."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from ..drawing import marks
from ..drawing.controls import log_slider, slider
from ..drawing.scene import Scene
from ..drawing.style import BLUE, FAINT, GREY, INK, ORANGE, PURPLE, RIDGE, SKY, short, verbatim
from ..solvers import ridge, ridge_path
from .parts import cursor, lam_axis

LOOKS = list(product(["-", (0, (3, 1))], [BLUE, ORANGE, PURPLE, SKY, GREY]))
FAINT_CURVES = 100  # any more are drawn as the band that holds them
LONGEST_NAME = 20


def ridge_trace(
    X: ArrayLike,
    y: ArrayLike,
    names: Iterable[object] | None = None,
    *,
    lams: ArrayLike | None = None,
    standardize: bool = False,
    start: float | None = None,
    title: str = "Ridge draws the weights towards zero",
) -> Scene:
    """The ridge weights against lam, with a slider for lam.

    Parameters
    ----------
    names : one for each column; by default a DataFrame's own, or else x1, x2 and so on.
        The ten weights that grow largest are named and coloured, and the rest are faint.
    lams : the slider's stops; by default 0 and the range over which the weights visibly move.
    standardize : penalise, and draw, each weight times its column's standard deviation.
    start : the slider's first value; by default its middle stop.
    """
    p = len(ridge(X, y, 1.0).w)  # the solver judges the input first
    labels = _names(getattr(X, "columns", None) if names is None else names, p)
    columns = np.asarray(X, dtype=float).reshape(-1, p)
    sd = np.where(np.ptp(columns, axis=0) > 0, columns.std(axis=0), 0)
    if not sd.any() or np.ptp(np.asarray(y, dtype=float)) == 0:
        raise ValueError("y or every column of X is constant, so all weights are 0 at every λ")

    def weights(lams: ArrayLike) -> np.ndarray:
        return ridge_path(X, y, lams, standardize=standardize).w * (sd if standardize else 1)

    low, high = _moving_range(weights, len(columns) * (sd > 0 if standardize else sd**2))
    if lams is None:
        per_decade = int(np.clip(90 / np.log10(high / low), 1, 10))
        lams = log_slider("λ", low, high, low, zero=True, per_decade=per_decade).values
    stops = np.unique(np.asarray(lams, dtype=float))
    if len(stops) < 2 or stops[0] < 0 or not np.isfinite(stops).all():
        raise ValueError("lams must hold two or more different penalties, all finite and >= 0")
    if start is not None and not 0 <= start < np.inf:
        raise ValueError(f"start is a penalty, so it must be finite and >= 0, not {start}")
    control = slider("penalty λ", stops, stops[len(stops) // 2] if start is None else start)
    least, second, *_ = control.values
    # The stretch from 0 is drawn straight, so it must end before the weights start to move.
    first = least or min(low, second, control.values[-1] / 10)
    grid = np.union1d(control.values, np.geomspace(first, control.values[-1], 80))
    W = weights(grid)

    with Scene(title) as scene:
        moving, point_at = curves(scene.ax, grid, W, labels)
        scene.ax.set_ylabel("weight per standard deviation" if standardize else "weight")

        def update(lam: float) -> str:
            w = point_at(lam) if lam in grid else point_at(lam, weights([lam])[0])
            largest = np.sort(_by_size(w[None])[:3])
            listed = ",  ".join(f"{labels[j]}: {short(w[j])}" for j in largest)
            return (
                f"λ = {short(lam)},  ‖w‖₂ = {short(float(np.linalg.norm(w)))};  "
                f"{'the three largest are ' * (p > 3)}{listed}"
            )

        scene.explore(update, moving, lam=control)
    return scene


def curves(
    ax: Axes, lams: np.ndarray, W: np.ndarray, names: Sequence[str], marker: str = RIDGE["marker"]
) -> tuple[list[Artist], Callable[..., np.ndarray]]:
    """Draw a path, with a row of `W` for each of the rising `lams`, and name its curves.

    Returns the artists of a cursor, and `point_at(lam, w=None)`, which moves it and returns w.
    """
    named, faint, rest = np.split(_by_size(W), [len(LOOKS), len(LOOKS) + FAINT_CURVES])
    named = np.sort(named)
    if len(rest):
        band = W[:, rest].min(axis=1), W[:, rest].max(axis=1)
        ax.fill_between(lams, *band, color=FAINT, alpha=0.6, linewidth=0)
    if len(faint):
        heights = np.vstack([W[:, faint], np.full(len(faint), np.nan)]).T.ravel()
        ax.plot(np.tile([*lams, np.nan], len(faint)), heights, color=FAINT, linewidth=1)
    ax.axhline(0, color=INK, linewidth=0.8, zorder=2)
    lam_axis(ax, lams, margin=0)

    low, high = min(W.min(), 0), max(W.max(), 0)
    margin = 0.06 * (high - low) or 1
    low, high = low - margin, high + margin
    ax.set_ylim(low, high)
    widths = []
    places = _spread((W[0, named] - low) / (high - low), gap=0.07)
    for j, place, (dashes, color) in zip(named, places, LOOKS, strict=False):
        ax.plot(lams, W[:, j], color=color, linestyle=dashes, label=f"weight of {names[j]}")
        # A stroke in the curve's colour leads from each name to the start of its curve.
        leader = [place, (W[0, j] - low) / (high - low)]
        ax.plot([-0.05, 0], leader, color=color, lw=1.4, transform=ax.transAxes, clip_on=False)
        look: dict[str, Any] = {"ha": "right", "va": "center", "size": 13} | verbatim(names[j])
        words = ax.text(-0.058, place, names[j], transform=ax.transAxes, **look)
        widths.append(words.get_window_extent().width)
    ax.spines["left"].set_position(("outward", max(widths) + 0.058 * ax.bbox.width + 10))

    now = cursor(ax, lams[0])
    look = {"color": INK, "marker": marker}
    dots = marks.point(ax, (lams[0], 0), "weights at this λ", look, markersize=8, clip_on=False)

    def point_at(lam: float, w: np.ndarray | None = None) -> np.ndarray:
        w = W[np.searchsorted(lams, lam)] if w is None else w
        now.set_xdata([lam, lam])
        dots.set_data(np.full(len(named), lam), w[named])
        return w

    return [now, dots], point_at


def _moving_range(
    weights: Callable[[ArrayLike], np.ndarray], squares: np.ndarray
) -> tuple[float, float]:
    """The powers of ten between which the weights go from within 2% of OLS to within 2% of 0.

    `squares` holds the penalised columns' sums of squares, which set the scale of lam.
    """
    powers = np.log10([1e-16 * squares[squares > 0].min(), 1e3 * squares.sum()])
    lams = 10.0 ** np.arange(np.floor(powers[0]), np.ceil(powers[1]) + 1)
    ols, *W = weights([0, *lams])
    visible = 0.02 * np.abs(W).max()
    first = int(np.argmax(np.abs(W - ols).max(axis=1) >= visible))
    last = len(lams) - int(np.argmax(np.abs(W).max(axis=1)[::-1] >= visible))
    return lams[max(first - 1, 0)], lams[min(last, len(lams) - 1)]


def _by_size(W: np.ndarray) -> np.ndarray:
    """The columns, from the one whose weight grows largest down."""
    return np.argsort(-np.abs(W).max(axis=0), kind="stable")


def _spread(heights: np.ndarray, gap: float) -> np.ndarray:
    """The nearest places in [0, 1] to `heights` that keep their order and lie `gap` apart."""
    order, steps = np.argsort(heights), gap * np.arange(len(heights))
    places = np.empty(len(heights))
    packed = isotonic_regression(heights[order] - steps).x
    places[order] = np.clip(packed, gap / 2, 1 - gap / 2 - steps[-1]) + steps
    return places


def _names(names: Iterable[object] | None, p: int) -> list[str]:
    """One line for each column. A long name loses its middle, as like names differ at the ends."""
    if names is None:
        return [f"x{j + 1}" for j in range(p)]
    lines = [" ".join(str(name).splitlines()) for name in names]
    if len(lines) != p:
        raise ValueError(f"names must hold one name for each of the {p} columns, not {len(lines)}")
    half = LONGEST_NAME // 2
    cut = [s if len(s) <= LONGEST_NAME else f"{s[:half]}…{s[1 - half :]}" for s in lines]
    counts = Counter(cut)  # names that now read alike are told apart by their column's number
    return [s if counts[s] == 1 else f"{s} [{j}]" for j, s in enumerate(cut, 1)]
