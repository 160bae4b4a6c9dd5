"""Checks for the exercises of lesson 10."""

import numpy as np

from ..solvers import ridge
from . import Answer, Mistake, checker, expect, problems


@checker
def fill_medians(answer: Answer) -> str:
    rng = np.random.default_rng(0)
    for X, _, _ in problems():
        X = np.where(rng.random(X.shape) < 0.25, np.nan, np.exp(X / 2))
        old, new = X[:20], X[20:]
        got = np.asarray(answer(old, new), dtype=float)
        if got.shape == new.shape and np.isnan(got).any():
            raise Mistake("NaN remains. The median of a column with a NaN in it is itself NaN.")
        fills = {
            "": np.ma.median(np.ma.masked_invalid(old), axis=0).data,
            "Those are the new rows' own medians.": np.nanmedian(new, axis=0),
            "The new rows helped to set the medians, which is a leak.": np.nanmedian(X, axis=0),
            "Those are means, not medians.": np.nanmean(old, axis=0),
            "Each column needs a median of its own.": np.nanmedian(old),
        }
        slips = {why: np.where(np.isnan(new), fill, new) for why, fill in fills.items()}
        expect(got, slips.pop(""), "Keep the known values, and fill only the gaps.", slips)
    return "It fills the gaps from the training rows alone, on three different tables."


@checker
def margin(answer: Answer) -> str:
    rng = np.random.default_rng(1)
    for m, coverage in ((20, 0.9), (53, 0.8), (200, 0.95)):
        residuals = rng.standard_t(3, m) - 0.5
        got = float(answer(residuals, coverage))
        inside = np.sum(np.abs(residuals) <= got * (1 + 1e-12))
        if np.isclose(got, np.quantile(np.abs(residuals), coverage)):
            raise Mistake("That quantile interpolates, and leaves the new row out of the count.")
        if not np.isclose(got, np.abs(residuals)).any():
            raise Mistake("The margin should be the size of one of the residuals.")
        if inside / (m + 1) < coverage:
            raise Mistake("Too narrow. Rank the absolute residuals, among m + 1 rows and not m.")
        if (inside - 1) / (m + 1) >= coverage:
            raise Mistake("Wider than it need be. The k-th smallest value has index k - 1.")
    return "It is the narrowest margin with the promised coverage, on three sets of residuals."


def _screened(X: np.ndarray, y: np.ndarray, m: int, signed: bool = False) -> np.ndarray:
    r = np.corrcoef(X.T, y)[-1, :-1]
    return np.argsort(r if signed else np.abs(r))[-m:]


@checker
def screened_error(answer: Answer) -> str:
    rng = np.random.default_rng(2)
    for n, p, m in ((40, 100, 5), (50, 60, 3), (36, 200, 8)):
        X, y = rng.normal(size=(n, p)) * rng.uniform(0.5, 3, p), rng.normal(size=n) + 2
        fitted, held = np.split(rng.permutation(n), [3 * n // 4])
        choices = {
            "": (_screened(X[fitted], y[fitted], m), fitted),
            "The held-out rows helped to choose the features.": (_screened(X, y, m), fitted),
            "A strong negative correlation is as useful as a positive one.": (
                _screened(X[fitted], y[fitted], m, signed=True),
                fitted,
            ),
            "The held-out rows helped to fit the weights.": (
                _screened(X[fitted], y[fitted], m),
                np.arange(n),
            ),
        }
        slips = {}
        for why, (kept, rows) in choices.items():
            fit = ridge(X[rows][:, kept], y[rows], 1.0, standardize=True)
            slips[why] = np.mean((y[held] - fit.predict(X[held][:, kept])) ** 2)
        otherwise = "That is not the held-out MSE of standardised ridge with lam = 1."
        expect(answer(X, y, fitted, held, m), slips.pop(""), otherwise, slips)
    return "The held-out rows choose nothing, on three different problems."
