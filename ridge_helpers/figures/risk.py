"""Bias and variance: a cloud of refits beside the exact curves that describe it."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Arc
from matplotlib.typing import ColorType

from ..drawing import marks
from ..drawing.controls import log_slider, slider
from ..drawing.scene import Scene
from ..drawing.style import BLUE, FAINT, GREY, OLS, ORANGE, RIDGE, TRUTH, VERMILION, short
from .bowl import plane
from .parts import ABOVE, lam_axis


def cloud(
    refits: Callable[[np.ndarray, float], np.ndarray],
    bias_variance: Callable[[np.ndarray, float], tuple[float, float]],
) -> Scene:
    """Refits and their risk, with sliders for lam and the angle of a true w of length 1.

    Both functions take ``(w_true, lam)``. `refits` returns a row of two weights a sample, and
    `bias_variance` the squared bias and the variance.
    """
    penalty = log_slider("penalty λ", 0.1, 1000, 10, zero=True)
    lams = np.array(penalty.values)

    @cache
    def turned(angle: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        w_true = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        return w_true, refits(w_true, 0.0), np.array([bias_variance(w_true, lam) for lam in lams])

    with Scene("Ridge tightens the cloud, and moves it off the truth", 2, widths=(1.3, 1)) as scene:
        left, right = scene.axes
        plane(left, [(-1, 0), (1, 1)], 0.6, 1.4)
        left.add_patch(Arc((0, 0), 2, 2, theta2=180, color=FAINT, linestyle=":", linewidth=1.6))
        ols = _dots(left, "OLS refits", to_rgba(VERMILION, 0.5), "projecting")
        ridge = _dots(left, "ridge refits", BLUE, "round")
        (drift,) = left.plot([], [], color=ORANGE, label="bias", zorder=4)
        star = marks.point(left, (0, 0), "truth", TRUTH)
        keys = [
            Line2D([], [], linestyle="none", markersize=7, label=dots.get_label(), **look)
            for dots, look in ((ols, OLS), (ridge, RIDGE))
        ]
        _key(left, [*keys, drift, star])
        bias, risk, here = _curves(right, lams, turned(0)[2][:, 1])

        def update(lam: float, angle: float) -> str:
            w_true, unpenalised, parts = turned(angle)
            fits, (bias2, variance) = refits(w_true, lam), bias_variance(w_true, lam)
            _scatter(ols, unpenalised)
            _scatter(ridge, fits)
            drift.set_data(*np.column_stack([w_true, fits.mean(axis=0)]))
            marks.move(w_true, star)
            bias.set_data(lams, parts[:, 0])
            risk.set_data(lams, parts.sum(axis=1))
            top = right.get_ylim()[1]
            marks.move((lam, min(bias2 + variance, top)), here)
            here.set_marker("^" if bias2 + variance > top else RIDGE["marker"])
            return (
                f"λ = {short(lam)}, angle {angle:g}°:  bias² {bias2:.3f}, variance {variance:.3f},"
                f" risk {bias2 + variance:.3f},  against {parts[0].sum():.3f} for OLS"
            )

        moving = [ols, ridge, drift, star, bias, risk, here]
        scene.explore(
            update, moving, lam=penalty, angle=slider("true angle °", range(0, 181, 5), 45)
        )
    return scene


def _dots(ax: Axes, name: str, color: ColorType, cap: str) -> Line2D:
    """A cloud as the caps of very short strokes, which draw much faster than markers."""
    look: dict[str, Any] = {"linewidth": 5.5, "solid_capstyle": cap, "snap": False}
    return ax.plot([], [], color=color, label=name, **look)[0]


def _scatter(dots: Line2D, points: np.ndarray) -> None:
    # Left to right, so that the alt text gives the cloud's two ends.
    strokes = points[points[:, 0].argsort(), None] + [(-0.002, 0), (0.002, 0), (np.nan, np.nan)]
    dots.set_data(*strokes.reshape(-1, 2).T)


def _curves(ax: Axes, lams: np.ndarray, variance: np.ndarray) -> tuple[Line2D, Line2D, Line2D]:
    """Draw what the truth cannot change. Returns the squared bias, the risk and its marker."""
    lam_axis(ax, lams)
    ax.set(ylim=(0, 2 * variance[0]), ylabel="squared error of w")
    ax.locator_params(axis="y", nbins=4)
    (bias,) = ax.plot([], [], color=ORANGE, label="bias²")
    ax.plot(lams, variance, color=GREY, label="variance")
    (risk,) = ax.plot([], [], color=BLUE, label="risk", linewidth=3.4)
    ax.axhline(variance[0], color=VERMILION, linestyle="--", linewidth=1.8, label="OLS")
    _key(ax, list(ax.lines))
    return bias, risk, marks.point(ax, (0, 0), "this λ", RIDGE, clip_on=False)


def _key(ax: Axes, lines: list[Line2D]) -> None:
    """A legend in one row above the axes, where nothing that moves can cover it."""
    spacing: dict[str, Any] = {"columnspacing": 0.9, "handlelength": 1.2, "handletextpad": 0.4}
    ax.legend(handles=lines, **(ABOVE | {"ncols": 4} | spacing))
