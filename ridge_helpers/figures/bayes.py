"""Ridge as Bayes' rule: prior, likelihood and posterior, and the evidence for each lam."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.colors import to_rgba

from ..drawing import marks
from ..drawing.controls import log_slider, slider
from ..drawing.scene import Scene
from ..drawing.style import BLUE, GREY, HELD_OUT, OLS, RIDGE, TRUTH, VERMILION, short
from .bowl import Bowl, plane
from .parts import BESIDE, lam_axis

# A Gaussian in the plane has probability 1 - exp(-level / 2) inside its contour at `level`.
LEVEL_95 = -2 * np.log(0.05)

Posterior = Callable[[np.ndarray, np.ndarray, float, float], tuple[np.ndarray, np.ndarray]]


def beliefs(
    posterior: Posterior, X: np.ndarray, y: np.ndarray, sigma: float, w_true: np.ndarray
) -> Scene:
    """The three 95% ellipses, with sliders for the prior's width and the number of rows used.

    ``posterior(X, y, sigma, tau)`` returns the mean and covariance, given centred data.
    """

    @cache
    def first(n: int) -> tuple[np.ndarray, np.ndarray, Bowl]:
        return X[:n] - X[:n].mean(axis=0), y[:n] - y[:n].mean(), Bowl.of(X[:n], y[:n])

    counts = [n for n in (10, 15, 20, 30, 40, 60) if n < len(y)] + [len(y)]
    with Scene("The posterior is a compromise between prior and data", size=(9, 5.4)) as scene:
        ax = scene.ax
        widest = first(counts[0])[2]
        reach = sigma * np.sqrt(LEVEL_95 * np.diag(np.linalg.inv(counts[0] * widest.A)))
        corners = np.array([(-1.25, 1.25), w_true, widest.ols - reach, widest.ols + reach])
        plane(ax, corners, 0.15, 1.3)
        ax.locator_params(nbins=7, integer=True)
        prior, likelihood, belief = (
            marks.ellipse(ax, label=name, fill=True, fc=to_rgba(color, alpha), ec=color)
            for name, color, alpha in (
                ("prior", GREY, 0.07),
                ("likelihood", VERMILION, 0.1),
                ("posterior", BLUE, 0.2),
            )
        )
        ols = marks.point(ax, (0, 0), "OLS", OLS)
        mode = marks.point(ax, (0, 0), "mode: ridge", RIDGE, markersize=10)
        star = marks.point(ax, w_true, "truth", TRUTH, zorder=4)
        ax.legend(**BESIDE)

        def update(tau: float, n: int) -> str:
            X_n, y_n, bowl = first(n)
            mean, covariance = posterior(X_n, y_n, sigma, tau)
            marks.set_level(prior, np.eye(2) / tau**2, (0, 0), LEVEL_95)
            marks.set_level(likelihood, n * bowl.A / sigma**2, bowl.ols, LEVEL_95)
            marks.set_level(belief, np.linalg.inv(covariance), mean, LEVEL_95)
            marks.move(bowl.ols, ols)
            marks.move(mean, mode)
            return (
                f"τ = {short(tau)}, {n} rows:  λ = σ²/τ² = {short(sigma**2 / tau**2)},  "
                f"mode = ({mean[0]:z.2f}, {mean[1]:z.2f})"
            )

        controls = {
            "tau": log_slider("prior width τ", 0.05, 5, 0.5),
            "n": slider("rows n", counts, counts[len(counts) // 3]),
        }
        scene.explore(update, [prior, likelihood, belief, ols, mode, star], **controls)
    return scene


def evidence(lams: np.ndarray, log_evidence: np.ndarray, loo_mse: np.ndarray) -> Scene:
    """The log evidence beside the leave-one-out error, with a band between their choices."""
    top, bottom = int(np.argmax(log_evidence)), int(np.argmin(loo_mse))
    with Scene("Two unlike routes lead to much the same λ", 2, size=(11, 4.6)) as scene:
        panels = (
            (log_evidence, "log evidence", BLUE, top, "highest", 12),
            (loo_mse, "leave-one-out MSE", HELD_OUT, bottom, "lowest", -12),
        )
        for ax, (curve, name, color, best, word, lift) in zip(scene.axes, panels, strict=True):
            ax.plot(lams, curve, color=color, label=name)
            ax.axvspan(lams[top], lams[bottom], color=GREY, alpha=0.25, linewidth=0)
            xy = (lams[best], curve[best])
            marks.point(ax, xy, word, RIDGE, color=color)
            marks.label(ax, f"{word} at λ = {short(lams[best], 2)}", xy, color, (0, lift))
            lam_axis(ax, lams)
            ax.set(ylabel=name, ymargin=0.16)
    return scene
