"""Time the solvers against scikit-learn and himalaya, and print Markdown tables.

    python -m benchmarks.solvers [TABLE ...] [--shapes 80x2 442x10]

Each time is the best of several runs, taken in turn with the peer's. A ratio is printed only after
the two answers have been found equal.
"""

import argparse
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from himalaya import kernel_ridge as himalaya_kernel
from himalaya import ridge as himalaya_ridge
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ridge_helpers as rh

Shape = tuple[int, int]
Case = tuple[np.ndarray, np.ndarray, bool]  # X, y, standardize
Table = Iterator[list[str]]
SHAPES = [(80, 2), (442, 10), (20_000, 50), (200_000, 100), (200, 5000)]
LAMS = np.logspace(-2, 6, 100)
MSE = "neg_mean_squared_error"
TURN, TURNS, PATIENCE = 0.25, 3, 3.0  # seconds in a turn, turns each, seconds that end the turns


def draw(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Columns with unequal means and deviations, each correlated 0.9 with the one before."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    for j in range(1, d):
        X[:, j] = 0.9 * X[:, j - 1] + np.sqrt(1 - 0.9**2) * X[:, j]
    y = X @ rng.normal(size=d) / np.sqrt(d) + rng.normal(size=n)
    return (X + rng.uniform(-2, 2, d)) * rng.uniform(0.5, 2, d), y


def race(*jobs: Callable[[], Any]) -> tuple[list[float], list[Any]]:
    """The best time and the answer of each job.

    A turn repeats one job for long enough that the BLAS threads of the last have gone to sleep.
    """
    best, answers = [np.inf] * len(jobs), [None] * len(jobs)
    for turn, (i, job) in product(range(TURNS), enumerate(jobs)):
        if turn and best[i] > PATIENCE:
            continue
        end = time.perf_counter() + TURN
        while (start := time.perf_counter()) < end:
            answers[i] = job()
            best[i] = min(best[i], time.perf_counter() - start)
    return best, answers


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.0f}" if seconds >= 0.1 else f"{seconds * 1e3:.3g}"


def versus(ours: Callable[[], Any], peer: Callable[[], Any], rtol: float = 1e-6) -> list[str]:
    """Both times and their ratio, for two jobs that must return the same weights."""
    (mine, theirs), (w, expected) = race(ours, peer)
    np.testing.assert_allclose(w, expected, rtol=0, atol=rtol * np.abs(expected).max())
    return [ms(mine), ms(theirs), f"{theirs / mine:,.1f}x"]


def cases(shapes: list[Shape]) -> Iterator[tuple[list[str], Case]]:
    for n, d in shapes:
        X, y = draw(n, d)
        for standardize in False, True:
            yield [f"{n:,} x {d:,}", "yes" if standardize else "no"], (X, y, standardize)


def our_kfold(X: np.ndarray, y: np.ndarray, standardize: bool) -> np.ndarray:
    return rh.kfold_cv(X, y, LAMS, shuffle=False, standardize=standardize).fit.w


def our_loo(X: np.ndarray, y: np.ndarray, standardize: bool) -> np.ndarray:
    return rh.loocv(X, y, LAMS, standardize=standardize).fit.w


def our_ridge(X: np.ndarray, y: np.ndarray, standardize: bool) -> np.ndarray:
    return rh.ridge(X, y, 1.0, standardize=standardize).w


