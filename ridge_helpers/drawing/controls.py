"""Controls as plain data: a label and a finite list of values, whatever displays them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np


@dataclass(frozen=True)
class Control:
    label: str
    values: tuple[Any, ...]
    start: int
    kind: Literal["slider", "play", "choice"]

    @property
    def texts(self) -> list[str]:
        return [f"{v:g}" if isinstance(v, float) else str(v) for v in self.values]


def slider(
    label: str, values: Iterable[float], start: float | None = None, *, play: bool = False
) -> Control:
    """A slider over `values` and `start`, in rising order. `play` adds a play button."""
    stops = [_tidy(value) for value in values]
    if len(set(stops)) < 2 or np.isnan(stops).any():
        raise ValueError(f"slider {label!r} needs two or more different values, and no NaN")
    first = min(stops) if start is None else _tidy(start)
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


def _tidy(value: float) -> float:
    """The value as its label shows it, so that no two stops read the same."""
    return int(value) if isinstance(value, int | np.integer) else float(f"{value:g}")
