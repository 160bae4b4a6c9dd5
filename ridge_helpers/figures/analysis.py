"""The figures of a whole analysis. They stay legible for any number of rows and features."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..drawing.controls import slider
from ..drawing.scene import Scene
from ..drawing.style import GREY, HELD_OUT, INK, LASSO, OLS, RIDGE, TRAIN, short, verbatim
from . import paths, validation

MOST_NAMES = 20
LOOKS = {"OLS": OLS, "ridge": RIDGE, "lasso": LASSO}


def _clipped(name: str, room: int = 20) -> str:
    """A long name without its middle. A Chinese character takes the room of two letters."""
    widths = np.array([1 + (unicodedata.east_asian_width(char) in "WF") for char in name])
    if widths.sum() <= room:
        return name
    head, tail = (int(np.sum(side.cumsum() < room / 2)) for side in (widths, widths[::-1]))
    return f"{name[:head]}…{name[-tail:]}"


def _words(template: str, name: str) -> tuple[str, dict[str, Any]]:
    return template.format(_clipped(name)), verbatim(name)


def _label(ax: Axes, x: tuple[str, dict[str, Any]], y: tuple[str, dict[str, Any]]) -> None:
    ax.set_xlabel(x[0], **x[1])
    ax.set_ylabel(y[0], **y[1])
    ax.locator_params("x", nbins=4)


def _name_rows(ax: Axes, names: Sequence[str], which: np.ndarray, numbered: bool = False) -> None:
    labels = [_clipped(names[j]) + f" {i + 1:>2}" * numbered for i, j in enumerate(which)]
    ax.set_yticks(range(len(which)), labels, size=12, **verbatim(*labels))
    ax.set_ylim(len(which) - 0.5, -0.5)


def _largest(values: np.ndarray) -> np.ndarray:
    """Where the largest values are. Rounding keeps ties in one order on every processor."""
    size = np.abs(values) / (np.abs(values).max() or 1)
    return np.argsort(-size.round(9), kind="stable")[:MOST_NAMES]


def _some(n: int, most: int) -> np.ndarray:
    """A fixed random choice of at most `most` rows."""
    return np.sort(np.random.default_rng(0).permutation(n)[:most])


def overview(Z: np.ndarray, y: np.ndarray, names: Sequence[str], target: str) -> Scene:
    """The target's histogram, and the correlations of the standardised features closest to it."""
    shown = np.sort(_largest(Z.T @ (y - y.mean())))
    R = Z[:, shown].T @ Z[:, shown] / len(Z)
    title = "The target, and how the features overlap"
    with Scene(title, 3, widths=(1, 1.6, 0.07), size=(11, 6)) as scene:
        left, right, key = scene.axes
        counts, edges = np.histogram(y, bins=int(np.clip(np.sqrt(len(y)), 5, 40)))
        left.stairs(counts, edges, fill=True, color=TRAIN, label="histogram")
        _label(left, _words("{}", target), ("training rows", {}))
        image = right.imshow(R, cmap="PuOr_r", vmin=-1, vmax=1, aspect="auto")
        _name_rows(right, names, shown, numbered=True)
        numbers = range(0, len(shown), 1 + (len(shown) > 10))
        right.set_xticks(numbers, [str(i + 1) for i in numbers], size=12)
        scene.figure.colorbar(image, cax=key, label="correlation", ticks=[-1, 0, 1])
        if len(shown) < len(names):
            right.set_title(f"the {len(shown)} of {len(names):,} closest to the target")
    return scene


def _agreement(ax: Axes, observed: np.ndarray, predicted: np.ndarray, target: str) -> None:
    """Equal axes for predicted against observed, with the line on which the two agree."""
    low, high = min(observed.min(), predicted.min()), max(observed.max(), predicted.max())
    ends = np.array([low, high]) + np.array([-1, 1]) * (0.05 * (high - low) or 1)
    ax.plot(ends, ends, color=INK, linewidth=1.2, linestyle="--")
    ax.set(xlim=ends, ylim=ends)
    _label(ax, _words("observed {}", target), ("predicted", {}))


