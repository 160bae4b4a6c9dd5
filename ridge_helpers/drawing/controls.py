"""Controls as plain data: a label and a finite list of values, whatever displays them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes


@dataclass(frozen=True)
class Control:
    """`start` is a place in `values`. A dragged point has two sliders as `parts`, and `axes`."""

    label: str
    values: tuple[Any, ...]
    start: int
    kind: Literal["slider", "play", "choice", "drag"]
    parts: tuple["Control", ...] = ()
    axes: tuple[Axes, ...] = ()

    @property
    def texts(self) -> list[str]:
        """Each stop as it is shown. A computed grid gets three digits, as read-outs give it."""
        if self.kind in ("choice", "drag"):
            return [f"{v:g}" if isinstance(v, float) else str(v) for v in self.values]
        computed = _rounded(self.values, 5) != list(self.values)
        shown = _tidy(self.values, least=3) if computed else self.values
        return [f"{v:.14g}" if isinstance(v, float) else str(v) for v in shown]


def slider(
    label: str, values: Iterable[float], start: float | None = None, *, play: bool = False
) -> Control:
    """A slider over `values` and `start`, in rising order. `play` adds a play button."""
    values = list(values)
    *stops, first = _tidy([*values, min(values, default=0) if start is None else start])
    stops = sorted(set(stops))
    if len(stops) < 2 or np.isnan([*stops, first]).any():
        raise ValueError(f"slider {label!r} needs two or more different values, and no NaN")
    for below, stop, above in zip(stops, stops[1:], stops[2:], strict=False):
        if abs(stop - first) < min(stop - below, above - stop) / 10:
            stops.remove(stop)  # 5.01 gives way to a start of 5
    stops = sorted({*stops, first})
    return Control(label, tuple(stops), stops.index(first), "play" if play else "slider")


def log_slider(
    label: str, low: float, high: float, start: float, *, zero: bool = False, per_decade: int = 10
) -> Control:
    """A slider in equal ratios from `low` to `high`. `zero` adds a stop at 0 on the left."""
    if not 0 < low < high < np.inf:
        raise ValueError(f"log_slider {label!r} needs 0 < low < high, not {low} and {high}")
    steps = max(round(per_decade * np.log10(high / low)), 1)
    values = [float(f"{value:.3g}") for value in np.geomspace(low, high, steps + 1)]
    return slider(label, [0.0] * zero + values, start)


def choice(label: str, options: Iterable[Any], start: Any = None) -> Control:
    """A row of buttons, of which one is down."""
    values = tuple(options)
    if start is not None and start not in values:
        raise ValueError(f"choice {label!r} cannot start at {start!r}: it offers {values}")
    return Control(label, values, 0 if start is None else values.index(start), "choice")


def drag(label: str, axes: Axes | Sequence[Axes], x: Control, y: Control) -> Control:
    """A point (x, y) that is dragged in each of `axes`, over the stops of two sliders."""
    start = x.start * len(y.values) + y.start
    points = tuple(product(x.values, y.values))
    return Control(label, points, start, "drag", (x, y), tuple(np.ravel(np.array(axes))))


def _tidy(values: Sequence[float], least: int = 6) -> list[float]:
    """The values to `least` digits, or to as many more as it takes to tell them apart."""
    return max((_rounded(values, digits) for digits in range(least, 15)), key=lambda v: len(set(v)))


def _rounded(values: Sequence[float], digits: int) -> list[float]:
    whole = int | np.integer
    return [int(v) if isinstance(v, whole) else float(f"{v:.{digits}g}") for v in values]
