"""Numbers as people type them: 1,234.5 or 1.234,5 or $12 or 15% or 3 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from .wording import count

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩])"
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?)(?P<before>{_CURRENCY})? ?"
    r"(?P<digits>[-+]?[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)"
    rf" ?(?P<after>%|{_CURRENCY}|°?[^\W\d_]{{1,6}}(?:/[^\W\d_]+)?[23]?)?"
)
_WRITTEN = {
    mark: re.compile(
        rf"[-+]?(\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


def _split(text: str) -> tuple[str, str]:
    """The digits and the unit of an amount; two empty strings for other text."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    if not (match := _AMOUNT.fullmatch(text)):
        return "", ""
    return match["sign"] + match["digits"], (match["before"] or "") + (match["after"] or "")


def _value(digits: str, mark: str) -> float:
    if not digits or not _WRITTEN[mark].fullmatch(digits):
        return np.nan
    return float(re.sub(rf"[^-+\deE{mark}]", "", digits).replace(mark, "."))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most cells that can be read only one way; None if no cell tells."""
    votes: Counter[str] = Counter()
    for digits, _ in map(_split, cells):
        marks = [mark for mark in ".," if not np.isnan(_value(digits, mark))]
        if len(marks) == 1:
            votes[marks[0]] += 1
    return max(".,", key=lambda mark: votes[mark]) if votes else None


def _amounts(cells: pd.Series) -> tuple[np.ndarray, pd.DataFrame]:
    """Each cell's place (-1 if missing) in a table of the distinct cells, read with either mark."""
    codes, distinct = pd.factorize(cells)
    rows = []
    for cell in distinct:
        if isinstance(cell, str):
            digits, unit = _split(cell)
            rows.append((_value(digits, "."), _value(digits, ","), unit))
        else:
            value = float(cell) if isinstance(cell, int | float) else np.nan
            rows.append((value, value, ""))
    return codes, pd.DataFrame(rows, columns=[".", ",", "unit"])


def _usual_unit(amounts: pd.DataFrame) -> str:
    """The unit that most cells carry. A currency sign on a few is only formatting."""
    units = amounts["unit"][amounts["unit"] != ""]
    if units.empty:
        return ""
    unit = units.mode()[0]
    return unit if re.fullmatch(_CURRENCY, unit) or 2 * len(units) > len(amounts) else ""


def mostly_numbers(cells: pd.Series) -> bool:
    """Whether half the cells, or most of the distinct ones, are amounts."""
    codes, amounts = _amounts(cells)
    readable = amounts["."].notna() | amounts[","].notna()
    plain = (readable & (amounts["unit"] == "")).to_numpy()
    # A few labels such as 1st, 2nd and 3rd are categories; 12 kg, 300 g, 7 lb, ... are not.
    alike = readable & (amounts["unit"].isin(["", _usual_unit(amounts)]) | (len(amounts) > 20))
    return bool(plain[codes[codes >= 0]].mean() >= 0.5 or alike.mean() > 0.5)


def _choose_mark(amounts: pd.DataFrame, mark: str | None) -> str | None:
    """The mark to read a column with; None if it reads two ways and nothing says which."""
    point, comma = amounts["."], amounts[","]
    better = "," if comma.count() > point.count() else "."
    if not ((point - comma).abs() > 0).any():
        return better
    return mark or (better if comma.count() != point.count() else None)


def to_numbers(cells: pd.Series, mark: str | None, advice: str = "") -> tuple[np.ndarray, str]:
    """A column's values, NaN where missing, and the unit taken off them. 15% becomes 0.15."""
    if cells.dtype.kind in "biuf":
        values, unit = cells.to_numpy(dtype=float), ""
        wrong = np.isinf(values)
    else:
        cells = cells.mask(cells.isin(["None", "none", "NONE"]))  # a real label in a text column
        codes, amounts = _amounts(cells)
        if (mark := _choose_mark(amounts, mark)) is None:
            first = np.flatnonzero((amounts["."] - amounts[","]).abs() > 0)[0]
            raise ValueError(
                f"{_where(cells, codes == first)} is {amounts['.'][first]:g} with a decimal point "
                f"and {amounts[','][first]:g} with a decimal comma. Say which the file uses: "
                'decimal="." or decimal=",".'
            )
        unit = _usual_unit(amounts)
        # Among percentages a bare 5 could be 5% or 500%; only 0 is safe.
        bare = (amounts["unit"] == "") & ((unit != "%") | (amounts[mark] == 0))
        distinct = amounts[mark].where(bare | (amounts["unit"] == unit)).to_numpy(dtype=float)
        values = np.append(distinct, np.nan)[codes] / (100 if unit == "%" else 1)
        wrong = ~np.isfinite(values) & (codes >= 0)
    if wrong.any():
        others = f" (nor can {count(wrong.sum() - 1, 'other cell')})" * int(wrong.sum() > 1)
        raise ValueError(
            f"{_where(cells, wrong)} cannot be read as a number{f' in {unit}' * bool(unit)}"
            f"{others}. Correct the cell, or pass missing=[{str(cells[wrong].iloc[0])!r}] "
            f"if it means 'no value'. {advice}".strip()
        )
    return values, unit


def _where(cells: pd.Series, chosen: np.ndarray) -> str:
    row, cell = next(cells[chosen].items())
    return f"Row {row}, column {cells.name!r}: {str(cell)!r}"
