"""Opening a file: as a workbook, or as text with an encoding and a separator."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from .layout import HEAD, find_header
from .rules import MAX_BYTES, Options, check_size
from .text import END, TextFile
from .wording import key
from .workbook import Workbook, open_workbook

ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030", "cp950"]
SEPARATORS = ",;\t| "
_WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # xlsx; xls or a locked xlsx
_SEARCHED = 100_000  # characters at the start of a file in which to look for a column's name


def open_file(
    path: Path, keys: set[str], options: Options, likely_separator: str
) -> tuple[TextFile | Workbook, str]:
    """The file that has a column name in `keys`, and its form in words."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.resolve()}. In Colab, upload it first.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is too large: the limit is {MAX_BYTES // 10**6} MB.")
    raw = path.read_bytes()
    if raw.startswith(_WORKBOOK_STARTS):
        workbook, sheet = open_workbook(raw, keys, options.sheet)
        return workbook, f"sheet {sheet!r}"

    text, encoding = _decode(raw, keys, options.encoding)
    text = _plain_lines(text)
    separator = _choose_separator(text, keys, options.quotes, likely_separator)
    return TextFile(text, separator, options.quotes), f"{encoding}, separated by {separator!r}"


def _decode(raw: bytes, keys: set[str], encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    with suppress(UnicodeError, LookupError):
        if encoding:
            return raw.decode(encoding), encoding
        for match in from_bytes(raw, cp_isolation=ENCODINGS, threshold=100):
            if _is_certain(str(match), match.encoding, keys):
                return str(match), match.encoding.replace("_", "-")
    raise ValueError(
        f'The file is not {encoding or "UTF-8"} text. Pass encoding="gbk" for Simplified Chinese, '
        '"cp950" for Traditional Chinese (Big5), "cp1252" for Western European or "utf-16-le".'
    )


def _is_certain(text: str, encoding: str, keys: set[str]) -> bool:
    """The same bytes are often valid in GBK, Big5 and Windows-1252, so a guess is not enough."""
    if "\0" in text:  # UTF-16 with no mark, or not text at all
        return False
    if encoding.startswith("utf"):
        return True
    start = key(text[:_SEARCHED])
    return any(name in start for name in keys if not name.isascii())


def _plain_lines(text: str) -> str:
    """The text with a newline after each line, and without the characters that upset parsing."""
    for old, new in ("\r\n", "\n"), ("\r", "\n"), (END, " "), ("\0", ""), ("\ufeff", ""):
        if old[0] in text:  # looking is much quicker than replacing
            text = text.replace(old, new)
    return text if text.endswith("\n") else text + "\n"


class _Merit(NamedTuple):
    """How well a separator splits the first rows. An earlier field counts before a later one."""

    is_possible: bool
    finds_a_name: bool
    splits_the_names: bool
    even_rows: int


def _choose_separator(text: str, keys: set[str], quotes: bool | None, likely: str) -> str:
    """The separator that makes the best table. With one column all tie, and `likely` wins."""
    lines = list(islice(TextFile(text).lines(), HEAD))
    widest = max(line.count(mark) + 1 for line in lines for mark in SEPARATORS.strip(" "))
    check_size(1, widest)
    return max(likely + SEPARATORS, key=lambda separator: _merit(lines, separator, keys, quotes))


def _merit(lines: list[str], separator: str, keys: set[str], quotes: bool | None) -> _Merit:
    try:
        rows = list(TextFile("".join(lines), separator, quotes is not False).rows())
    except ValueError:  # the wrong separator makes one enormous cell of a wide row
        rows = [[line] for line in lines]
    found, top = find_header(rows, keys)
    width = len(rows[top])
    below = [row for row in rows[top + 1 :] if row]
    even = [row for row in below if len(row) in (width, width + 1)]  # R adds a row name
    # Any text has spaces, so they count as separators only if they make an even table.
    is_possible = separator != " " or len(even) > len(below) / 2
    return _Merit(is_possible, found, width > 1, len(even))
