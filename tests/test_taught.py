"""The algorithms that lessons show: right, and fit to be pasted in a cell."""

import inspect
from collections.abc import Callable

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from sklearn.linear_model import Lasso
from sklearn.model_selection import KFold

from ridge_helpers import taught
from ridge_helpers.taught import descend, find_lam, ista, soft_threshold, split_folds

rng = np.random.default_rng(0)
X = rng.normal(size=(20, 3))
X -= X.mean(axis=0)
y = X @ [2, 0, -1] + 0.3 * rng.normal(size=20)
y -= y.mean()


def test_the_source_runs_alone_and_fits_a_cell():
    cell = {"np": np, "Callable": Callable}
    for _, function in inspect.getmembers(taught, inspect.isfunction):
        source = inspect.getsource(function)
        assert max(map(len, source.splitlines())) <= 88
        exec(source, cell)
    assert_array_equal(cell["ista"](X, y, 1, 3), ista(X, y, 1, 3))
    assert_array_equal(cell["descend"](X, y, 1, 0.1, 3, 4), descend(X, y, 1, 0.1, 3, 4))
    assert cell["find_lam"](lambda lam: 3 / (1 + lam), 1)[0] == pytest.approx(2)
    assert len(cell["split_folds"](9, 3)) == 3


def test_soft_threshold():
    assert list(soft_threshold(np.array([-3, -1, 0.5, 2.5]), 1)) == [-2, 0, 0, 1.5]


def test_ista_falls_steadily_to_scikit_learn_s_lasso():
    W = ista(X, y, 5, steps=200)
    assert W.shape == (201, 3)
    assert_allclose(W[-1], Lasso(5 / 40, tol=1e-12).fit(X, y).coef_, 1e-8)
    assert np.all(np.diff(((W @ X.T - y) ** 2).sum(axis=1) + 5 * np.abs(W).sum(axis=1)) < 1e-12)


def test_find_lam_doubles_and_then_bisects():
    lam, brackets = find_lam(lambda lam: np.array([6 / (1 + lam)]), 1)
    assert lam == pytest.approx(5, rel=1e-12)
    assert brackets[:6] == [(0, 1), (1, 2), (2, 4), (4, 8), (4, 6), (4, 5)]


def test_find_lam_leaves_a_slack_constraint_alone():
    assert find_lam(lambda lam: np.array([6 / (1 + lam)]), 6) == (0, [])


@pytest.mark.parametrize("size", [1e-30, 1e30])
@pytest.mark.parametrize("tol", [1e-12, 0])
def test_find_lam_s_tolerance_is_relative(size, tol):
    lam, _ = find_lam(lambda lam: np.array([size / (size + lam)]), 0.25, tol)
    assert lam / size == pytest.approx(3, rel=1e-11)


def test_each_step_follows_the_finite_difference_gradient():
    W = descend(X, y, 4, lr=0.1, epochs=3, decay=0.5)
    assert not W[0].any()
    for epoch, w in enumerate(W[:-1]):
        slope = approx_fprime(w, lambda w: (np.sum((y - X @ w) ** 2) + 4 * w @ w) / 20)
        assert_allclose(W[epoch + 1], w - 0.1 / (1 + 0.5 * epoch) * slope, atol=1e-7)


def test_mini_batches_use_every_row_once_an_epoch_in_a_new_order():
    # With X = I a row moves only its own weight: in a batch of 2 by a quarter of what remains,
    # and in the last batch, where it is alone, by half.
    W = descend(np.eye(5), np.ones(5), 0, lr=0.25, epochs=8, batch_size=2)
    kept = (1 - W[1:]) / (1 - W[:-1])
    assert_allclose(np.sort(kept), [[0.5, 0.75, 0.75, 0.75, 0.75]] * 8)
    assert len(set(kept.argmin(axis=1))) > 1


def test_descend_lets_divergence_be_drawn():
    assert np.abs(descend(X, y, 0, lr=5, epochs=20)[-1]).max() > 1e9


def test_unshuffled_folds_are_scikit_learn_s():
    for ours, theirs in zip(split_folds(20, 3, shuffle=False), KFold(3).split(X), strict=True):
        assert list(map(list, ours)) == list(map(list, theirs))


def test_shuffled_folds_hold_out_each_row_once():
    splits = split_folds(20, 3, seed=1)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(20))
    assert all(sorted([*train, *test]) == list(range(20)) for train, test in splits)
    assert list(splits[0][1]) == list(split_folds(20, 3, seed=1)[0][1])
    assert list(splits[0][1]) != list(split_folds(20, 3, seed=2)[0][1])
