"""The worked examples and the hard cases, whose answers come from 160-digit arithmetic."""

import json
from pathlib import Path

import exact
import numpy as np
import pytest

import ridge_helpers as rh

FOLDER = Path(__file__).parent / "cases"
CASES = [
    case for f in ("worked", "hard") for case in json.loads((FOLDER / f"{f}.json").read_text())
]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def data(case):
    X = np.array(case["X"], dtype=float).astype(case.get("dtype", "float64"))
    return X, np.array(case["y"], dtype=float)


@pytest.mark.filterwarnings("ignore:The best lam")
@each([case for case in CASES if "expected" in case])
def test_answer(case):
    result = getattr(rh, case["call"])(*data(case), **case["params"])
    for name, values in case["expected"].items():
        expected, rtol = np.array(values, dtype=float), case["rtol"]
        normwise = name == "w" and not case.get("componentwise")
        rtol, atol = (0, rtol * np.abs(expected).max()) if normwise else (rtol, 0)
        np.testing.assert_allclose(getattr(result, name), expected, rtol, atol, strict=True)


@each([case for case in CASES if "error" in case])
def test_error(case):
    with pytest.raises(ValueError, match="(?i)" + case["error"]):
        getattr(rh, case["call"])(*data(case), **case["params"])


@each([case for case in CASES if case["call"] == "ridge" and "b" in case.get("expected", ())])
def test_the_oracle_of_the_other_tests_agrees(case):
    (X, y), options = data(case), dict(case["params"])
    w, b = exact.path(X.astype(float), y.ravel(), [options.pop("lam")], **options)
    np.testing.assert_allclose(w[0], case["expected"]["w"], rtol=1e-11)
    np.testing.assert_allclose(b[0], case["expected"]["b"], rtol=1e-11)
