"""What a figure needs only in a notebook: a setting, a progress bar, and a hint on its still."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from . import style

STILL = "This is a still picture. To get its controls, run the notebook's cells from the top."
DRAWING = "Drawing the frames for the controls: {done} of {total}"
PATIENCE = 1.0  # seconds before the progress bar appears, and between its changes
ERASED = {"text/html": ""}  # what is left of the bar

T = TypeVar("T")


def sliders() -> str:
    mode = os.environ.get("RIDGE_SLIDERS") or "auto"
    if mode not in ("auto", "live", "player"):
        raise ValueError(f"RIDGE_SLIDERS must be auto, live or player, not {mode!r}")
    return mode


def with_progress(frames: Sequence[T]) -> Iterator[T]:
    """The frames one by one, under a progress bar if they take long.

    The bar is HTML and not printed, so a cell's text is the same on a slow computer.
    """
    from IPython.display import DisplayHandle

    bar, shown, last = DisplayHandle(), False, time.monotonic()
    try:
        for done, frame in enumerate(frames):
            if time.monotonic() - last > PATIENCE:
                words = DRAWING.format(done=done, total=len(frames))
                html = f'<progress value="{done}" max="{len(frames)}"></progress> {words}'
                (bar.update if shown else bar.display)({"text/html": html}, raw=True)
                shown, last = True, time.monotonic()
            yield frame
    finally:
        if shown:
            bar.update(ERASED, raw=True)


def with_hint(picture: Image.Image, dpi: float) -> Image.Image:
    """The picture above a line on how to get its controls.

    The line is part of the picture, since an untrusted notebook shows nothing else.
    """
    strip = Figure((picture.width / dpi, 0.3), dpi=dpi, facecolor="#D6E8F5")
    line = strip.text(0.5, 0.45, STILL, ha="center", va="center", size=11, color=style.INK)
    line.set(**style.verbatim(STILL))
    canvas = FigureCanvasAgg(strip)
    canvas.draw()
    drawn = Image.fromarray(np.asarray(canvas.buffer_rgba()))
    both = Image.new("RGB", (picture.width, picture.height + drawn.height), "white")
    both.paste(picture)
    both.paste(drawn, (0, picture.height))
    return both
