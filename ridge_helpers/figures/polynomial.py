"""A flexible curve through a few points, calmed by the penalty."""

from collections.abc import Callable

import numpy as np

from ..drawing import marks
from ..drawing.controls import log_slider
from ..drawing.scene import Scene
from ..drawing.style import BLUE, HELD_OUT, INK, TRAIN, short
from .parts import ABOVE, cursor, lam_axis

Points = tuple[np.ndarray, np.ndarray]


def overfit(
    predict: Callable[[np.ndarray, float], np.ndarray],
    train: Points,
    test: Points,
    truth: Callable[[np.ndarray], np.ndarray],
) -> Scene:
    """The curve `predict(x, lam)` beside its MSE on the (x, y) of `train` and of `test`."""
    control = log_slider("penalty λ", 1e-10, 1000, 1e-8, zero=True, per_decade=5)
    lams, grid = np.array(control.values), np.linspace(test[0].min(), test[0].max(), 200)

    def errors(lam: float) -> list[float]:
        return [float(np.mean((y - predict(x, lam)) ** 2)) for x, y in (train, test)]

    with Scene("Too little penalty fits the noise; too much misses the signal", 2) as scene:
        left, right = scene.axes
        left.plot(grid, truth(grid), color=INK, linestyle="--", linewidth=1.6, label="truth")
        (curve,) = left.plot([], [], color=BLUE, label="ridge")
        left.plot(*train, "o", color=TRAIN, markersize=8, label="training rows")
        reach = 1.1 * np.ptp(train[1])
        left.set(xlabel="$x$", ylabel="$y$", ylim=train[1].mean() + np.array([-reach, reach]))
        left.locator_params(nbins=5)
        left.legend(**ABOVE, columnspacing=1, handlelength=1.5)

        table = np.array([errors(lam) for lam in lams])
        right.plot(lams, table[:, 0], color=TRAIN, label="training")
        right.plot(lams, table[:, 1], color=HELD_OUT, label="test")
        lam_axis(right, lams, margin=0)
        right.set(yscale="log", ylabel="MSE")
        right.legend(**ABOVE)
        now = cursor(right, 0)
        dots = marks.point(right, (0, 1), "at this λ", {"color": INK, "marker": "o"}, clip_on=False)

        def update(lam: float) -> str:
            seen, unseen = errors(lam)
            curve.set_data(grid, predict(grid, lam))
            now.set_xdata([lam, lam])
            dots.set_data([lam, lam], [seen, unseen])
            return f"λ = {short(lam)}:  training MSE = {short(seen)},  test MSE = {short(unseen)}"

        scene.explore(update, [curve, now, dots], lam=control)
    return scene
