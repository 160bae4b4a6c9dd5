"""Ridge by gradient descent."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .solvers import Fit, as_data, ridge
from .taught import descend


@dataclass(frozen=True)
class Descent(Fit):
    iterates: np.ndarray
    losses: np.ndarray
    converged: bool
    stable_lr: float


def gradient_descent(
    X: Any,
    y: Any,
    lam: float,
    *,
    lr: float,
    epochs: int,
    batch_size: int | None = None,
    decay: float = 0.0,
    seed: int = 0,
) -> Descent:
    X, y = as_data(X, y)
    Xc, yc = X - X.mean(0), y - y.mean()
    stable = float(len(y) / (np.linalg.norm(Xc, 2) ** 2 + lam))
    if lr >= stable:
        raise ValueError(f"The descent diverges at lr = {lr:g}: it needs lr < {stable:.3g}.")
    W = descend(Xc, yc, lam, lr, epochs, batch_size, decay, seed)
    losses = (((W @ Xc.T - yc) ** 2).sum(1) + lam * (W**2).sum(1)) / len(y)
    best = ridge(X, y, lam).w
    converged = bool(np.linalg.norm(W[-1] - best) <= 1e-4 * np.linalg.norm(best))
    return Descent(W[-1], float(y.mean() - X.mean(0) @ W[-1]), lam, W, losses, converged, stable)
