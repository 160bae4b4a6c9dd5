"""The figures of lesson 10. The build pastes each into the cell that shows it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis

import ridge_helpers as rh

MOST_NAMES = 15
LOOKS = {"OLS": rh.style.OLS, "ridge": rh.style.RIDGE, "lasso": rh.style.LASSO}


def _number(value: float, digits: int = 3) -> str:
    """A rounded number with its thousands separated, so that a price is easy to read."""
    rounded = float(rh.short(value, digits))
    return f"{rounded:,.15g}" if abs(rounded) < 1e12 else f"{rounded:g}"


def _plain_ticks(axis: Axis) -> None:
    """Count large ticks in thousands or millions. Matplotlib would put a small 1e7 in a corner."""
    largest = np.abs(axis.get_view_interval()).max()
    if 1e5 <= largest < 1e12:
        step, note = (1e6, "(in millions)") if largest >= 2e6 else (1e3, "(in thousands)")
        axis.set_major_formatter(lambda value, _: _number(value / step, 12).replace("-", "−"))
        axis.label.set_text(axis.label.get_text() + "\n" + note)


def _width(text: str) -> int:
    """The width in letters. A Chinese character is as wide as two."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def _start(text: str, room: int) -> str:
    """As much of the start of the text as fits, in whole words if it has several."""
    text = " ".join(text.splitlines())
    if _width(text) <= room:
        return text
    while _width(text) >= room:
        text = text[:-1]
    whole_words = text.rpartition(" ")[0]
    return (whole_words if len(whole_words) >= 3 else text) + "…"


def _short_names(names: Sequence[str], room: int) -> list[str]:
    """Labels of about `room` letters. An indicator keeps its category, which tells it apart."""
    labels = []
    for name in names:
        column, equals, category = name.partition("=")
        if equals:
            category = _start(category, room - 4)
            column = _start(column, max(6, room - _width(category) - 1))
            labels.append(f"{column}={category}")
        else:
            labels.append(_start(name, room))
    # Names that differ only near their ends, such as numbered sensors, lose their middles instead.
    counts, without_middles = Counter(labels), rh.style.shorten(names, room)
    pairs = zip(labels, without_middles, strict=True)
    return [label if counts[label] == 1 else other for label, other in pairs]


def _words(template: str, name: str) -> tuple[str, dict[str, Any]]:
    return template.format(_start(name, 24)), rh.style.verbatim(name)


def _label(ax: Axes, x: tuple[str, dict[str, Any]], y: tuple[str, dict[str, Any]]) -> None:
    ax.set_xlabel(x[0], **x[1])
    ax.set_ylabel(y[0], **y[1])
    ax.locator_params("x", nbins=4)
    _plain_ticks(ax.xaxis)
    _plain_ticks(ax.yaxis)


def _some(n: int, most: int) -> np.ndarray:
    """A fixed random choice of at most `most` rows."""
    return np.sort(np.random.default_rng(0).permutation(n)[:most])


def _agreement(ax: Axes, observed: np.ndarray, predicted: np.ndarray, target: str) -> None:
    """Equal axes for predicted against observed, with the line on which the two agree."""
    low, high = min(observed.min(), predicted.min()), max(observed.max(), predicted.max())
    ends = np.array([low, high]) + np.array([-1, 1]) * (0.05 * (high - low) or 1)
    ax.plot(ends, ends, color=rh.style.INK, linewidth=1.2, linestyle="--")
    ax.set(xlim=ends, ylim=ends)
    template = "observed {}"
    if _width(target) > 12:  # the panel can be narrow
        template = template.replace(" ", "\n")
    _label(ax, _words(template, target), ("predicted", {}))


def draw_explorer(
    lams: np.ndarray,
    W: np.ndarray,
    names: Sequence[str],
    observed: np.ndarray,
    predicted: np.ndarray,
    fold_mse: np.ndarray,
    target: str,
) -> rh.Scene:
    """The weights `W` (one row per lam) and held-out predictions (one column per lam)."""
    mse = fold_mse.mean(axis=0)
    start = lams[mse.argmin()]
    shown = _some(len(observed), 150)
    observed, predicted = observed[shown], predicted[shown]
    with rh.Scene("What λ does to the weights and the predictions", 2, widths=(1.2, 1)) as scene:
        left, right = scene.axes
        moving, point_at = rh.axes.weight_paths(left, lams, W, _short_names(names, 26))
        left.set_ylabel("weight")
        _plain_ticks(left.yaxis)
        _agreement(right, observed, predicted[:, np.abs(lams - start).argmin()], target)
        look: dict[str, Any] = {
            "color": rh.style.HELD_OUT,
            "markersize": 5,
            "alpha": 0.7,
            "markeredgewidth": 0,
        }
        (cloud,) = right.plot(observed, observed, "o", label="held-out predictions", **look)

        def update(lam: float) -> str:
            i = np.abs(lams - lam).argmin()
            norm = float(np.linalg.norm(point_at(lams[i])))
            cloud.set_ydata(predicted[:, i])
            error = _number(np.sqrt(mse[i]))
            return f"λ = {rh.short(lam)},  ‖w‖₂ = {_number(norm)},  held-out RMSE = {error}"

        scene.explore(update, [*moving, cloud], lam=rh.slider("penalty λ", lams, start))
    return scene


