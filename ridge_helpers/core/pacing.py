"""Long work goes a block at a time, to bound its memory, and shows its progress."""

import time
from collections.abc import Generator, Sequence
from typing import TypeVar

T = TypeVar("T")
BLOCK = 2**16  # numbers in a block: half a megabyte, which stays in the processor's cache
DELAY = 2.0  # seconds of work before a progress bar appears


def blocks(n: int, width: int, least: int = 1) -> list[slice]:
    """Cut n rows of `width` numbers into blocks of at least `least` rows."""
    step = max(BLOCK // max(width, 1), least)
    return [slice(start, min(start + step, n)) for start in range(0, n, step)]


def progress(items: Sequence[T], label: str) -> Generator[T, None, None]:
    """Yield the items. The bar is made late, since making one costs more than a small fit."""
    deadline = time.monotonic() + DELAY
    for done, item in enumerate(items):
        if time.monotonic() > deadline:
            from tqdm import tqdm

            yield from tqdm(items[done:], label, len(items), leave=False, initial=done)
            return
        yield item
