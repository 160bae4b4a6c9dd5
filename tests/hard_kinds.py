"""Fresh draws of the kinds of data that trouble a solver."""

import numpy as np

KINDS = {}


def kind(rtol=1e-9):
    """Register a maker of X, with the accuracy that float64 allows on it."""

    def register(make):
        KINDS[make.__name__] = make, rtol
        return make

    return register


def draw(name, seed):
    """X, y and the tolerance for one draw of a kind."""
    make, rtol = KINDS[name]
    rng = np.random.default_rng(seed)
    X = make(rng, int(rng.integers(20, 36)))
    X = X[:, rng.permutation(X.shape[1])]
    middle = X - np.median(X, axis=0)
    typical = np.quantile(np.abs(middle), 0.9, axis=0, method="lower")
    signal = np.clip(middle / np.where(typical > 0, typical, 1), -3, 3)
    return X, signal @ rng.uniform(1, 2, X.shape[1]) + 1.5 + 0.3 * rng.normal(size=len(X)), rtol


def units(rng, n, d=5):
    return rng.normal(size=(n, d)) * np.logspace(-8, 8, d) * rng.uniform(0.3, 3, d)


def dummies(rng, n, levels=3):
    return np.eye(levels)[rng.permutation(n) % levels]


def powers(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


@kind()
def plain(rng, n):
    return rng.normal(size=(n, 4))


@kind()
def duplicate(rng, n):
    return plain(rng, n)[:, [0, 1, 2, 0]]


@kind()
def large_duplicate(rng, n):
    return (plain(rng, n) * [1, 1, 1e6, 1] + [0, 0, 5e6, 0])[:, [0, 1, 2, 2]]


@kind()
def one_hot(rng, n):
    return np.column_stack([plain(rng, n), dummies(rng, n), dummies(rng, n, 4)])


@kind()
def constant(rng, n):
    return np.column_stack([plain(rng, n), np.full(n, 0.1), np.zeros(n)])


@kind()
def timestamp(rng, n):
    return np.column_stack([plain(rng, n), 1.7e9 + rng.uniform(0, 60, n)])


@kind()
def nanoseconds(rng, n):
    return np.column_stack([plain(rng, n), 1.7e18 + rng.uniform(0, 1e15, n)])


@kind()
def start_end_duration(rng, n):
    start, duration = 1.7e9 + rng.integers(0, 10**5, n), rng.integers(1, 500, n)
    return np.column_stack([plain(rng, n), start, start + duration, duration])


@kind()
def mixed_units(rng, n):
    return units(rng, n)


@kind()
def mild_units(rng, n):
    return plain(rng, n) * np.logspace(0, rng.uniform(2, 7), 4)


@kind()
def duplicates_among_units(rng, n):
    return units(rng, n)[:, [0, 1, 2, 3, 4, 4, *rng.integers(0, 5, 2)]]


@kind()
def one_hot_among_units(rng, n):
    return np.column_stack([units(rng, n), dummies(rng, n), np.full(n, 0.1), timestamp(rng, n)])


@kind()
def total_among_units(rng, n):
    parts = np.round(plain(rng, n)[:, :2] * [1e6, 1e3])
    return np.column_stack([units(rng, n), parts, parts.sum(axis=1)])


@kind(1e-7)
def near_copies(rng, n):
    X = plain(rng, n)
    return np.column_stack([X, X[:, 0] + 10 ** rng.uniform(-6, -2) * rng.normal(size=n)])


@kind(1e-8)
def year_and_square(rng, n):
    return np.column_stack([plain(rng, n), powers(1990.0 + rng.permutation(n), 2)])


@kind(1e-5)
def degree_12(rng, n):
    return powers((np.arange(40) + rng.uniform(size=40)) / 40, 12)


@kind(1e-2)
def degree_15_to_100(rng, n):
    return powers((np.arange(40) + rng.uniform(size=40)) * 2.5, 15)


@kind(1e-6)
def degree_10_to_10(rng, n):
    return powers((np.arange(30) + rng.uniform(size=30)) / 3, 10)


@kind(1e-7)
def polynomial_with_duplicate(rng, n):
    return powers(rng.uniform(0, 10, 30), 7)[:, [*range(7), rng.integers(7)]]


@kind()
def outlier(rng, n):
    X = plain(rng, n)
    X[rng.choice([0, n // 2]), 1] = 1e8
    return X


@kind()
def singleton_dummy(rng, n):
    return np.column_stack([plain(rng, n), 0.7 + (np.arange(n) == rng.integers(n))])


@kind(1e-8)
def nearly_square(rng, n):
    return rng.normal(size=(12, rng.integers(9, 13)))


@kind()
def wide(rng, n):
    return rng.normal(size=(10, 22))


@kind()
def wide_offset(rng, n):
    return wide(rng, n) + 1000


@kind()
def wide_units(rng, n):
    return units(rng, 10, 22)


@kind()
def wide_with_duplicates_and_timestamp(rng, n):
    X = np.column_stack([wide(rng, n), 1.7e9 + rng.uniform(0, 1e7, 10), np.full(10, 0.1)])
    return X[:, [*range(24), 22, 0]]


@kind()
def wide_repeated_row(rng, n):
    return wide(rng, n)[[*range(10), 3]]


@kind()
def wide_outlier(rng, n):
    X = wide(rng, n)
    X[rng.choice([0, 5]), 1] = 1e8
    return X
