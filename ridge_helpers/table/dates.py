"""The ways in which people write a date, and the date that each one means."""

import re
from datetime import date

from .wording import fold

ROC_YEAR_ZERO = 1911  # Taiwan's calendar counts 1912 as its year 1
_FIRST_SHORT_YEAR = 69  # as in `strptime`, 69 is 1969 and 68 is 2068
_YEARS = range(1678, 2262)  # what older pandas can hold
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAME_ENDS = "uary|ruary|ch|il|e|y|ust|t|tember|ober|ember"  # so that "market" is not March

YYYY, MM, DD = r"(?:1[89]|20)\d\d", "(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
M, D = "(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
ROC_YYY = r"1[0-2]\d"  # 2011 to 2040
_PARTS = {
    "year": r"(?P<year>[12]\d{3})",
    "yyyy": f"(?P<year>{YYYY})",
    "yy": r"(?P<short>\d\d)",
    "roc": rf"(?P<roc>{ROC_YYY}|0\d\d)",
    "roc_yy": r"(?P<roc>[4-9]\d)",  # from 1951; a lower number is far more likely to be Western
    "roc_named": r"roc-(?P<roc>\d{1,3})",
    "month": f"(?P<month>{M})",
    "mm": f"(?P<month>{MM})",
    "name": f"(?P<name>{'|'.join(_MONTHS)})(?:{_NAME_ENDS})?",
    "day": f"(?P<day>{D})",
    "dd": f"(?P<day>{DD})",
    "quarter": "(?P<quarter>0?[1-4])",
    "half": "(?P<half>[12])",
    "week": r"(?P<week>\d\d?)",
}

Forms = tuple[re.Pattern[str], ...]


def _forms(*templates: str) -> Forms:
    """Patterns for text that has been through `_fields`."""
    return tuple(re.compile(template.format(**_PARTS)) for template in templates)


def _year_first(year: str) -> Forms:
    endings = "{month}-{day}", "{month}", "m-{month}", "q-{quarter}", "h-{half}", "w-{week}"
    return _forms(*(f"{year}-{ending}" for ending in endings))


# These mean the same in every country.
_CERTAIN = (
    *_year_first("{year}"),
    *_year_first("{roc_named}"),
    *_forms("{roc_named}", "{month}-{year}", "{yyyy}{mm}{dd}", "{yyyy}{mm}"),
    *_forms("{day}-{name}-{year}", "{name}-{day}-{year}", "{year}-{name}-{day}"),
    *_forms("{name}-{year}", "{year}-{name}", "{name}-{yy}"),  # Excel writes a month as Jan-24
    *_forms("q-{quarter}-{year}", "{quarter}-q-{year}", "{year}-{quarter}-q", "h-{half}-{year}"),
    *_forms("{quarter}-q-{yy}"),
)
_NAMED_MONTH = _forms("{day}-{name}-{yy}", "{name}-{day}-{yy}")
_DAY_FIRST = _forms("{day}-{month}-{year}", "{day}-{month}-{yy}", "{day}{mm}{yyyy}")
_MONTH_FIRST = _forms("{month}-{day}-{year}", "{month}-{day}-{yy}", "{month}{dd}{yyyy}")
_ROC = _year_first("{roc}") + _forms("{roc}{mm}{dd}")
_SHORT_ROC = _year_first("{roc_yy}") + _forms("{roc}{mm}", "{roc_yy}{mm}{dd}", "{roc_yy}{mm}")

# Each way to read a whole column, with all the forms that it allows.
ORDERS: dict[str, Forms] = {
    "month": _CERTAIN + _NAMED_MONTH + _MONTH_FIRST + _forms("{month}{dd}{yy}"),
    "day": _CERTAIN + _NAMED_MONTH + _DAY_FIRST + _forms("{day}{mm}{yy}"),
    "year": _CERTAIN + _year_first("{yy}") + _forms("{yy}{mm}{dd}"),
    "no_day": _CERTAIN + _forms("{month}-{yy}", "q-{quarter}-{yy}"),
    "roc": _CERTAIN + _ROC + _SHORT_ROC,
}
# Two short fields are not enough to recognise a date: 10-12 may be a range of ages.
_RECOGNISED = (
    _CERTAIN + _NAMED_MONTH + _DAY_FIRST + _MONTH_FIRST + _ROC + _forms("{yy}-{month}-{day}")
)