def five_refits(X: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    errors = []
    for row in range(5):
        path = rh.ridge_path(np.delete(X, row, 0), np.delete(y, row), LAMS, standardize=True)
        errors.append((path.w @ X[row] + path.b - y[row]) ** 2)
    return errors


def peer_fit(model: Any, X: np.ndarray, y: np.ndarray, standardize: bool) -> np.ndarray:
    if not standardize:
        return np.ravel(model.fit(X, y).coef_)
    scaler = StandardScaler()
    return np.ravel(model.fit(scaler.fit_transform(X), y).coef_) / scaler.scale_


def sklearn_kfold(X: np.ndarray, y: np.ndarray, standardize: bool) -> np.ndarray:
    """RidgeCV cannot scale inside each fold, so with standardize the peer is a grid search."""
    if not standardize:
        return RidgeCV(LAMS, cv=5, scoring=MSE).fit(X, y).coef_
    pipeline = make_pipeline(StandardScaler(), Ridge())
    best = GridSearchCV(pipeline, {"ridge__alpha": LAMS}, scoring=MSE).fit(X, y).best_estimator_
    return best[-1].coef_ / best[0].scale_


def himalaya_kfold(X: np.ndarray, y: np.ndarray, standardize: bool) -> np.ndarray:
    """himalaya cannot scale inside each fold, so its search is given one scaled split at a time."""
    wide = X.shape[1] > len(X)
    if not standardize:
        search = himalaya_kernel.KernelRidgeCV if wide else himalaya_ridge.RidgeCV
        model = search(LAMS, cv=5, fit_intercept=True).fit(X, y)
        return np.ravel((X - X.mean(axis=0)).T @ model.dual_coef_ if wide else model.coef_)
    errors = []

    def record(truth: np.ndarray, predictions: np.ndarray) -> np.ndarray:
        errors.append(((predictions - truth) ** 2).mean(axis=1))
        return -errors[-1]

    for train, test in KFold(5).split(X):
        Z = StandardScaler().fit(X[train]).transform(X)
        if wide:
            search, spaces = himalaya_kernel.solve_multiple_kernel_ridge_random_search, Z @ Z.T
        else:
            search, spaces = himalaya_ridge.solve_group_ridge_random_search, Z
        search(
            spaces[None] if wide else [spaces],
            y[:, None] - y[train].mean(),
            np.ones((1, 1)),
            alphas=LAMS,
            score_func=record,
            cv=[(train, test)],
            progress_bar=False,
        )
    return peer_fit(Ridge(LAMS[np.mean(errors, axis=0).argmin()]), X, y, standardize)


def kfold(shapes: list[Shape]) -> Table:
    """5-fold CV and refit, against RidgeCV(cv=5), or GridSearchCV when standardised"""
    yield ["Data", "standardize", "kfold_cv (ms)", "scikit-learn (ms)", "Ratio"]
    for label, case in cases([(n, d) for n, d in shapes if n * d < 10**7]):
        yield label + versus(partial(our_kfold, *case), partial(sklearn_kfold, *case))


def himalaya(shapes: list[Shape]) -> Table:
    """5-fold CV and refit, against himalaya where its lams x test x train array fits in 4 GB"""
    yield ["Data", "standardize", "kfold_cv (ms)", "himalaya (ms)", "Ratio"]
    for label, case in cases([(n, d) for n, d in shapes if len(LAMS) * 0.16 * n**2 * 8 < 4e9]):
        yield label + versus(partial(our_kfold, *case), partial(himalaya_kfold, *case))


def loo(shapes: list[Shape]) -> Table:
    """Leave-one-out and refit, against RidgeCV()"""
    yield ["Data", "loocv (ms)", "RidgeCV (ms)", "Ratio"]
    for n, d in shapes:
        case = (*draw(n, d), False)
        peer = partial(peer_fit, RidgeCV(LAMS), *case)
        yield [f"{n:,} x {d:,}", *versus(partial(our_loo, *case), peer)]


def scaled(shapes: list[Shape]) -> Table:
    """Leave-one-out with each split standardised, against n refits (timed on 5 of them)"""
    yield ["Data", "loocv (ms)", "n refits (ms)", "Ratio"]
    for n, d in shapes:
        X, y = draw(n, d)
        (mine, refits), (cv, errors) = race(
            partial(rh.loocv, X, y, LAMS, standardize=True), partial(five_refits, X, y)
        )
        np.testing.assert_allclose(cv.fold_mse[:5], errors, rtol=1e-6, atol=1e-12)
        yield [f"{n:,} x {d:,}", ms(mine), ms(refits * n / 5), f"{refits * n / 5 / mine:,.1f}x"]


def fit(shapes: list[Shape]) -> Table:
    """One fit, against Ridge; columns shifted far from 0 cost a copy, so they are timed too"""
    yield ["Data", "standardize", "ridge (ms)", "Ridge (ms)", "Ratio"]
    for label, (X, y, standardize) in cases(shapes):
        for shift in (0, 1000) if len(X) > 10**4 and not standardize else (0,):
            case = (X + shift, y, standardize)
            times = versus(partial(our_ridge, *case), partial(peer_fit, Ridge(1.0), *case))
            yield [label[0] + ", shifted" * bool(shift), label[1], *times]


def jobs(X: np.ndarray, y: np.ndarray) -> dict[str, Callable[[], Any]]:
    """Every public solver, at settings that make it work."""
    C = float(np.linalg.norm(rh.ridge(X, y, 0).w)) / 2
    lam = 0.1 * np.abs((y - y.mean()) @ X).max()  # a twentieth of the lam that drops everything
    descent = partial(rh.gradient_descent, X, y, 1.0, lr=0.1 / X.var(axis=0).sum())
    return {
        "ridge": partial(rh.ridge, X, y, 1.0),
        "ridge_path": partial(rh.ridge_path, X, y, LAMS),
        "constrained_ridge": partial(rh.constrained_ridge, X, y, C),
        "lasso": partial(rh.lasso, X, y, lam),
        "100 epochs": partial(descent, epochs=100),
        "5 epochs, batches of 40": partial(descent, epochs=5, batch_size=40),
        "kfold_cv": partial(rh.kfold_cv, X, y),
        "loocv": partial(rh.loocv, X, y),
    }


def across(problems: list[tuple[np.ndarray, np.ndarray]], measure: Callable[..., str]) -> Table:
    yield ["Work", *(f"{len(X):,} x {X.shape[1]:,}" for X, _ in problems)]
    columns = [(X, jobs(X, y)) for X, y in problems]
    for name in columns[0][1] if columns else ():
        yield [name, *(measure(work[name], X) for X, work in columns)]


def timed(job: Callable[[], Any], X: np.ndarray) -> str:
    return ms(race(job)[0][0])


def peak(job: Callable[[], Any], X: np.ndarray) -> str:
    job()  # so that imports are not counted
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / X.nbytes:.2f}"


