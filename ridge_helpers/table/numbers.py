"""Numbers as people type them: 1,234.5 or 1.234,5 or $12 or 15% or 3 kg."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from .rules import Options
from .wording import where

_CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩元]"
_WORD = r"(?:[^\W\d_]|[°℃℉㎀-㏟€]){1,8}"
_AMOUNT = re.compile(
    rf"""(?P<sign> [-+]? )
    (?P<before> {_CURRENCY} )? [ ]?
    (?P<digits> [-+]? [.,]? \d (?:[\d.,' ]*\d)? \.? (?:[eE][-+]?\d+)? ) [ ]?
    (?P<after>
        % |
        (?:{_CURRENCY}|{_WORD})?  # kg
        (?:[ ]?/[ ]?{_WORD})?     # per month
        (?:(?<=m)[23])?           # the 2 of m2
    )""",
    re.VERBOSE,
)
_MULTIPLE = re.compile(
    r"""(.*\W)? ([kKMB]€?|[mb]n|Mio|\w+illion|thousand|lakh|千元?) (/.*)?
    | \W[mb]           # $3m, though 3 m is a length
    | .*[万萬亿億].*""",
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"^(\W{0,2})\((.*)\)$")  # an accountant's minus: (12) or $(12)
# Full-width forms and typeset signs. Unicode's own folding would also turn 10² into 102.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’￥", "--'¥")
_FEW_LABELS = 20


def _digits_pattern(point: str, thousands: str) -> re.Pattern[str]:
    ungrouped = r"\d*"
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+"
    indian = r"[1-9]\d?(?:,\d\d)+,\d{3}"  # 12,34,567
    return re.compile(rf"[-+]?({ungrouped}|{in_threes}|{indian})([{point}]\d*)?([eE][-+]?\d+)?")


_DIGITS = {".": _digits_pattern(".", ","), ",": _digits_pattern(",", ".")}


class Amount(NamedTuple):
    value: float
    unit: str | None  # "" for a bare number, and None for text that is no number


def amount(text: str, mark: str | None = None) -> Amount:
    """A cell's value and unit. With no decimal mark given, a point is tried first."""
    text = _IN_BRACKETS.sub(r"-\1\2", text.translate(_ASCII))
    if match := _AMOUNT.fullmatch(text.strip()):
        digits = match["sign"] + match["digits"]
        unit = (match["before"] or "") + match["after"].replace(" ", "")
        for point in mark or ".,":
            if _DIGITS[point].fullmatch(digits):
                ungrouped = re.sub(rf"[^-+\deE{point}]", "", digits)
                return Amount(float(ungrouped.replace(point, ".")), unit)
    return Amount(np.nan, None)


def is_number(text: str, mark: str | None = None) -> bool:
    return amount(text, mark).unit is not None


def is_numeric(cells: pd.Series) -> bool:
    """Whether a column is stored as numbers, and not as text."""
    return cells.dtype.kind in "biuf"


def _amounts(cells: pd.Series, mark: str | None) -> tuple[np.ndarray, pd.Series]:
    """The value and the unit of every cell of text. Each distinct text is read once."""
    codes, distinct = pd.factorize(cells)
    found = [amount(str(text), mark) for text in distinct]
    found.append(Amount(np.nan, None))  # for the code -1, which marks a missing cell
    values = np.array([each.value for each in found])
    units = np.array([each.unit for each in found], object)
    return values[codes], pd.Series(units[codes], cells.index, object)


def values_in(cells: pd.Series, mark: str | None = None) -> np.ndarray:
    """Each cell's number, whatever its unit, and NaN if it has none."""
    return cells.to_numpy(dtype=float) if is_numeric(cells) else _amounts(cells, mark)[0]


def holds_numbers(cells: pd.Series) -> bool:
    """Whether half the cells are bare numbers, or most of the distinct ones are amounts."""
    _, units = _amounts(cells, None)
    if (units == "").mean() >= 0.5:
        return True
    distinct = units[~cells.duplicated()]
    if len(distinct) > _FEW_LABELS:  # 12 kg, 300 g, 7 lb, ...
        return bool(distinct.notna().mean() > 0.5)
    # A few values with different endings, such as 1st, 2nd and 3rd, are categories.
    commonest_unit = distinct.mode()[:1]
    return bool(distinct.isin(["", *commonest_unit]).mean() > 0.5)


def refuse_two_readings(cells: pd.Series) -> None:
    """For text whose decimal mark is not known: 1.234 may be about 1 or about 1000."""
    with_point, with_comma = values_in(cells, "."), values_in(cells, ",")
    both_are_numbers = np.isfinite(with_point) & np.isfinite(with_comma)
    doubtful = cells[both_are_numbers & (with_point != with_comma)]
    if len(doubtful):
        place = where(doubtful)
        raise ValueError(f'{place} can be read in two ways. Pass decimal="." or decimal=",".')


def to_numbers(cells: pd.Series, options: Options, advice: str = "") -> tuple[np.ndarray, str]:
    """A column's values, NaN where missing, and the unit taken off them. 15% becomes 0.15."""
    if is_numeric(cells):
        values = cells.to_numpy(dtype=float)
        if np.isinf(values).any():
            raise _not_a_number(cells[np.isinf(values)], advice)
        return values, ""

    cells = cells.mask(cells.isin(["None", "none", "NONE"]))  # a real label in a text column
    if not options.decimal:
        refuse_two_readings(cells)
    values, units = _amounts(cells, options.decimal)
    unread = cells[cells.notna() & ~np.isfinite(values)]
    if len(unread):
        raise _not_a_number(unread, advice)

    factors = units.map(options.units).to_numpy(dtype=float, na_value=1)
    other_units = units.mask(units.isin(list(options.units)), "")
    unit = _shared_unit(cells, other_units[np.abs(values) > 0], advice)  # 0 needs no unit
    values = values * factors
    return (values / 100 if unit == "%" else values), unit


def _not_a_number(cells: pd.Series, advice: str) -> ValueError:
    text, row = str(cells.iloc[0]), cells.index[0]
    may_be_zero = re.fullmatch(r"\D*-\D*", text)
    zero = f" zeros=[{text!r}] if it means 0," if may_be_zero else ""
    return ValueError(
        f"{where(cells)} cannot be read as a number. Correct the cell, or pass{zero} "
        f"missing=[{text!r}] if it means 'no value', or skip_rows=[{row}]. {advice}"
    )


def _shared_unit(cells: pd.Series, units: pd.Series, advice: str) -> str:
    """The unit of every cell. On only some it could be a multiple, unless it is a currency."""
    written = units[units != ""].value_counts()
    if written.empty:
        return ""
    rarest = written.index[-1]
    on_every_cell = written[rarest] == len(units)
    only_a_currency = len(written) == 1 and re.fullmatch(_CURRENCY, rarest)
    if (on_every_cell or only_a_currency) and not _MULTIPLE.fullmatch(rarest):
        return rarest
    place = where(cells.loc[units.index[units == rarest]])
    raise ValueError(
        f"{place} has {rarest!r}, which may change its size. "
        f"Pass units={{{rarest!r}: factor}} with the number to multiply such cells by. {advice}"
    )
