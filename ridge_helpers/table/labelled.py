"""Summary rows that have a label such as Total or 平均. The word alone may also be a category."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .blocks import SIDES, Numbers, Side, joint_log_odds, runs

_SUMS = (
    r"\b(?:(?:sub)?total[es]?|totaal|sum|(?:zwischen)?summe|(?:ins)?gesamt)\b"
    r"|[合总總小共]\s?[计計]|[汇彙][总總]|[总總][和数數]"
)
_MEANS = r"\b(?:mean|average|avg|mittelwert|durchschnitt|moyenne|promedio)\b|平均[值数數]?|均值"
_WHOLES = r"^(?:all|全部|全[体體])|\boverall"
_STATISTICS = (
    r"\b(?:median|sd|std|std?\W*dev|deviation|variance|min|max|minimum|maximum|count)\b"
    r"|[标標][准準]差|中位[数數]|最[大小]值"
)
_LAST_WORD = re.compile(
    rf"(?:(?P<sum>{_SUMS}|{_WHOLES})|(?P<mean>{_MEANS})|(?P<statistic>{_STATISTICS}))\W*$", re.I
)
_FIRST_WORD = re.compile(rf"(?P<sum>{_SUMS})|(?P<mean>{_MEANS})", re.I)  # not "All Saints"
_ENDS_IN_TOTAL = re.compile(r"(?:\b(?:sub)?totals?|[合总總小]\s?[计計]|[汇彙][总總])\W*$", re.I)
_NEVER_A_CATEGORY = re.compile(r"\b(?:sub\W?|grand\W)total|小\s?[计計]", re.I)
_ODDS = 100  # against chance, for sums in the target to be proof by themselves


@dataclass(frozen=True)
class Label:
    """The rows that have one summary word in one column, as "N Total" and "S Total" do."""

    kind: str  # "sum", "mean" or "statistic"
    rows: np.ndarray  # True for each of them
    column: pd.Series


def labelled_summaries(numbers: Numbers) -> tuple[np.ndarray, np.ndarray]:
    """Which rows are certainly summaries, and which others may be."""
    certain, doubtful = np.zeros((2, len(numbers.y)), bool)
    labels = [label for text in numbers.texts for label in _labels(text, numbers.has_target)]
    if not labels:
        return certain, doubtful
    any_label = _union(labels)
    totals_and_means = [label for label in labels if label.kind != "statistic"]

    for label in totals_and_means:
        # Rows with other labels may be data, such as a stage called Max, or summaries as well.
        for marked in _distinct([label.rows, _union(totals_and_means), any_label]):
            for side in SIDES:
                if _is_proved(label, marked, side, numbers):
                    certain |= label.rows
                elif _is_likely(label, marked, side, numbers):
                    doubtful |= label.rows

    closing = _at_the_end(any_label | ~numbers.has_target)
    for label in labels:
        doubtful |= _suspect_by_wording(label, closing)
    beside = _beside(certain | doubtful, any_label)
    for label in labels:
        if beside[label.rows].all():  # as an SD follows each Mean
            doubtful |= label.rows
    return certain, doubtful & ~certain


def _labels(column: pd.Series, has_target: np.ndarray) -> list[Label]:
    texts_with: dict[tuple[str, str], list[str]] = defaultdict(list)
    for text in column.cat.categories:
        if match := _LAST_WORD.search(text) or _FIRST_WORD.match(text):
            kind = str(match.lastgroup)
            texts_with[kind, match[kind].casefold()].append(text)
    labels = [
        Label(kind, column.isin(texts).to_numpy() & has_target, column)
        for (kind, _), texts in texts_with.items()
    ]
    return [label for label in labels if label.rows.any()]


def _union(labels: list[Label]) -> np.ndarray:
    return np.any([label.rows for label in labels], axis=0)


def _distinct(masks: list[np.ndarray]) -> list[np.ndarray]:
    return list({mask.tobytes(): mask for mask in masks}.values())


def _is_proved(label: Label, marked: np.ndarray, side: Side, numbers: Numbers) -> bool:
    """Whether every row with the label restates its block. In a category a few would, by chance."""
    own = label.rows[marked]
    if label.column.name == numbers.target:  # the word stands where the target would
        agreeing, filled = numbers.match_others(marked, side)
        return bool((agreeing > filled / 2)[own].all())

    match = numbers.match_target(marked, side)
    fits = match.restates if label.kind == "sum" else match.is_mean
    if not fits[own].any() or not (fits | match.is_trivial)[own].all():
        return False
    sums = np.flatnonzero(marked)[own & fits & match.is_sum]
    if joint_log_odds(numbers.y, sums) >= np.log10(_ODDS):
        return True
    # A small sum, such as 1 + 2 = 3, or a mean can be chance, so half the other columns must agree.
    agreeing, filled = numbers.match_others(marked, side)
    return bool((agreeing >= filled / 2)[own & fits].mean() > 0.5)


def _is_likely(label: Label, marked: np.ndarray, side: Side, numbers: Numbers) -> bool:
    """Whether half the rows with the label restate their blocks."""
    own = label.rows[marked]
    restates = numbers.match_target(marked, side).restates
    if label.kind == "sum":  # the target may be a rate, in a row that adds up the other columns
        agreeing, filled = numbers.match_others(marked, side)
        restates = restates | (agreeing > filled / 2)
    return bool(restates[own].mean() >= 0.5)


def _suspect_by_wording(label: Label, closing: np.ndarray) -> np.ndarray:
    """The rows whose label is reason enough to ask, whatever their numbers."""

    def says(pattern: re.Pattern[str]) -> np.ndarray:
        texts = filter(pattern.search, label.column[label.rows].unique())
        return label.column.isin(list(texts)).to_numpy()

    # A label that other rows share could be a category, such as the grade "Average".
    is_alone = ~label.column.duplicated(keep=False).to_numpy()
    is_a_lone_summary = is_alone & (says(_ENDS_IN_TOTAL) | closing)
    return label.rows & (is_a_lone_summary | says(_NEVER_A_CATEGORY))


def _at_the_end(mask: np.ndarray) -> np.ndarray:
    """The True entries that have no False below them."""
    return np.logical_and.accumulate(mask[::-1])[::-1]


def _beside(summaries: np.ndarray, any_label: np.ndarray) -> np.ndarray:
    """The labelled rows that have only labelled rows between them and a summary."""
    run = runs(any_label)
    return any_label & np.isin(run, run[summaries])