def explorer(
    lams: np.ndarray,
    W: np.ndarray,
    names: Sequence[str],
    observed: np.ndarray,
    predicted: np.ndarray,
    target: str,
    start: float,
) -> Scene:
    """The path `W` (a row a lam) beside held-out predictions (a column a lam), with a slider."""
    rmse = np.sqrt(np.mean((predicted - observed[:, None]) ** 2, axis=0))
    shown = _some(len(observed), 150)
    observed, predicted = observed[shown], predicted[shown]
    with Scene("What λ does to the weights and the predictions", 2, widths=(1.2, 1)) as scene:
        left, right = scene.axes
        moving, point_at = paths.curves(left, lams, W, [_clipped(name, 16) for name in names])
        left.set_ylabel("weight per standard deviation")
        _agreement(right, observed, predicted[:, np.abs(lams - start).argmin()], target)
        look: dict[str, Any] = {
            "color": HELD_OUT,
            "markersize": 5,
            "alpha": 0.7,
            "markeredgewidth": 0,
        }
        (cloud,) = right.plot(observed, observed, "o", label="held-out predictions", **look)

        def update(lam: float) -> str:
            i = np.abs(lams - lam).argmin()
            norm = float(np.linalg.norm(point_at(lams[i])))
            cloud.set_ydata(predicted[:, i])
            return f"λ = {short(lams[i])},  ‖w‖₂ = {short(norm)},  held-out RMSE = {short(rmse[i])}"

        scene.explore(update, [*moving, cloud], lam=slider("penalty λ", lams, start))
    return scene


def comparison(fold_mse: Mapping[str, np.ndarray], target: str) -> Scene:
    """Each method's RMSE in every outer fold and over them all. The first is the baseline."""
    overall = {name: float(np.sqrt(np.mean(mse))) for name, mse in fold_mse.items()}
    folds = np.sqrt(list(fold_mse.values()))
    # One wild method must not squeeze the others into a corner.
    edge = 1.08 * min(folds.max(), 2 * folds[0].max()) or 1
    with Scene("Compare the methods fold by fold", size=(9, 4.4)) as scene:
        ax, rows = scene.ax, np.arange(len(folds))
        ax.plot(folds, rows, "o-", color=GREY, linewidth=1, markersize=5, alpha=0.5)
        for row, (name, rmse) in enumerate(overall.items()):
            look = LOOKS.get(name, {"color": GREY, "marker": "P"})
            look = look | ({"marker": ">"} if rmse > edge else {})
            ax.plot(min(rmse, edge), row, label=name, markersize=15, clip_on=False, **look)
        ax.set_yticks(rows, [f"{name}: {short(rmse)}" for name, rmse in overall.items()])
        ax.set(xlim=(0, edge), ylim=(len(rows) - 0.5, -0.5))
        _label(ax, _words("RMSE of {} (a grey line is one outer fold)", target), ("", {}))
    return scene


def diagnostics(observed: np.ndarray, predicted: np.ndarray, target: str) -> Scene:
    """Predicted against observed, and the residuals against the predictions."""
    residuals = observed - predicted
    # The worst misses are what the picture is for, so sampling never drops them.
    shown = np.union1d(_some(len(observed), 2000), _largest(residuals))
    look: dict[str, Any] = RIDGE | {"ls": "none", "ms": 7 if len(shown) < 300 else 3, "alpha": 0.7}
    with Scene("Where the model misses on the test rows", 2) as scene:
        left, right = scene.axes
        _agreement(left, observed, predicted, target)
        left.plot(observed[shown], predicted[shown], label="predictions", **look)
        right.plot(predicted[shown], residuals[shown], label="residuals", **look)
        right.axhline(0, color=INK, linewidth=1.2, linestyle="--")
        _label(right, _words("predicted {}", target), ("residual: observed − predicted", {}))
        if len(shown) < len(observed):
            right.set_title(f"{len(shown):,} of {len(observed):,} rows, worst included")
    return scene


def weights(w: np.ndarray, refits: np.ndarray, names: Sequence[str], target: str) -> Scene:
    """The largest standardised weights, with bars of two standard deviations over `refits`."""
    shown = _largest(w)
    rows, spread = np.arange(len(shown)), 2 * refits[:, shown].std(axis=0, ddof=1)
    with Scene("How far the weights move under resampling", size=(9, 6.2)) as scene:
        ax = scene.ax
        heights, ends = validation.bars(rows, w[shown], spread)
        ax.plot(ends, heights, color=RIDGE["color"], alpha=0.5, label="spread")
        ax.plot(w[shown], rows, linestyle="none", markersize=8, label="weights", **RIDGE)
        ax.axvline(0, color=INK, linewidth=1.2)
        _label(ax, _words("{} per standard deviation, ± 2 sd", target), ("", {}))
        _name_rows(ax, names, shown)
        if len(shown) < len(w):
            ax.set_title(f"the {len(shown)} largest of {len(w):,}")
    return scene
