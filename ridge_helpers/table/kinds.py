"""What a column is, judged by its name and its cells."""

import re

import numpy as np
import pandas as pd

from .dates import is_written_as_date
from .number_dates import are_long_dates, may_be_dates
from .numbers import holds_numbers, is_numeric, values_in

_ID_NAME = re.compile(
    r"""(?i: (.*[\W_])?(id|uuid) | id[\W_].* )  # id, user_id, ID number
    | .*[a-z](Id|ID)                           # PassengerId
    | .*[编編学學序][号號]""",
    re.VERBOSE,
)
_COUNTER_NAME = re.compile(r"index|row|row ?names?|obs|no\.?|nr\.?|#|level_0", re.I)
_DATE_NAME = re.compile(r"(.*[\W_])?(date|datum|timestamp)|.*日期", re.I)
_TO_DATE = re.compile(r"(.*[\W_])?to[\W_]date", re.I)  # "sales to date" is an amount
_PERIOD_NAME = re.compile(
    r"(.*[\W_])?(day|week|month|monat|quarter|period|time|ym|y+m+d*)|.*(年月日?|月份|期[別别]|[時时][間间])",
    re.I,
)
_MONTH_DOT_YEAR = re.compile(r"\d\d\.(19|20)\d\d")

_SAMPLE = 2000  # cells that are enough to judge a column
_DATE_SAMPLE = 100  # fewer, since each is tried in many forms
_SMALLEST_DATE = 1000  # a date is at least a year, unlike the "days before the due date"
_TOO_MANY_FOR_CHANCE = 5  # distinct numbers that all have the shape of a date
_MANY_LABELS = 20


def kind_of(name: str, cells: pd.Series) -> str:
    """To use: "numbers" or "categories". To leave out: "constant", "unnamed", "ids" or "dates"."""
    if cells.count() == 0:
        return "constant"
    if name.startswith("Unnamed: "):
        return "unnamed"
    if _is_identifier(name, cells):
        return "ids"
    if _is_named_as_dates(name, cells):
        return "dates"
    if is_numeric(cells):
        return "categories" if cells.dtype == bool else "numbers"

    sample = _spread_out(cells.dropna(), _SAMPLE).astype(str)
    if _are_written_as_dates(sample) or _are_dates_in_digits(name, set(sample)):
        return "dates"
    if holds_numbers(sample):
        return "numbers"
    return "ids" if _hardly_repeats(cells) else "categories"


def _spread_out(cells: pd.Series, most: int) -> pd.Series:
    return cells.iloc[:: len(cells) // most + 1]


def _is_identifier(name: str, cells: pd.Series) -> bool:
    is_a_counter = _COUNTER_NAME.fullmatch(name) and cells.dropna().is_unique
    if not (_ID_NAME.fullmatch(name) or is_a_counter):
        return False
    has_fractions = (values_in(cells.head(_SAMPLE)) % 1 > 0).any()
    return not has_fractions  # ID can also be an inner diameter


def _is_named_as_dates(name: str, cells: pd.Series) -> bool:
    if not _DATE_NAME.fullmatch(name) or _TO_DATE.fullmatch(name):
        return False
    return not is_numeric(cells) or cells.min() > _SMALLEST_DATE


def _are_written_as_dates(sample: pd.Series) -> bool:
    is_a_date = [is_written_as_date(text) for text in _spread_out(sample, _DATE_SAMPLE)]
    return bool(np.mean(is_a_date) > 0.5)


def _are_dates_in_digits(name: str, distinct: set[str]) -> bool:
    """A price or a postcode can have the shape of a date, so the name or many cells must agree."""
    if not may_be_dates(distinct):
        return False
    if _PERIOD_NAME.fullmatch(name):
        return True
    has_a_rare_shape = are_long_dates(distinct) or all(map(_MONTH_DOT_YEAR.fullmatch, distinct))
    return has_a_rare_shape and len(distinct) >= _TOO_MANY_FOR_CHANCE


def _hardly_repeats(cells: pd.Series) -> bool:
    """Names and free text do not repeat enough for a model to learn from them."""
    filled, distinct = cells.count(), cells.nunique()
    never_repeats = distinct == filled and filled > 2
    seldom_repeats = distinct > _MANY_LABELS and distinct > filled / 2
    return never_repeats or seldom_repeats
