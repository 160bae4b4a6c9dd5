"""The error of a two-feature model as a bowl over the plane of its weights."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..drawing import marks
from ..drawing.style import OLS
from ..solvers import ridge


@dataclass(frozen=True)
class Bowl:
    """MSE(w) = floor + (w - ols)' A (w - ols), with the intercept at its best for each w."""

    A: np.ndarray
    ols: np.ndarray
    floor: float

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike) -> Self:
        fit = ridge(X, y, 0.0)
        if len(fit.w) != 2:
            raise ValueError(f"X must have two columns to be drawn in a plane, not {len(fit.w)}")
        errors = np.asarray(y, dtype=float).ravel() - fit.predict(X)
        A = np.cov(np.asarray(X, dtype=float), rowvar=False, bias=True)
        return cls(A, fit.w, float(np.mean(errors**2)))

    def excess(self, w: np.ndarray) -> float:
        """How far MSE(w) lies above the floor."""
        return float((w - self.ols) @ self.A @ (w - self.ols))

    def mse(self, w: np.ndarray) -> float:
        return self.floor + self.excess(w)

    def gradient(self, w: np.ndarray) -> np.ndarray:
        return 2 * self.A @ (w - self.ols)

    def draw(self, ax: Axes) -> None:
        """Faint contours that reach past the origin, round a marker at OLS."""
        levels = self.excess(np.zeros(2)) * (0.25 * 1.6 ** np.arange(8)) ** 2
        marks.contours(ax, self.A, self.ols, levels)
        marks.point(ax, self.ols, "OLS", OLS, markersize=14)


def plane(ax: Axes, points: ArrayLike, margin: float, aspect: float = 1.0, **text: Any) -> None:
    """Make `ax` the (w1, w2) plane, undistorted, `aspect` times as wide as high, round `points`."""
    low, high = np.min(points, axis=0) - margin, np.max(points, axis=0) + margin
    shape = np.array([aspect, 1.0])
    half, middle = shape * np.max((high - low) / shape) / 2, (low + high) / 2
    xlim, ylim = np.column_stack([middle - half, middle + half])
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set_xlabel("$w_1$", **text)
    ax.set_ylabel("$w_2$", rotation=0, va="center", ha="right", **text)
    ax.locator_params(nbins=5)
    marks.zero_lines(ax)
