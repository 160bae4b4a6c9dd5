"""Tidying a column's cells: missing values, zeros and labels."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from .numbers import amount, is_numeric
from .rules import Options
from .wording import fold, tidy

_WORDS = [
    *("", "-", "--", "–", "—", "?", ".", "..", "NA", "N/A", "N.A.", "NaN", "NULL", "<NA>"),
    *("missing", "缺失", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!", r"\N"),
]
MISSING = {"Null", "Missing", *_WORDS, *map(str.lower, _WORDS), *map(str.upper, _WORDS)}
_LONGEST_CODE = 2  # in a label this short, such as the genotype Aa, letter case has a meaning


def missing_words(options: Options) -> list[str]:
    return sorted(MISSING.union(options.missing) - set(options.zeros))


def clean(cells: pd.Series, options: Options, restore: Callable[[str], str]) -> pd.Series:
    """Numbers or tidy text, NaN where missing. `restore` gives a parsed cell as it was typed."""
    # A code such as -999 is matched by its value, so that it also finds -999.00.
    codes = [value for value, unit in map(amount, options.missing) if unit == ""]
    if is_numeric(cells):
        return cells.mask(cells.isin(codes)) if codes else cells
    places, distinct = pd.factorize(cells)
    cleaned = [_clean_text(restore(str(cell)), options, codes) for cell in distinct]
    return _recode(places, cleaned, None, cells)


def _clean_text(typed: str, options: Options, codes: list[float]) -> str | None:
    text = tidy(typed)
    if text in options.zeros:
        return "0"
    is_a_code = bool(codes) and amount(text, options.decimal).value in codes
    if text in options.missing or is_a_code:
        return None
    may_be_zero = text == "-" and typed[-1].isspace()  # Excel's accounting format for 0
    return None if text in MISSING and not may_be_zero else text


def retype(cells: pd.Series, mark: str | None) -> pd.Series:
    """Text as plain numbers or truth values if it can be, as when a footnote alone made it text."""
    typed = cells.dropna()
    if set(typed.iloc[:1].astype(str).str.lower()) & {"true", "false"}:
        truths = typed.astype(str).str.lower().map({"true": True, "false": False})
        return truths.reindex(cells.index) if truths.notna().all() else cells
    if mark == "," or not re.fullmatch(rf"[-+0-9eE{mark or ''}]*", "".join(map(str, typed))):
        return cells
    try:
        return cells.astype(float)
    except ValueError:  # such as 2024-01-31
        return cells


def labels(cells: pd.Series) -> pd.Series:
    """Cells as category labels. Words that differ only in letter case get the commonest form."""
    places, distinct = pd.factorize(cells)
    texts = list(map(str, distinct))
    if any(len(text) > _LONGEST_CODE for text in texts):
        uses = np.bincount(places[places >= 0])
        rare_to_common = [texts[i] for i in np.argsort(uses, kind="stable")]
        commonest = {fold(text): text for text in rare_to_common}
        texts = [commonest[fold(text)] for text in texts]
    return _recode(places, texts, "(missing)", cells)


def _recode(places: np.ndarray, values: list, missing: str | None, like: pd.Series) -> pd.Series:
    """`values[places]`, and `missing` for the place -1, stored so that each text is held once."""
    merged, distinct = pd.factorize(pd.Series([*values, missing], dtype=object))
    categories = pd.Categorical.from_codes(merged[places], distinct)
    return pd.Series(categories, like.index, name=like.name)