def draw_comparison(fold_mse: Mapping[str, np.ndarray], target: str) -> rh.Scene:
    """Each method's RMSE in every fold and over all folds. The first is the baseline."""
    overall = {name: float(np.sqrt(np.mean(mse))) for name, mse in fold_mse.items()}
    folds = np.sqrt(list(fold_mse.values()))
    # Limit the axis, so that one very large error does not hide the other differences.
    edge = 1.08 * min(folds.max(), 2 * folds[0].max()) or 1
    with rh.Scene("Compare the methods fold by fold", size=(9, 4.4)) as scene:
        ax, rows = scene.ax, np.arange(len(folds))
        ax.plot(folds, rows, "o-", color=rh.style.GREY, linewidth=1, markersize=5, alpha=0.5)
        for row, (name, rmse) in enumerate(overall.items()):
            look = LOOKS.get(name, {"color": rh.style.GREY, "marker": "P"})
            look = look | ({"marker": ">"} if rmse > edge else {})
            ax.plot(min(rmse, edge), row, label=name, markersize=15, clip_on=False, **look)
        ax.set_yticks(rows, [f"{name}: {_number(rmse)}" for name, rmse in overall.items()])
        ax.set(xlim=(0, edge), ylim=(len(rows) - 0.5, -0.5))
        _label(ax, _words("RMSE of {} (a grey line is one fold)", target), ("", {}))
    return scene


def draw_diagnostics(observed: np.ndarray, predicted: np.ndarray, target: str) -> rh.Scene:
    """Predicted against observed, and the residuals against the predictions."""
    residuals = observed - predicted
    # Draw a sample of a large test set, but always include the largest errors.
    shown = np.union1d(_some(len(observed), 2000), rh.axes.by_size(residuals)[:20])
    look: dict[str, Any] = rh.style.RIDGE | {
        "ls": "none",
        "ms": 7 if len(shown) < 300 else 3,
        "alpha": 0.7,
    }
    with rh.Scene("Predictions and residuals on the test rows", 2) as scene:
        left, right = scene.axes
        _agreement(left, observed, predicted, target)
        left.plot(observed[shown], predicted[shown], label="predictions", **look)
        right.plot(predicted[shown], residuals[shown], label="residuals", **look)
        right.axhline(0, color=rh.style.INK, linewidth=1.2, linestyle="--")
        _label(right, _words("predicted {}", target), ("residual: observed − predicted", {}))
        if len(shown) < len(observed):
            right.set_title(f"{len(shown):,} of {len(observed):,} rows, worst included")
    return scene


def _ranking(w: np.ndarray, X: np.ndarray, indicator: np.ndarray) -> np.ndarray:
    """The features from the largest effect down, without rare indicators and zero weights."""
    ones, zeros = np.sum(X == 1, axis=0), np.sum(X == 0, axis=0)
    sd = np.where(indicator, np.sqrt(ones * zeros) / len(X), 1)  # of the prepared columns
    effect = np.abs(w) * sd
    effect[effect < 1e-9 * effect.max()] = 0
    effect[indicator & (np.minimum(ones, zeros) < 10)] = 0
    return rh.axes.by_size(effect)[: np.count_nonzero(effect)]


def draw_weights(
    w: np.ndarray,
    refits: Sequence[np.ndarray],
    X: np.ndarray,
    indicator: np.ndarray,
    names: Sequence[str],
    target: str,
) -> rh.Scene:
    """The weights with the largest effects, and bars of two standard deviations over `refits`."""
    shown = _ranking(w, X, indicator)[:MOST_NAMES]
    rows, spread = np.arange(len(shown)), 2 * np.std(refits, axis=0, ddof=1)[shown]
    short_names, labels = _short_names(names, 40), []
    for j in shown:
        name, ones = short_names[j], np.sum(X[:, j] == 1)
        label = f"{name} ({ones:,} rows)" if indicator[j] else name
        labels.append(f"{label}: {_number(w[j])}")
    with rh.Scene("The weights, ± 2 bootstrap standard deviations", size=(9, 6.2)) as scene:
        ax = scene.ax
        heights, ends = rh.marks.spans(rows, w[shown] - spread, w[shown] + spread)
        ax.plot(ends, heights, color=rh.style.GREY, label="spread")
        ax.plot(w[shown], rows, "o", color=rh.style.INK, markersize=8, label="weights")
        ax.axvline(0, color=rh.style.INK, linewidth=1.2)
        _label(ax, _words("change in {}", target), ("", {}))
        ax.set_yticks(rows, labels, size=12, **rh.style.verbatim(*labels))
        ax.set_ylim(max(len(shown), 1) - 0.5, -0.5)
        if len(shown) < len(w):
            ax.set_title(f"{len(shown)} of the {len(w):,} features")
    return scene