PLAIN_NUMBER = re.compile(r"\d+(\.\d+)?")
_CODE = re.compile(r"\d+-\d|0\d\d-\d+")  # the semester 2000-1, the room 101-2, the visit 001-03
_POINT_ZERO = re.compile(r"^(\d{5,})\.0+$")
_CLOCK = re.compile(r"(.*?)(?:[ T]| ?(上午|下午) ?|(?<=日))(\d\d?:.*)")
_DIGITS_AND_CLOCK = re.compile(r"((?:19|20)\d{6})[T ]?([01]\d|2[0-3])([0-5]\d)?([0-5]\d)?")
_ONLY_DIGITS = re.compile(r"\d+(?:[-/.]\d+)*\.?")
_WITH_WORDS = re.compile(r"(?=.*[a-z年月])[a-z\d][-a-z\d/.,' 年月日号號份]*")
_RESPELLINGS = [
    (re.compile(pattern), new)
    for pattern, new in [
        ("(?:中[華华])?民[國国]", "roc"),
        ("第?([1-4])季度?", r"q\1"),
        (r"第?(\d+)[週周]", r"w\1"),
        ("上半年", "h1"),
        ("下半年", "h2"),
        ("qtr|quarter", "q"),
        (r"(?<=\d)(?:st|nd|rd|th)\b", ""),
    ]
]
_CHINESE_DIGITS = str.maketrans("一二三四", "1234")


def without_point_zero(text: str) -> str:
    """A program that took 20231231 for a number may have saved it as 20231231.0."""
    return _POINT_ZERO.sub(r"\1", text)


def split_clock(text: str) -> tuple[str, str]:
    """The day, and the time of day if there is one."""
    text = without_point_zero(text)
    if match := _DIGITS_AND_CLOCK.fullmatch(text):
        day, hour, minute, second = match.groups("00")
        return day, f"{hour}:{minute}:{second}"
    if match := _CLOCK.fullmatch(text):
        day, half_day, clock = match.groups()
        return day, clock + {"上午": " AM", "下午": " PM", None: ""}[half_day]
    return text, ""


def _fields(day: str) -> str:
    """A day's numbers and words, joined by hyphens: 2023年第1季 becomes 2023-q-1."""
    text = fold(day).translate(_CHINESE_DIGITS).strip(", ")
    for pattern, new in _RESPELLINGS:
        text = pattern.sub(new, text)
    if _ONLY_DIGITS.fullmatch(text) or _WITH_WORDS.fullmatch(text):
        return "-".join(re.findall(r"\d+|[a-z]+", text))
    return ""


def to_date(day: str, forms: Forms) -> date | None:
    """The date in the first form that fits. A longer period is taken as its first day."""
    fields = _fields(day)
    for form in forms:
        if match := form.fullmatch(fields):
            try:
                found = _date(match.groupdict())
            except ValueError:  # such as 30 February
                continue
            return found if found.year in _YEARS else None
    return None


def _date(parts: dict[str, str]) -> date:
    year = _year(parts)
    if "week" in parts:
        return date.fromisocalendar(year, int(parts["week"]), 1)
    return date(year, _month(parts), int(parts.get("day", 1)))


def _year(parts: dict[str, str]) -> int:
    if "roc" in parts:
        return ROC_YEAR_ZERO + int(parts["roc"])
    if "short" in parts:
        short = int(parts["short"])
        return short + (1900 if short >= _FIRST_SHORT_YEAR else 2000)
    return int(parts["year"])


def _month(parts: dict[str, str]) -> int:
    if "name" in parts:
        return _MONTHS.index(parts["name"]) + 1
    if "quarter" in parts:
        return 3 * int(parts["quarter"]) - 2
    if "half" in parts:
        return 6 * int(parts["half"]) - 5
    return int(parts.get("month", 1))


def is_written_as_date(text: str) -> bool:
    """Whether a cell has the form of a date, and could not be a plain number or a code."""
    if PLAIN_NUMBER.fullmatch(text) or _CODE.fullmatch(text):
        return False
    day, _ = split_clock(text)
    fields = _fields(day)
    return bool(fields) and any(form.fullmatch(fields) for form in _RECOGNISED)
