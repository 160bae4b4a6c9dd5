"""What kind of thing each column holds, and how it becomes columns of X."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .numbers import mostly_numbers, to_numbers
from .wording import count, some

MISSING_LABEL = "(missing)"

_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*)|.*[a-z](Id|ID)|.*([编編学學序][号號])")
_COUNTER_NAME = re.compile(r"index|row|row ?names?|obs|no\.?|nr\.?|#|level_0", re.I)
_DATE_NAME = re.compile(r"(.*[\W_])?(date|datum|timestamp)|.*日期", re.I)
_CODE = re.compile(r"-?\d{1,15}(\.\d+|,\d\d?)?")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|(19|20)\d\d[-/](0\d|1[012])"
    rf"|\d{{4}}年\d\d?月(\d\d?日)?|(\d\d?[- ])?{_MONTH}[- ](\d\d?,? )?\d{{2,4}})([ T]\d\d?:.*)?",
    re.I,
)


@dataclass(frozen=True)
class Column:
    """A column of the file that the model uses: numbers, or categories if it has `levels`."""

    name: str
    levels: tuple[str, ...] = ()
    unit: str = ""

    @property
    def indicated(self) -> tuple[str, ...]:
        # Of two levels one indicator says everything. Of more, each gets its own, because under
        # a penalty the fit would depend on which one was left out.
        return self.levels[1:] if len(self.levels) == 2 else self.levels

    @property
    def features(self) -> list[str]:
        return [f"{self.name}={level}" for level in self.indicated] or [self.name]


def recode(codes: np.ndarray, values: Sequence[object], index: pd.Index) -> pd.Series:
    """`values[codes]`, stored as categories so that later steps need not hash the text again."""
    merged, distinct = pd.factorize(pd.Series(values, dtype=object))
    return pd.Series(pd.Categorical.from_codes(merged[codes], distinct), index)


def _label(cell: object) -> str:
    """A code such as 07 has one label, whether it was read as text, as 7 or as 7.0."""
    text = str(cell)
    return f"{float(text.replace(',', '.')):.15g}" if _CODE.fullmatch(text) else text


def labels(cells: pd.Series) -> pd.Series:
    """Cells as category labels. Words match in any letter case; short codes (Aa, AA) do not."""
    codes, distinct = pd.factorize(cells)
    texts = [_label(cell) for cell in distinct]
    if any(len(text) > 2 for text in texts):
        uses = np.bincount(codes[codes >= 0])
        commonest = {texts[i].casefold(): texts[i] for i in np.argsort(uses, kind="stable")}
        texts = [commonest[text.casefold()] for text in texts]
    return recode(codes, [*texts, MISSING_LABEL], cells.index)


def _is_dates(cells: pd.Series) -> bool:
    sample = cells.iloc[:: len(cells) // 200 + 1]
    return 2 * sum(bool(_DATE.fullmatch(str(cell))) for cell in sample) > len(sample)


def unusable(cells: pd.Series) -> str | None:
    """Why a column should not be a feature, judged before its cells are converted."""
    name, numeric = str(cells.name), cells.dtype.kind in "biuf"
    if cells.count() == 0:
        return "empty"
    if name.startswith("Unnamed: "):
        return "a saved index, or with no name"
    named = _ID_NAME.fullmatch(name) or (_COUNTER_NAME.fullmatch(name) and cells.dropna().is_unique)
    # A fraction shows a measurement, such as an inner diameter.
    if named and not any(isinstance(cell, float) and cell % 1 > 0 for cell in cells.head(200)):
        return "identifiers"
    if _DATE_NAME.fullmatch(name) or (not numeric and _is_dates(cells.dropna())):
        return "dates"
    return None


def holds_numbers(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuf" or (
        not isinstance(cells.dropna().iloc[0], bool | np.bool_) and mostly_numbers(cells)
    )


def rarely_repeats(cells: pd.Series) -> bool:
    """Whether text is too varied to be categories, as names and comments are."""
    filled, distinct = cells.count(), cells.nunique()
    return bool(distinct == filled > 2 or distinct > max(20, filled / 2))


def categorical(cells: pd.Series) -> Column:
    return Column(str(cells.name), tuple(sorted(labels(cells).unique(), key=str.casefold)))


def indicators(column: Column, cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """The 0/1 columns, NaN in rows whose label is unknown, and a note of those labels."""
    codes, distinct = pd.factorize(labels(cells))
    exact = {level: i for i, level in enumerate(column.levels)}
    folded = {level.casefold(): i for level, i in exact.items()}
    level = np.array([exact.get(text, folded.get(text.casefold(), -1)) for text in distinct])[codes]
    X = np.equal.outer([exact[name] for name in column.indicated], level).T.astype(float)
    X[level < 0] = np.nan
    unseen = Counter(distinct[codes[level < 0]])
    note = f"{column.name}: {some(unseen)} not seen before, so missing in "
    return X, [f"{note}{count(unseen.total(), 'row')}."] * bool(unseen)


def to_times(cells: pd.Series, mark: str | None, dayfirst: bool | None) -> np.ndarray:
    """A column of dates or numbers as values that sort from early to late."""
    if cells.isna().any():
        raise ValueError(f"Row {cells.isna().idxmax()} has no {cells.name!r} to order it by.")
    if not _is_dates(cells):
        return to_numbers(cells, mark)[0]
    text = cells.astype(str).str.replace("[年月](?=[0-9])", "-", regex=True).str.rstrip("月日")
    text = text.str.replace(r"^([A-Za-z]+-\d\d)$", r"1-\1", regex=True)  # Jan-24 is a month
    year_first = text.str.match(r"\d{4}")
    readings = []
    for first in (False, True) if dayfirst is None else (dayfirst,):
        with warnings.catch_warnings(action="ignore"):  # pandas comments on the order it is given
            times = pd.to_datetime(
                text.mask(year_first), format="mixed", dayfirst=first, errors="coerce", utc=True
            )
        iso = pd.to_datetime(text.where(year_first), format="mixed", errors="coerce", utc=True)
        times = iso.where(year_first, times)
        # Given 13/01 and month first, pandas swaps the two rather than fail.
        month = pd.to_numeric(text.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.]")[int(first)])
        readings.append(times.mask(month > 12))
    valid = [times for times in readings if times.notna().all()]
    if not valid:
        row = max(readings, key=pd.Series.count).isna().idxmax()
        raise ValueError(f"Row {row}, column {cells.name!r}: {text[row]!r} is not a date.")
    if not valid[0].rank().equals(valid[-1].rank()):
        row = (valid[0] != valid[-1]).idxmax()
        raise ValueError(
            f"Row {row}, column {cells.name!r}: {text[row]!r} could give the day or the month "
            "first. Pass dayfirst=True or dayfirst=False."
        )
    return valid[0].dt.tz_localize(None).to_numpy()