def others(shapes: list[Shape]) -> Table:
    """Every solver, in ms"""
    return across([draw(n, d) for n, d in shapes], timed)


def careful(shapes: list[Shape]) -> Table:
    """Every solver, in ms, with a duplicated column a million times the size of the others"""
    problems = [draw(n, d) for n, d in shapes if d > 2]
    for X, _ in problems:
        X[:, 0] = X[:, 1] = 1e6 * X[:, 1]
    return across(problems, timed)


def scaling(shapes: list[Shape]) -> Table:
    """Ten times the rows, in ms"""
    return across([draw(n, 50) for n in (20_000, 200_000)], timed)


def memory(shapes: list[Shape]) -> Table:
    """Peak memory beyond the input, result included, as a multiple of X"""
    return across([draw(n, d) for n, d in shapes if n * d >= 10**6], peak)


TABLES = {
    table.__name__: table
    for table in (kfold, himalaya, loo, scaled, fit, others, careful, scaling, memory)
}


def shape(text: str) -> Shape:
    n, d = text.split("x")
    return int(n), int(d)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the solvers; print Markdown tables.")
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of: {', '.join(TABLES)}")
    parser.add_argument("--shapes", nargs="+", type=shape, default=SHAPES, metavar="NxD")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    warnings.filterwarnings("ignore", "The best lam")
    for name in args.tables or TABLES:
        print(f"\n### {TABLES[name].__doc__}\n")
        for i, row in enumerate(TABLES[name](args.shapes)):
            print(f"| {' | '.join(row)} |", flush=True)
            if i == 0:
                print("|---" + "|--:" * (len(row) - 1) + "|")


if __name__ == "__main__":
    main()
