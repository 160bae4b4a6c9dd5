"""The L1 and L2 penalties side by side, and the corner that sets weights to zero."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..drawing import marks
from ..drawing.controls import log_slider, slider
from ..drawing.scene import Scene
from ..drawing.style import BLUE, GREEN, LASSO, OLS, RIDGE, VERMILION, short
from .parts import ABOVE
from .paths import curves

Weights = Callable[[float], np.ndarray]


def corner(soft_threshold: Callable[[np.ndarray, float], np.ndarray]) -> Scene:
    """(w - z)^2 + lam |w| beside its minimiser, `soft_threshold(z, lam / 2)`."""
    grid = np.arange(-50, 51) / 20
    with Scene("The corner catches the minimum, and holds it at zero", 2) as scene:
        left, right = scene.axes
        left.set(xlim=(-2.5, 2.5), ylim=(-0.4, 7), xlabel="weight $w$", ylabel="cost")
        right.set(xlim=(-2.5, 2.5), ylim=(-2.5, 2.5))
        right.set(xlabel="least-squares weight $z$", ylabel="best $w$")
        marks.zero_lines(left)
        marks.zero_lines(right)
        thin: dict[str, Any] = {"color": VERMILION, "linestyle": "--", "linewidth": 1.8}
        (error,) = left.plot([], [], label="squared error", **thin)
        (total,) = left.plot([], [], color=GREEN, label="with penalty")
        (diagonal,) = right.plot(grid, grid, **thin)
        (rule,) = right.plot([], [], color=GREEN, label="soft threshold")
        left.legend([error, total], ["$(w - z)^2$", r"$(w - z)^2 + \lambda |w|$"], **ABOVE)
        right.legend([diagonal, rule], ["OLS", "lasso"], **ABOVE)
        ols = marks.point(left, (0, 0), "OLS", OLS)
        lowest = marks.point(left, (0, 0), "minimum", LASSO)
        here = marks.point(right, (0, 0), "this z", LASSO)

        def update(lam: float, z: float) -> str:
            w = float(soft_threshold(np.array([z]), lam / 2)[0])
            error.set_data(grid, (grid - z) ** 2)
            total.set_data(grid, (grid - z) ** 2 + lam * np.abs(grid))
            rule.set_data(grid, soft_threshold(grid, lam / 2))
            marks.move((z, 0), ols)
            marks.move((w, (w - z) ** 2 + lam * abs(w)), lowest)
            marks.move((z, w), here)
            return f"z = {z:g},  λ = {lam:g},  threshold λ/2 = {lam / 2:g}:  best w = {short(w)}"

        lams = slider("penalty λ", np.arange(41) / 10, 1.0)
        zs = slider("OLS weight z", np.arange(-20, 21) / 10, 1.2)
        scene.explore(update, [error, total, rule, ols, lowest, here], lam=lams, z=zs)
    return scene


def lasso_beside_ridge(
    lasso: Weights, ridge: Weights, names: Sequence[str], *, high: float, start: float
) -> Scene:
    """The paths of two functions from lam to the weights, for lam from 0 to `high`."""
    control = log_slider("penalty λ", high / 1e5, high, start, zero=True, per_decade=6)
    lams = np.array(control.values)
    with Scene("The lasso drops features; ridge turns them down", 2, size=(11, 5.4)) as scene:
        moving, cursors = [], {}
        methods = (("lasso", lasso, LASSO), ("ridge", ridge, RIDGE))
        for ax, (name, weights, look) in zip(scene.axes, methods, strict=True):
            W = np.array([weights(lam) for lam in lams])
            artists, cursors[name] = curves(ax, lams, W, names, look["marker"])
            moving += artists
            ax.set_title(name, color=look["color"], weight="bold")
        scene.ax.set_ylabel("weight")

        def update(lam: float) -> str:
            kept = {name: np.flatnonzero(point_at(lam)) for name, point_at in cursors.items()}
            chosen = ", ".join(names[j] for j in kept["lasso"].tolist()) or "none"
            return (
                f"λ = {short(lam)}:  ridge keeps {len(kept['ridge'])} features, "
                f"the lasso {len(kept['lasso'])} ({chosen})"
            )

        scene.explore(update, moving, lam=control)
    return scene


def prices() -> Scene:
    """What |w| and w^2 charge for one weight, and their slopes."""
    w = np.arange(-40, 41) / 20
    with Scene("The square is gentle on small weights, hard on large ones", 2) as scene:
        cost, slope = scene.axes
        cost.plot(w, np.abs(w), color=GREEN, label="|w|")
        cost.plot(w, w**2, color=BLUE, label="w²")
        slope.plot([-2, 0, np.nan, 0, 2], [-1, -1, np.nan, 1, 1], color=GREEN, label="slope of |w|")
        slope.plot([0, 0], [-1, 1], "o", color=GREEN, markerfacecolor="white", markeredgewidth=2)
        slope.plot(w, 2 * w, color=BLUE, label="slope of w²")
        marks.label(cost, "lasso: $|w|$", (1.15, 1.15), GREEN, (6, -6))
        marks.label(cost, "ridge: $w^2$", (1.75, 1.75**2), BLUE, (-9, 4))
        marks.label(slope, "jumps at 0", (1.4, 1), GREEN, (0, -9))
        marks.label(slope, "fades to 0", (1.5, 3), BLUE, (-9, 4))
        for ax, name in ((cost, "penalty"), (slope, "slope of the penalty")):
            marks.zero_lines(ax)
            ax.set(xlabel="weight $w$", ylabel=name, xlim=(-2.2, 2.2))
    return scene
