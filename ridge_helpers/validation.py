"""Choosing lam by cross-validation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .solvers import Fit, as_data, ridge, ridge_path
from .taught import split_folds


@dataclass(frozen=True)
class Validation:
    lams: np.ndarray
    mse: np.ndarray
    fold_mse: np.ndarray
    se: np.ndarray
    r2: np.ndarray
    best_lam: float
    lam_1se: float
    fit: Fit
    at_edge: bool
    gcv: np.ndarray | None = None


def kfold_cv(
    X: Any,
    y: Any,
    lams: Any = None,
    *,
    k: int = 5,
    shuffle: bool = True,
    seed: int = 0,
    standardize: bool = False,
    groups: Any = None,
    time_ordered: bool = False,
    splitter: Any = None,
) -> Validation:
    from sklearn.model_selection import GroupKFold, TimeSeriesSplit

    X, y = as_data(X, y)
    lams = np.logspace(-4, 6, 100) if lams is None else np.asarray(lams, dtype=float)
    if splitter is None and (time_ordered or groups is not None):
        splitter = TimeSeriesSplit(k) if time_ordered else GroupKFold(k)
    splits = (
        list(splitter.split(X, y, groups)) if splitter else split_folds(len(y), k, shuffle, seed)
    )
    errors = []
    for train, test in splits:
        path = ridge_path(X[train], y[train], lams, standardize=standardize)
        errors.append((X[test] @ path.w.T + path.b - y[test, None]) ** 2)
    fold_mse = np.array([e.mean(0) for e in errors])
    mse, se = fold_mse.mean(0), fold_mse.std(0, ddof=1) / np.sqrt(len(errors))
    r2 = 1 - np.vstack(errors).mean(0) / y[np.concatenate([test for _, test in splits])].var()
    i = mse.argmin()
    best, lam_1se = float(lams[i]), float(lams[mse <= mse[i] + se[i]].max())
    fit = ridge(X, y, best, standardize=standardize)
    return Validation(
        lams, mse, fold_mse, se, r2, best, lam_1se, fit, best in (lams.min(), lams.max())
    )


def loocv(X: Any, y: Any, lams: Any = None, *, standardize: bool = False) -> Validation:
    from dataclasses import replace

    X, y = as_data(X, y)
    cv = kfold_cv(X, y, lams, k=len(y), shuffle=False, standardize=standardize)
    path = ridge_path(X, y, cv.lams, standardize=standardize)
    train = ((X @ path.w.T + path.b - y[:, None]) ** 2).mean(0)
    return replace(cv, gcv=train / (1 - (path.df + 1) / len(y)) ** 2)
