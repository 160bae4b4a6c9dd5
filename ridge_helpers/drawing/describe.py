"""A figure in words, read off its artists: the alt text, and what lets a test see the picture."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from .style import short


def describe(ax: Axes) -> Iterator[str]:
    """A line for each mark that has a `label`, to a hundredth of the axes or so."""
    for artist in ax.get_children():
        name = str(artist.get_label())
        if artist.get_visible() and name and not name.startswith("_") and len(xy := drawn(artist)):
            yield f"{name}: {_shape(ax, artist, xy)}"
    for bars in ax.containers:
        if isinstance(bars, BarContainer) and not str(bars.get_label()).startswith("_"):
            k = int(bars.orientation == "vertical")
            ends = [_number(ax, k, bar.get_bbox().get_points()[1, k]) for bar in bars[:12]]
            yield f"{bars.get_label()}: bars to {', '.join(ends)}{', ...' * (len(bars) > 12)}"


def drawn(artist: Artist) -> np.ndarray:
    """The finite points that an artist draws, as rows in the data coordinates of its axes."""
    transform = artist.get_transform()
    if isinstance(artist, Line2D):
        xy = np.asarray(artist.get_xydata())
    elif isinstance(artist, PathCollection):
        xy, transform = np.asarray(artist.get_offsets()), artist.get_offset_transform()
    elif isinstance(artist, Collection):
        xy = np.vstack([np.empty((0, 2)), *(path.vertices for path in artist.get_paths())])
    elif isinstance(artist, Patch):
        t = np.linspace(0, 1, 65)
        pieces: Any = artist.get_path().iter_bezier()
        xy = np.vstack([np.empty((0, 2)), *(curve(t) for curve, _ in pieces)])
    else:
        return np.empty((0, 2))
    assert artist.axes is not None
    xy = (transform - artist.axes.transData).transform(xy[np.isfinite(xy).all(axis=1)])
    return xy[np.isfinite(xy).all(axis=1)]


def _shape(ax: Axes, artist: Artist, xy: np.ndarray) -> str:
    def at(p: np.ndarray) -> str:
        return f"({_number(ax, 0, p[0])}, {_number(ax, 1, p[1])})"

    low, high = xy.min(axis=0), xy.max(axis=0)
    if at(low) == at(high):
        return f"at {at(xy[0])}"
    if not isinstance(artist, Line2D) or artist.get_linestyle() == "None":
        view = np.sort(ax.viewLim.get_points(), axis=0)
        return f"within {at(np.clip(low, *view))} to {at(np.clip(high, *view))}"
    text = f"from {at(xy[0])} to {at(xy[-1])}"
    if len(xy) > 2:
        text += f" by way of {at(xy[len(xy) // 2])}"
    return text


def _number(ax: Axes, k: int, value: float) -> str:
    """No more digits than the eye gets, since the rest differ from one processor to the next."""
    low, high = sorted(ax.get_ylim() if k else ax.get_xlim())
    margin = 1e-6 * (high - low)
    scale = ax.get_yscale() if k else ax.get_xscale()
    if value > high + margin or value < (low * (1 - 1e-6) if scale == "log" else low - margin):
        return "off the scale"
    value *= 1 + 1e-7  # an exact tie such as 0.125 must not be rounded by noise
    if scale != "linear":
        return short(value, 2)
    return f"{round(value, 2 - int(np.floor(np.log10((high - low) * 1.001)))) + 0.0:g}"
