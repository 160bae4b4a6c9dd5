"""A column of dates or numbers as values that sort from early to late."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .dates import ORDERS, is_written_as_date, split_clock, to_date
from .number_dates import are_long_dates, may_be_dates
from .numbers import is_number, to_numbers
from .rules import Options
from .wording import where

_ADVICE = (
    'Pass dayfirst=True or False, a format such as format="%y-%m-%d", '
    'format="roc" for Taiwan\'s years (民國), or format="number".'
)
_LONGEST_SPAN = 50  # years; over a longer time, two digits cannot show the century
_SHOWS_ITS_CENTURY = re.compile(r"(?<!\d)(1[6-9]|2[0-2])\d\d|(1[89]|20)\d\d$|民")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Reading:
    """How a column is read: in any of `orders` (keys of ORDERS), by `format`, or as numbers."""

    orders: tuple[str, ...] = ()
    format: str = ""


AS_NUMBERS = Reading()


def choose_reading(
    cells: pd.Series, options: Options, dayfirst: bool | None, format: str
) -> Reading:
    """The reading that the user asks for, or else that the cells show."""
    if format == "number":
        return AS_NUMBERS
    if format.lower() == "roc":
        return Reading(orders=("roc",))
    if format:
        return Reading(format=format)

    texts = list(cells.unique())
    numbers = [text for text in texts if _is_plain_amount(text, options.decimal)]
    if len(numbers) > len(texts) / 2 and not are_long_dates(numbers):
        if not may_be_dates(numbers):
            return AS_NUMBERS
        if dayfirst is None:
            raise ValueError(f"{where(cells)} could be a number or a date. {_ADVICE}")
    if dayfirst is not None:
        return Reading(orders=("day" if dayfirst else "month",))
    days, _ = _days_and_clocks(cells)
    return Reading(orders=tuple(_fitting_orders(cells, days, tuple(ORDERS))))


def _is_plain_amount(text: str, mark: str | None) -> bool:
    """1960 Jan is not, although it looks like a number with a unit."""
    return is_number(text, mark) and not is_written_as_date(text)


def to_times(cells: pd.Series, options: Options, reading: Reading) -> np.ndarray:
    if reading == AS_NUMBERS:
        values, _ = to_numbers(cells, options)
        return values
    if reading.format:
        times = _by_format(cells.astype(str), reading.format)
    else:
        times = _by_orders(cells, reading.orders)
    if times.isna().any():
        raise _not_a_date(cells[times.isna()])
    if reading.orders != ("roc",):
        _check_centuries(cells, times)
    return times.dt.tz_localize(None).to_numpy()


def _by_format(text: pd.Series, format: str) -> pd.Series:
    times = pd.to_datetime(text, format=format, errors="coerce", utc=True)
    # New rows in a workbook have true dates, whatever the form of the table's.
    if times.isna().all() and all(map(_ISO_DATE.match, text)):
        return pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    return times


def _by_orders(cells: pd.Series, orders: tuple[str, ...]) -> pd.Series:
    """The times, if all the orders that fit every cell give the same dates."""
    days, clocks = _days_and_clocks(cells)
    fitting = _fitting_orders(cells, days, orders)
    dates, *rivals = (days.map(found) for found in fitting.values())
    for rival in rivals:
        differing = cells[dates != rival]
        if len(differing):
            raise _more_than_one_date(differing, list(fitting))
    full = (dates + " " + clocks).str.strip()
    return pd.to_datetime(full, format="mixed", errors="coerce", utc=True)


def _days_and_clocks(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    parts = pd.DataFrame(map(split_clock, cells), cells.index, dtype=object)
    return parts[0], parts[1]


def _fitting_orders(
    cells: pd.Series, days: pd.Series, orders: tuple[str, ...]
) -> dict[str, dict[str, str]]:
    """Each order that reads every day, with the ISO date that it gives to each."""
    distinct = list(days.unique())
    read = {order: _read_until_stuck(distinct, order) for order in orders}
    fitting = {order: dates for order, dates in read.items() if len(dates) == len(distinct)}
    if not fitting:
        furthest = max(map(len, read.values()))  # the cell that stops the best order is to blame
        raise _not_a_date(cells[days == distinct[furthest]])
    return fitting


def _read_until_stuck(days: list[str], order: str) -> dict[str, str]:
    dates = {}
    for day in days:
        found = to_date(day, ORDERS[order])
        if found is None:
            break
        dates[day] = found.isoformat()
    return dates


def _check_centuries(cells: pd.Series, times: pd.Series) -> None:
    if np.ptp(times.dt.year) > _LONGEST_SPAN:
        short = cells[[not _SHOWS_ITS_CENTURY.search(text) for text in cells]]
        if len(short):
            place = where(short)
            raise ValueError(f"{place} could be a date in two centuries: write years in full.")


def _not_a_date(cells: pd.Series) -> ValueError:
    return ValueError(f"{where(cells)} is not read as a date. {_ADVICE}")


def _more_than_one_date(cells: pd.Series, orders: list[str]) -> ValueError:
    if orders == ["year", "roc"]:
        return ValueError(
            f"{where(cells)} could have a Western year or Taiwan's (民國, ROC). "
            'Pass a format such as format="%y/%m/%d" for the first, or format="roc" for the second.'
        )
    return ValueError(f"{where(cells)} could be more than one date. {_ADVICE}")
