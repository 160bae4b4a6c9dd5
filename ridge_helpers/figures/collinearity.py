"""Two features that are nearly copies: what they do to least squares, the lasso and ridge."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ..data import Data
from ..drawing import marks
from ..drawing.controls import choice, log_slider, slider
from ..drawing.scene import Scene
from ..drawing.style import (
    BLUE,
    FAINT,
    GREEN,
    GREY,
    INK,
    OLS,
    ORANGE,
    PURPLE,
    RIDGE,
    TRUTH,
    VERMILION,
    short,
)
from ..solvers import ridge_path
from .bowl import Bowl, plane
from .parts import ABOVE, BESIDE, spans

RHOS = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995, 0.997, 0.998, 0.999)


def cloud(refits: Callable[[float], tuple[np.ndarray, np.ndarray]], truth: np.ndarray) -> Scene:
    """The spread of weights and of fits. `refits(rho)` gives X, and a row of weights a refit."""
    refits = cache(refits)
    with Scene("The weights scatter, but the fitted values hold", 3, size=(11, 4.4)) as scene:
        features, weights, fits = scene.axes
        features.set(xlim=(-3.3, 3.3), ylim=(-3.3, 3.3), aspect="equal", title="the features")
        features.set(xlabel="$x_1$", ylabel="$x_2$")
        plane(weights, [truth], 3.8)
        weights.set_title("OLS weights (★ truth)")
        reach = 2.9 * np.abs(truth).sum()
        fits.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        fits.set(title="range of each row's fits", xlabel="true value", ylabel="fitted value")
        for ax in (features, fits):
            ax.locator_params(nbins=4, integer=True)
        fits.axline((0, 0), slope=1, color=FAINT, linewidth=1)
        dots: dict[str, Any] = {
            "linestyle": "none",
            "markeredgewidth": 0,
            "markersize": 5,
            "alpha": 0.6,
        }
        (rows,) = features.plot([], [], marker="o", color=GREY, label="rows", **dots)
        (estimates,) = weights.plot([], [], label="OLS refits", **OLS, **dots)
        star = marks.point(weights, truth, "truth", TRUTH, markersize=13, markeredgewidth=0.5)
        (ranges,) = fits.plot([], [], color=VERMILION, linewidth=1.4, label="range of fits")

        def update(rho: float) -> str:
            X, W = refits(rho)
            fitted = W @ X.T
            rows.set_data(*X.T)
            estimates.set_data(*W.T)
            ranges.set_data(*spans(X @ truth, fitted.min(axis=0), fitted.max(axis=0)))
            return (
                f"ρ = {rho:g}.  Standard deviation in {len(W)} refits:  {W[:, 0].std():.2f} for w₁,"
                f"  {W.sum(axis=1).std():.2f} for w₁ + w₂,"
                f"  {np.sqrt(fitted.var(axis=0).mean()):.2f} for a fitted value"
            )

        moving = [rows, estimates, star, ranges]
        scene.explore(update, moving, rho=slider("correlation ρ", RHOS, 0.99))
    return scene


def shares(fits: Callable[[float], tuple[ArrayLike, ArrayLike]]) -> Scene:
    """Two weights stacked, a bar a sample. `fits(rho)` gives the lasso's rows of w, and ridge's."""
    found = {rho: np.array(fits(rho)) for rho in RHOS if rho >= 0.9}
    samples = np.arange(1, found[0.9].shape[1] + 1)
    top = 1.08 * max(W.sum(axis=2).max() for W in found.values())
    with Scene("Between near-copies the lasso picks, and ridge shares", 2) as scene:
        bars = []
        look: dict[str, Any] = {"linewidth": 230 / len(samples), "solid_capstyle": "butt"}
        for ax, name, color in zip(scene.axes, ("lasso", "ridge"), (GREEN, BLUE), strict=True):
            ax.set(xlim=(0.3, len(samples) + 0.7), ylim=(0, top), xlabel="sample")
            ax.set_xticks([1, *samples[4::5]])
            ax.set_title(name, color=color, weight="bold")
            bars += ax.plot([], [], color=PURPLE, label=f"{name} w₁", **look)
            bars += ax.plot([], [], color=ORANGE, label=f"{name} w₂", **look)
        scene.ax.set_ylabel("the two weights, stacked")
        scene.axes[1].legend([bars[1], bars[0]], ["$w_2$", "$w_1$"], **BESIDE)

        def update(rho: float) -> str:
            for W, first, second in zip(found[rho], bars[::2], bars[1::2], strict=True):
                first.set_data(*spans(samples, np.zeros(len(W)), W[:, 0]))
                second.set_data(*spans(samples, W[:, 0], W.sum(axis=1)))
            zeros = np.sum(found[rho] == 0, axis=1)
            return (
                f"ρ = {rho:g}.  Of {len(samples)} samples, the lasso drops x₁ in {zeros[0, 0]} "
                f"and x₂ in {zeros[0, 1]};  ridge drops a feature in {zeros[1].sum()}"
            )

        scene.explore(update, bars, rho=slider("correlation ρ", found, 0.999))
    return scene


def _rings(curvatures: np.ndarray) -> np.ndarray:
    """Contours of a bowl along its own axes, as one line: five patches draw too slowly."""
    turn = np.r_[np.linspace(0, 2 * np.pi, 49), np.nan]
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    # A flat floor has parallel lines for contours: ellipses far longer than the picture.
    radii = np.sqrt(np.array([2, 8, 32, 128, 512])[:, None] / np.maximum(curvatures, 1e-6))
    return (radii[:, None] * circle).reshape(-1, 2)


def valley(cases: Mapping[str, Data]) -> Scene:
    """Contours and cross-sections of the ridge objective, for each named set of two features."""
    bowls = {name: Bowl.of(*data) for name, data in cases.items()}
    control = log_slider("penalty λ", 0.01, 1000, 1, zero=True)
    lams, steps = np.array(control.values), np.linspace(-1, 1, 25)
    paths = {name: ridge_path(data.X, data.y, lams).w for name, data in cases.items()}
    with Scene("The penalty turns a valley into a bowl", 2, widths=(1.15, 1)) as scene:
        left, right = scene.axes
        plane(left, [np.zeros(2), *(bowl.ols for bowl in bowls.values())], 1.7, 1.2)
        (rings,) = left.plot([], [], color=GREY, linewidth=1.2, alpha=0.7)
        (trail,) = left.plot([], [], color=BLUE, linewidth=1.6, label="path of the minimum")
        (ols,) = left.plot([], [], markersize=12, label="OLS", **OLS)
        best = marks.point(left, (0, 0), "ridge", RIDGE)
        (along,) = right.plot([], [], color=PURPLE, label="along the valley")
        (across,) = right.plot([], [], color=INK, linestyle="--", lw=1.8, label="across it")
        right.set(xlim=(-3, 3), ylim=(-1, 32))
        right.set(xlabel="distance from the minimum", ylabel="rise in $J$")
        keys = [Line2D([], [], linestyle="none", **look) for look in (OLS, RIDGE)]
        left.legend([*keys, rings], ["OLS", "ridge", "contours of $J$"], **ABOVE, columnspacing=1)
        right.legend(**ABOVE)

        def update(lam: float, features: str) -> str:
            data, bowl = cases[features], bowls[features]
            values, vectors = np.linalg.eigh(len(data.y) * bowl.A)
            flat = values[0] < 1e-12 * values[1]
            if flat:  # every point of the valley's floor is a least-squares solution
                values[0] = 0
                ols.set_data(*(bowl.ols + np.outer([-20, 20], vectors[:, 0])).T)
            else:
                marks.move(bowl.ols, ols)
            path = paths[features][: np.searchsorted(lams, lam) + 1]
            w, (weak, strong) = path[-1], values + lam
            rings.set_data(*(w + _rings(values + lam) @ vectors.T).T)
            trail.set_data(*path.T)
            marks.move(w, best)
            best.set_visible(weak > 0)
            for section, curvature in ((along, weak), (across, strong)):
                t = steps * 6 / np.sqrt(max(curvature, 4))  # just to the edge of the panel
                section.set_data(t, curvature * t**2)
            where = f"minimum at ({w[0]:.2f}, {w[1]:.2f})" if weak > 0 else "a whole line of minima"
            return f"λ = {short(lam)}:  eigenvalues {short(weak)} and {short(strong)},  {where}"

        moving = [rings, trail, ols, best, along, across]
        scene.explore(update, moving, lam=control, features=choice("features", cases))
    return scene
