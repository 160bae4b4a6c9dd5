"""Every reasonable container works, and every bad input is named."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

import ridge_helpers as rh

rng = np.random.default_rng(0)
X, y = rng.integers(0, 2, (12, 3)).astype(float), rng.integers(0, 9, 12).astype(float)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])
FITS = {
    "ridge": partial(rh.ridge, lam=1, standardize=True),
    "lasso": partial(rh.lasso, lam=1),
    "constrained": partial(rh.constrained_ridge, C=0.1),
    "descent": partial(rh.gradient_descent, lam=1, lr=0.1, epochs=3),
    "kfold": lambda X, y: rh.kfold_cv(X, y).fit,
    "loocv": lambda X, y: rh.loocv(X, y).fit,
}
SOLVERS = FITS | {"path": partial(rh.ridge_path, lams=[0, 1])}
solvers = pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
pytestmark = pytest.mark.filterwarnings("error")


def spoil(array, at, value, dtype=float):
    array = array.astype(dtype)
    array[at] = value
    return array


@solvers
def test_containers_and_types_agree(solver):
    for X_given, y_given in [
        (X.tolist(), tuple(y)),
        (X.astype(bool), y.astype(np.uint8)),
        (X.astype(np.float32), y.astype(np.float32)[:, None]),
        (np.asfortranarray(X.astype(int)), y.astype(object)),
        (FRAME.astype({"a": bool, "b": "Int64"}), pd.Series(y)),
        (FRAME.astype({"a": "category", "b": object}), pd.DataFrame(y)),
    ]:
        assert_allclose(solver(X_given, y_given).w, solver(X, y).w, 1e-9, 1e-12)


@solvers
def test_a_flat_x_is_one_feature(solver):
    assert_allclose(solver(FRAME["a"], y).w, solver(X[:, :1], y).w)


@solvers
@pytest.mark.parametrize("rows", [12, 6])
def test_inputs_are_never_written_to(solver, rows):
    X_locked, y_locked = np.tile(X, 2)[:rows], y[:rows].copy()
    X_locked.flags.writeable = y_locked.flags.writeable = False
    assert np.isfinite(solver(X_locked, y_locked).w).all()


def test_a_result_does_not_share_the_user_s_grid():
    lams = np.array([1.0, 2.0])
    assert not np.shares_memory(rh.ridge_path(X, y, lams).lams, lams)


@pytest.mark.parametrize("solver", FITS.values(), ids=FITS)
def test_predict_matches_columns_by_name(solver):
    fit = solver(FRAME, y)
    expected = X @ fit.w + fit.b
    assert_allclose(fit.predict(FRAME.assign(other="text")[["c", "other", "a", "b"]]), expected)
    assert_allclose(fit.predict(FRAME[["c", "a", "b"]].iloc[1]), expected[1])
    assert_allclose(fit.predict(X), expected)
    with pytest.raises(ValueError, match=r"missing or repeated: \['b'\]"):
        fit.predict(FRAME.rename(columns={"b": "B"}))


def test_predict_reads_a_flat_x_by_the_number_of_weights():
    assert rh.ridge(X, y, 1).predict(X[0]).shape == (1,)
    assert rh.ridge(X[:, 0], y, 1).predict([1, 2, 3]).shape == (3,)
    with pytest.raises(ValueError, match="X has 2 columns but the fit has 3"):
        rh.ridge(X, y, 1).predict(X[:, :2])
    with pytest.raises(ValueError, match="X has a missing value"):
        rh.ridge(X, y, 1).predict([1, np.nan, 3])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (spoil(X, (4, 1), np.nan), y, r"X has a missing value \(NaN\) in row 4, column 1"),
        (X, spoil(y, 3, -np.inf), "y has infinity in row 3"),
        (spoil(X, (4, 1), 1e200), y, "X has a value too large .* in row 4, column 1"),
        (spoil(X, (2, 0), None, object), y, r"X has a missing .*\(None\) in row 2, column 0"),
        (FRAME.assign(b=pd.array([1] * 11 + [None])), y, "X has a missing .* row 11, column 'b'"),
        (np.ma.masked_array(X, spoil(X * 0, (5, 2), 1)), y, "X has a missing .* row 5, column 2"),
        (FRAME.assign(c="red"), y, r"X has text \('red'\) in row 0, column 'c'"),
        ([[1, 2], [3, "4"]], [1, 2], r"X has text \('4'\) in row 1, column 1"),
        (X, "price", r"y has text \('price'\)"),
        (FRAME.assign(c=pd.Timestamp(0)), y, "X has .*Timestamp.* column 'c'"),
        (np.arange(12).astype("datetime64[D]"), y, "X holds dates"),
        (X + 1j, y, r"X has .*1j\)* in row 0"),
        (csr_array(X), y, "X is a sparse matrix"),
        ([[1, 2], [3]], [1, 2], "X has rows of different lengths"),
        (X, y[1:], "X has 12 rows but y has 11"),
        (X, X, "y must be one column"),
        (X[None], y, "X must have 1 or 2 dimensions"),
        (X[:0], y[:0], "X is empty"),
        (X[:, :0], y, "X is empty"),
    ],
)
def test_bad_data_is_named_by_every_solver(X, y, message):
    for solver in SOLVERS.values():
        with pytest.raises(ValueError, match=message):
            solver(X, y)


@pytest.mark.parametrize("value", [-1, np.nan, "1", None, [1, 2]])
@pytest.mark.parametrize(
    ("solver", "name"), [(rh.ridge, "lam"), (rh.lasso, "lam"), (rh.constrained_ridge, "C")]
)
def test_a_bad_amount_is_named(solver, name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        solver(X, y, value)


@pytest.mark.parametrize("lams", [[1, -1], [1, np.nan], [], [[1, 2]], ["a"]])
@pytest.mark.parametrize("solver", [rh.ridge_path, rh.kfold_cv, rh.loocv])
def test_a_bad_grid_is_named(solver, lams):
    with pytest.raises(ValueError, match="lams"):
        solver(X, y, lams)
