"""Text with separators. pandas parses the table; `csv` shows single rows as they were typed."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, tee
from typing import Any

import pandas as pd

from .layout import HEAD, turned
from .numbers import is_number
from .rules import check_size

# pandas pads a short row in silence, which could put cells under the wrong names. So each line
# gets this as one more cell: it arrives in the last column only if the row has the right length.
END = "\x1e"


@dataclass(frozen=True)
class TextFile:
    """Lines that each end in a newline. With `quotes` None, a doubtful quote is an error."""

    text: str
    separator: str = ","
    quotes: bool | None = True

    @classmethod
    def from_rows(cls, rows: Iterable[list[str]], separator: str = ",") -> "TextFile":
        out = io.StringIO()
        csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
        return cls(out.getvalue(), separator)

    def turned(self) -> "TextFile":
        check_size(max(map(len, islice(self.rows(), HEAD))), self.text.count("\n"))
        return TextFile.from_rows(turned(list(self.rows()), ""), self.separator)

    def lines(self) -> Iterator[str]:
        return (line[0] for line in re.finditer(r".*\n", self.text))

    def rows(self) -> Iterator[list[str]]:
        """The rows as they were typed. Only as many are read as are asked for."""
        return (cells for cells, _ in self._rows_and_lines())

    def rows_at(self, numbers: Iterable[int]) -> dict[int, list[str]]:
        """The rows with these numbers, counted from 1."""
        wanted = set(numbers)
        rows = islice(self.rows(), max(wanted, default=0))
        return {number: row for number, row in enumerate(rows, 1) if number in wanted}

    def parse(
        self, first: int, width: int, columns: Iterable[int], as_text: Iterable[int], **how: Any
    ) -> tuple[pd.DataFrame, pd.Series]:
        """These columns from row `first` on, and whether each row has exactly `width` cells.

        Rows are indexed by their numbers, and columns by their places. `how` goes to `read_csv`.
        """
        above = [line for _, lines in islice(self._rows_and_lines(), first - 1) for line in lines]
        ending = self.separator + END + "\n"
        body = self.text[len("".join(above)) :].encode().replace(b"\n", ending.encode())
        full_row = self.separator.join(map(str, range(width + 1))) + "\n"
        # The quick parser of older pandas counts leading zeros among the 17 digits that it keeps.
        if pd.__version__ < "3.1" and b"00000" in body:
            how["float_precision"] = "round_trip"
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    io.BytesIO(full_row.encode() + body),
                    sep=self.separator,
                    quoting=self._quoting,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    header=0,
                    names=range(width + 1),
                    usecols=[*columns, width],
                    index_col=False,
                    dtype={**dict.fromkeys(as_text, object), width: object},
                    **how,
                )
        except pd.errors.ParserError as error:
            raise _unclosed_quote(self._count_rows(), error) from None

        frame.index = pd.RangeIndex(first, first + len(frame))
        if self.quotes is None and '"' in self.text and len(frame) < body.count(b"\n"):
            self._count_rows()  # quotes have joined some lines: reading the rows checks each join
        is_even = frame.pop(width) == END
        return frame, is_even

    def without_ends(self, cell: str) -> str:
        """A cell from `parse`, less the marks that it got if it has several lines."""
        return cell.replace(self.separator + END, "")

    @property
    def _quoting(self) -> Any:
        return csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL

    def _count_rows(self) -> int:
        return sum(1 for _ in self.rows())

    def _rows_and_lines(self) -> Iterator[tuple[list[str], list[str]]]:
        """Each row, with the lines that make it. A quoted cell may hold several."""
        lines, copies = tee(self.lines())
        if self.separator == " ":  # spaces that only align the columns make no cells
            lines = (line.strip(" \n") + "\n" for line in lines)
        reader = csv.reader(
            lines, delimiter=self.separator, quoting=self._quoting, skipinitialspace=True
        )
        number, lines_read = 1, 0
        try:
            for cells in reader:
                own_lines = list(islice(copies, reader.line_num - lines_read))
                if len(own_lines) > 1 and self.quotes is None:
                    self._check_join(number, cells, own_lines)
                yield cells, own_lines
                number, lines_read = number + 1, reader.line_num
        except csv.Error as error:
            raise _unclosed_quote(number, error) from None

    def _check_join(self, number: int, cells: list[str], lines: list[str]) -> None:
        """A stray quote, as in 12" or "big, swallows all the rows up to the next one."""
        pieces = [line.split(self.separator) for line in lines if line.strip()]
        if _look_like_rows(pieces, len(cells)):
            raise ValueError(
                f"Row {number} opens a quote that joins {len(lines):,} lines, which look like "
                "rows. Pass quotes=False if it is a stray quote, or quotes=True if it is right."
            )


def _look_like_rows(lines: list[list[str]], width: int) -> bool:
    """Whether most lines are as wide as the row that they make, with a number in one place."""
    numbers_at: Counter[int] = Counter()
    for line in lines:
        if len(line) >= width:
            numbers_at.update(j for j, cell in enumerate(line) if is_number(cell.strip('"\n')))
    return any(count > len(lines) / 2 for count in numbers_at.values())


def _unclosed_quote(row: int, error: Exception) -> ValueError:
    return ValueError(
        f"Row {row} may have an unclosed quote. Close it, or pass quotes=False. ({error})"
    )
