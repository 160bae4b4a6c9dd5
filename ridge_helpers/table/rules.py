"""What every reading must respect: the user's arguments and the size limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field

MAX_CELLS = 25_000_000
MAX_COLUMNS = 20_000
MAX_BYTES = 600_000_000
MAX_WORKBOOK_BYTES = 200_000_000  # unzipped, which is about 5 million cells


@dataclass(frozen=True)
class Options:
    """The arguments of `read_table` that say how a file is written."""

    missing: tuple[str, ...] = ()
    zeros: tuple[str, ...] = ()
    units: dict[str, float] = field(default_factory=dict)
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: int | list[str] | None = None
    skip_rows: Iterable[int] = ()
    quotes: bool | None = None
    sideways: bool = False
    summaries: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ",") or self.summaries not in (None, "drop", "keep"):
            raise ValueError('decimal must be "." or ",", and summaries "drop" or "keep".')
        if not isinstance(self.skip_rows, Iterable) or isinstance(self.skip_rows, str):
            raise ValueError("skip_rows must be a list of row numbers, such as [2, 17].")


def check_size(rows: int, columns: int, advice: str = "Use a sample of it.") -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise ValueError(
            f"The table is too large: {rows:,} rows by {columns:,} columns, where the limit is "
            f"{MAX_CELLS:,} cells and {MAX_COLUMNS:,} columns. {advice}"
        )
