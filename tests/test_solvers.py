"""Ridge, its path, its constrained form and the lasso, against independent answers."""

import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, linprog, minimize
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import ridge_helpers as rh

pytestmark = pytest.mark.filterwarnings("error")
shapes = pytest.mark.parametrize("shape", [(50, 4), (12, 30)], ids=str)


def draw(n, d):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, d)) * rng.uniform(0.5, 3, d) + rng.normal(size=(n, 1)) + 2
    return X, X[:, :3] @ [2, -1, 0.5] + 1.5 + rng.normal(size=n)


@shapes
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("fit_intercept", [False, True])
def test_ridge_and_its_path_match_scikit_learn(shape, standardize, fit_intercept):
    X, y = draw(*shape)
    unit = X.std(axis=0) if standardize else 1
    options = {"standardize": standardize, "fit_intercept": fit_intercept}
    path = rh.ridge_path(X, y, [10, 0.1, 1], **options)
    for lam, w, b in zip([10, 0.1, 1], path.w, path.b, strict=True):
        peer = Ridge(lam, fit_intercept=fit_intercept).fit(X / unit, y)
        fit = rh.ridge(X, y, lam, **options)
        assert_allclose([fit.w, w], [peer.coef_ / unit] * 2, 1e-8)
        assert_allclose([fit.b, b], peer.intercept_, 1e-8)
        assert_allclose(fit.predict(X), peer.predict(X / unit), 1e-8)


def test_finite_differences_find_no_slope_at_the_fit():
    X, y = draw(50, 4)
    fit = rh.ridge(X, y, 3)

    def objective(p):
        return np.sum((y - X @ p[1:] - p[0]) ** 2) + 3 * p[1:] @ p[1:]

    assert_allclose(approx_fprime([fit.b, *fit.w], objective), 0, atol=1e-4)


@shapes
def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix(shape):
    X, y = draw(*shape)
    A = X - X.mean(axis=0)
    hat = A @ np.linalg.solve(A.T @ A + 7 * np.eye(shape[1]), A.T)
    df = rh.ridge_path(X, y, [0, 7, np.inf]).df
    assert_allclose(df, [min(shape[0] - 1, shape[1]), hat.trace(), 0])


@pytest.mark.parametrize("C", [0.3, 1.5, 50])
def test_constrained_ridge_matches_scipy(C):
    X, y = draw(50, 4)
    found = minimize(
        lambda p: np.mean((y - X @ p[1:] - p[0]) ** 2),
        np.zeros(5),
        constraints={"type": "ineq", "fun": lambda p: C**2 - p[1:] @ p[1:]},
        tol=1e-13,
    )
    fit = rh.constrained_ridge(X, y, C)
    assert_allclose([fit.b, *fit.w], found.x, atol=1e-5)


def test_extreme_radii():
    X, y = draw(50, 4)
    zero, free = rh.constrained_ridge(X, y, 0), rh.constrained_ridge(X, y, np.inf)
    assert (zero.lam, zero.b, list(zero.w)) == (np.inf, pytest.approx(y.mean()), [0] * 4)
    assert free.lam == 0
    assert np.linalg.norm(rh.constrained_ridge(X, y, 1e-200).w * 1e200) == pytest.approx(1)


@shapes
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("lam", [1, 30, 1e6])
def test_lasso_matches_scikit_learn_down_to_its_zeros(shape, standardize, lam):
    X, y = draw(*shape)
    unit = X.std(axis=0) if standardize else 1
    peer = Lasso(lam / (2 * len(y)), tol=1e-13, max_iter=10**6).fit(X / unit, y)
    fit = rh.lasso(X, y, lam, standardize=standardize)
    assert_allclose(fit.w, peer.coef_ / unit, 1e-6)
    assert fit.b == pytest.approx(peer.intercept_)


@pytest.mark.parametrize("rows", [442, 40])
@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("lam", [0.01, 10, 1e4])
def test_lasso_converges_on_diabetes_with_all_products(rows, scaled, lam):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    X, y = PolynomialFeatures(include_bias=False).fit_transform(X)[:rows], y[:rows]
    X = StandardScaler().fit_transform(X) if scaled else X
    fit = rh.lasso(X, y, lam)
    A = X - X.mean(axis=0)
    pull, kept = 2 * (y - fit.predict(X)) @ A / lam, fit.w != 0
    rounding = 1e-11 * np.linalg.norm(A, axis=0) * np.linalg.norm(y - y.mean()) / lam
    assert np.all(np.abs(pull) < 1 + rounding)
    assert np.all(np.abs(pull - np.sign(fit.w))[kept] < rounding[kept])


def test_a_tiny_lasso_penalty_on_wide_data_gives_the_least_l1_norm():
    X, y = draw(12, 30)
    A = X - X.mean(axis=0)
    best = linprog(np.ones(60), A_eq=np.hstack([A, -A])[1:], b_eq=(y - y.mean())[1:]).x
    assert_allclose(rh.lasso(X, y, 1e-7).w, best[:30] - best[30:], atol=1e-6)


@shapes
def test_lasso_at_zero_is_least_squares(shape):
    X, y = draw(*shape)
    assert_allclose(rh.lasso(X, y, 0).w, np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ y)


@pytest.mark.parametrize("solver", [rh.ridge, rh.lasso, rh.constrained_ridge])
@pytest.mark.parametrize("amount", [0, 1, np.inf])
@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1, 2]], [3]),
        (np.full((30, 2), 0.1), np.arange(30)),
        (np.full((3, 9), 0.1), [1, 2, 6]),
        (draw(30, 3)[0], np.full(30, 0.1)),
    ],
    ids=["one row", "constant X", "wide constant X", "constant y"],
)
def test_with_nothing_to_learn_the_fit_is_the_mean(solver, amount, X, y):
    fit = solver(X, y, amount)
    assert not fit.w.any()
    assert fit.b == pytest.approx(np.mean(y))


@shapes
@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_only_relative_sizes_matter(shape, unit):
    X, y = draw(*shape)
    X[:, 3] = X[:, 0]
    assert_allclose(rh.ridge(X * unit, y, 0).w * unit, rh.ridge(X, y, 0).w)
    assert_allclose(rh.lasso(X * unit, y, unit).predict(X * unit), rh.lasso(X, y, 1).predict(X))


def test_results_are_frozen_and_print_briefly():
    X, y = [[0, 1], [1, 1], [2, 1]], [1, 3, 5]
    fit = rh.ridge(X, y, 1)
    assert repr(fit) == "Fit(lam=1, w=[1.333, 0], b=1.667)"
    assert (
        repr(rh.ridge_path(X, y, [0, 2])) == "Path(2 lams from 0 to 2, 2 weights, df from 1 to 0.5)"
    )
    assert "... 30 in all]" in repr(rh.ridge(*draw(12, 30), 1))
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.b = 0
