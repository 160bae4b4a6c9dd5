"""Other shapes of budget, and the search that turns a budget into a penalty."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from ..drawing import marks
from ..drawing.controls import choice, slider
from ..drawing.scene import Scene
from ..drawing.style import GREY, INK, LASSO, ORANGE, RIDGE, SKY
from ..solvers import constrained_ridge
from .bowl import Bowl, plane
from .geometry import key, landscape
from .parts import BESIDE, spans

_TURN = np.linspace(0, 2 * np.pi, 96, endpoint=False)
CORNERS = {
    "L1": np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]]),
    "L2": np.column_stack([np.cos(_TURN), np.sin(_TURN)]),
    "L∞": np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]]),
}
LOOKS = {"L1": LASSO, "L2": RIDGE, "L∞": {"color": GREY, "marker": "^"}}


def balls() -> Scene:
    """The unit balls of the three norms."""
    rules = [r"$|w_1| + |w_2| \leq 1$", r"$w_1^2 + w_2^2 \leq 1$", r"$\max(|w_1|, |w_2|) \leq 1$"]
    with Scene("Three ways to say that w is small", 3, size=(11, 4.3)) as scene:
        for ax, (name, corners), rule in zip(scene.axes, CORNERS.items(), rules, strict=True):
            plane(ax, corners, 0.3)
            color = LOOKS[name]["color"]
            ax.add_patch(Polygon(corners, fc=to_rgba(color, 0.14), ec=color, lw=2.6, label=name))
            ax.set(title=f"{name}:  {rule}", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    return scene


def _best_on_polygon(bowl: Bowl, corners: np.ndarray) -> np.ndarray:
    """The lowest point of a polygon's rim. Along each edge the bowl is a parabola."""
    edges = np.roll(corners, -1, axis=0) - corners
    slopes = np.sum((corners - bowl.ols) @ bowl.A * edges, axis=1)
    curvatures = np.sum(edges @ bowl.A * edges, axis=1)
    t = np.divide(-slopes, curvatures, out=np.zeros(len(edges)), where=curvatures > 0)
    return min(corners + np.clip(t, 0, 1)[:, None] * edges, key=bowl.excess)


def shapes(X: ArrayLike, y: ArrayLike) -> Scene:
    """The best fit within an L1, L2 or L-infinity ball, with a slider for its radius."""
    bowl = Bowl.of(X, y)
    with Scene("A corner catches the solution; a disc has none", size=(11, 5.4)) as scene:
        ax = scene.ax
        landscape(ax, bowl, 1.6)
        looks = {f"best in {norm} ball": look for norm, look in LOOKS.items()}
        key(ax, {name: Line2D([], [], linestyle="none", **look) for name, look in looks.items()})
        ball = ax.add_patch(Polygon(np.zeros((3, 2)), linewidth=2.6, label="ball"))
        contour = marks.ellipse(ax, label="touching contour", color=ORANGE, zorder=2)
        dot = marks.point(ax, (0, 0), "solution", LASSO)

        def update(norm: str, C: float) -> str:
            active = np.linalg.norm(bowl.ols, {"L1": 1, "L2": 2, "L∞": np.inf}[norm]) > C
            if norm == "L2":
                w = constrained_ridge(X, y, C).w
            else:
                w = _best_on_polygon(bowl, C * CORNERS[norm]) if active else bowl.ols
            color = LOOKS[norm]["color"]
            ball.set(xy=C * CORNERS[norm], facecolor=to_rgba(color, 0.14), edgecolor=color)
            marks.set_level(contour, bowl.A, bowl.ols, bowl.excess(w))
            marks.move(w, dot)
            dot.set(**LOOKS[norm])
            return (
                f"{norm} ball, C = {C:.3g}:  w = ({w[0]:.3f}, {w[1]:.3f}),  "
                f"MSE = {bowl.mse(w):.3g},  the constraint is {'' if active else 'in'}active"
            )

        radii = [float(f"{C:.2g}") for C in np.linspace(0, 1.1, 56)[2:] * np.abs(bowl.ols).sum()]
        controls = {"norm": choice("ball", CORNERS), "C": slider("budget C", radii, radii[12])}
        scene.explore(update, [ball, contour, dot], **controls)
    return scene


def brackets(search: Callable[[float], tuple[float, list[tuple[float, float]]]]) -> Scene:
    """The first brackets of `search(C)`, which returns lam and its brackets, for C in [0.4, 3]."""
    rows = 14
    with Scene("Doubling traps λ, then halving closes in on it") as scene:
        ax = scene.ax
        ax.set_xscale("symlog", linthresh=1, linscale=1)
        ticks = [0, 1, 2, 4, 8, 16, 32, 64, 128]
        ax.set_xticks(ticks, map(str, ticks))
        ax.set(xlim=(-0.05, 150), ylim=(rows + 0.7, 0.3), yticks=range(2, rows + 1, 2))
        ax.set(xlabel="λ (linear up to 1, then logarithmic)", ylabel="bracket")
        bar: dict[str, Any] = {"marker": "|", "markersize": 11, "markeredgewidth": 2.6}
        (doubling,) = ax.plot([], [], color=ORANGE, label="doubling", **bar)
        (halving,) = ax.plot([], [], color=SKY, label="halving", **bar)
        answer = ax.axvline(1, color=INK, linewidth=1.2, linestyle="--", label="λ found")
        ax.legend(**BESIDE)

        def update(C: float) -> str:
            lam, found = search(C)
            ends = np.reshape(found[:rows], (-1, 2))
            y, x = spans(np.arange(1, len(ends) + 1), ends[:, 0], ends[:, 1])
            turn = next((i for i, (_, high) in enumerate(found) if high >= lam), 0) + 1
            doubling.set_data(x[: 3 * turn], y[: 3 * turn])
            halving.set_data(x[3 * turn :], y[3 * turn :])
            answer.set_xdata([lam, lam])
            return (
                f"C = {C:g}:  λ = {lam:.6f}.  Doublings: {turn - 1},  "
                f"halvings: {len(found[turn:])}, of which {len(ends[turn:])} are shown"
            )

        radii = slider("budget C", np.arange(0.4, 3.01, 0.1), 1.0)
        scene.explore(update, [doubling, halving, answer], C=radii)
    return scene
