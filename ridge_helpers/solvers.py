"""Ridge, its path, its constrained form and the lasso."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .taught import find_lam


def as_data(X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    X = np.asarray(X, dtype=float)
    return X.reshape(len(X), -1), np.asarray(y, dtype=float).ravel()


@dataclass(frozen=True)
class Fit:
    w: np.ndarray
    b: float
    lam: float

    def predict(self, X: Any) -> np.ndarray:
        return np.asarray(X, dtype=float).reshape(-1, len(self.w)) @ self.w + self.b


@dataclass(frozen=True)
class Path:
    lams: np.ndarray
    w: np.ndarray
    b: np.ndarray
    df: np.ndarray


def ridge_path(
    X: Any, y: Any, lams: Any, *, standardize: bool = False, fit_intercept: bool = True
) -> Path:
    X, y = as_data(X, y)
    lams = np.atleast_1d(np.asarray(lams, dtype=float))
    mean, level = X.mean(0) * fit_intercept, y.mean() * fit_intercept
    scale = np.where(np.ptp(X, axis=0) > 0, X.std(0), np.inf) if standardize else 1.0
    U, s, Vt = np.linalg.svd((X - mean) / scale, full_matrices=False)
    keep = s > 1e-13 * s[0]
    U, s, Vt = U[:, keep], s[keep], Vt[keep]
    gain = s / (s**2 + lams[:, None])
    w = (gain * (U.T @ (y - level))) @ Vt / scale
    return Path(lams, w, level - w @ mean, gain @ s)


def ridge(
    X: Any, y: Any, lam: float, *, standardize: bool = False, fit_intercept: bool = True
) -> Fit:
    path = ridge_path(X, y, [lam], standardize=standardize, fit_intercept=fit_intercept)
    return Fit(path.w[0], float(path.b[0]), float(lam))


def constrained_ridge(X: Any, y: Any, C: float) -> Fit:
    return ridge(X, y, find_lam(lambda lam: ridge(X, y, lam).w, C)[0] if C else np.inf)


def lasso(X: Any, y: Any, lam: float, *, standardize: bool = False) -> Fit:
    from sklearn.linear_model import Lasso

    X, y = as_data(X, y)
    if lam == 0:
        return ridge(X, y, 0.0, standardize=standardize)
    scale = np.where(np.ptp(X, axis=0) > 0, X.std(0), np.inf) if standardize else 1.0
    model = Lasso(lam / (2 * len(y)), tol=1e-10, max_iter=1_000_000, precompute=True)
    w = model.fit(X / scale, y).coef_ / scale + 0.0
    return Fit(w, float(y.mean() - X.mean(0) @ w), float(lam))
