"""Which decimal mark a file has. A wrong choice makes 1.914 a thousand times too small."""

import re
from collections.abc import Iterable

from .number_dates import may_be_dates
from .numbers import is_number

_HAS_A_MARK = re.compile("[.,．，]")
_ZERO_PADDED = re.compile(r"0\d+[.,]\d")


def shown_mark(columns: Iterable[list[str]]) -> str | None:
    """The mark of most cells that can be read in only one way; None if no cell tells."""
    points, commas = 0, 0
    for cells in filter(_holds_amounts, columns):
        for cell in filter(_HAS_A_MARK.search, cells):
            with_point, with_comma = is_number(cell, "."), is_number(cell, ",")
            if with_point and not with_comma:
                points += 1
            elif with_comma and not with_point:
                commas += 1
    if commas > points:
        return ","
    return "." if points else None


def _holds_amounts(cells: list[str]) -> bool:
    """The point in a month (11.2023) or a code (01.5) is there in any country."""
    numbers = [cell for cell in cells if cell[:1].isdigit()]  # and not a label such as Total
    return not may_be_dates(numbers) and not any(map(_ZERO_PADDED.match, numbers))
