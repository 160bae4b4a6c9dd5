"""Dates that are also numbers. Taken as numbers, they would jump at each new month or year."""

import re
from collections.abc import Collection

from .dates import DD, MM, PLAIN_NUMBER, ROC_YYY, YYYY, D, M, without_point_zero

# Few numbers have one of these shapes, so a column of them is not counts or identifiers.
_LONG_DATE = re.compile(
    rf"""{YYYY}{MM}(?:{DD}(?:\d\d){{0,3}})?  # 202312, 20231231, 202312311530
    | (?:{D}{MM}|{M}{DD}){YYYY}           # 31122023, 12312023
    | {ROC_YYY}{MM}{DD}                     # 1121231""",
    re.VERBOSE,
)
# These fit other numbers too. Each is a shape for every cell, and one that some cell must have.
_SHORT_DATES = [
    (re.compile(every), re.compile(one))
    for every, one in [
        (rf"(?:\d\d|{ROC_YYY}){MM}{DD}", ".*"),  # 231231, 991231
        (rf"{D}{MM}\d\d", r"\d{6}"),  # 311223
        (rf"{M}{DD}\d\d", r"\d{6}"),  # 123123
        (rf"{M}{YYYY}", r"\d{6}"),  # 122023
        (rf"(?:\d\d|{ROC_YYY}){MM}", r"(?!1[5-9]\d\d$|20\d\d$).*"),  # 2312, 11212; not years
        (rf"{YYYY}\.?[1-4]", ".*"),  # a quarter: 20234, 2023.4
        (rf"{YYYY}(?:[0-4]\d|5[0-3])", r".*(?<!00)"),  # a week: 202352
        (rf"{YYYY}[0-3]\d\d", r".*(?<!00)"),  # a day of the year: 2023365
        (rf"{M}\.{YYYY}", ".*"),  # 12.2023
        (rf"{M}\.\d\d", r"(?:0\d|12)\..*"),  # 12.23
        (rf"\d{{2,4}}\.(?:{MM}|1)", rf".*\.{MM}"),  # 2023.12; as a number, October ends in .1
        (rf"{YYYY}\.{M}", r".*(?<!\.5)"),  # 2023.9; but 2023.5 alone is the middle of a year
    ]
]
_MOST = 0.8  # so that a mistyped date is named, and does not make its column numbers
_LONGEST_MONTH = 31


def are_long_dates(cells: Collection[str]) -> bool:
    """Whether these numbers are surely dates, such as 20231231, 202312 or 1121231."""
    distinct = set(map(without_point_zero, cells))
    fitting = list(filter(_LONG_DATE.fullmatch, distinct))
    # 190101, 190201, ... could be Januaries from 1901, but are more likely months of 2019.
    only_januaries = len(distinct) > 1 and all(re.fullmatch(r"\d{4}01", c) for c in distinct)
    return len(fitting) > _MOST * len(distinct) and not only_januaries


def may_be_dates(cells: Collection[str]) -> bool:
    """Whether these numbers may be dates, such as 231231 or 12.2023."""
    if not cells or not all(map(PLAIN_NUMBER.fullmatch, cells)):
        return False
    distinct = set(map(without_point_zero, cells))
    if are_long_dates(distinct):
        return True
    for every, one in _SHORT_DATES:
        if all(map(every.fullmatch, distinct)) and any(map(one.fullmatch, distinct)):
            return not _is_counter(distinct)
    return False


def _is_counter(cells: Collection[str]) -> bool:
    """Whether whole numbers go up by one for longer than the days of a month, from 99 to 100."""
    numbers = {int(cell) for cell in cells if cell.isdigit()}
    if len(numbers) <= _LONGEST_MONTH:
        return False
    has_no_gap = max(numbers) - min(numbers) + 1 == len(numbers)
    return has_no_gap and any(number % 100 == 0 for number in numbers)
