"""An explorer as HTML that needs no Python: its frames are drawn now, and a script swaps them."""

import base64
import gzip
import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib as mpl

from .controls import Control
from .layer import Layers

# The most that a notebook draws ahead. Neither is a time, so every computer decides alike.
FRAMES, BYTES = 5000, 12_000_000
PAGE_FRAMES = 2000  # a page has no kernel to fall back on, so it drops stops instead


@dataclass(frozen=True)
class Film:
    """Each frame is a read-out, followed by the numbers of the `pieces` of SVG that it shows."""

    layers: Layers
    pieces: list[str]
    frames: list[list[Any]]


def film(
    layers: Layers, *, limited: bool = False, track: Callable[[list[Any]], Iterable[Any]] = iter
) -> Film | None:
    """A frame for each combination of stops. If `limited`, None once that proves too large.

    `track` gives the combinations one by one, and may show how far they have come.
    """
    total = _count(layers.controls)
    if limited and total > FRAMES:
        return None
    pieces: dict[str, int] = {}
    frames: list[list[Any]] = []
    size = 0
    with mpl.rc_context(layers.rc):
        for values in track(list(product(*(control.values for control in layers.controls)))):
            try:
                parts, readout = layers.frame(*values)
            except Exception as error:  # shown when the controls get there
                parts, readout = [], f"{type(error).__name__}: {error}"
            size += sum(len(part) for part in parts if part not in pieces)
            frames.append([readout, *(pieces.setdefault(part, len(pieces)) for part in parts)])
            if limited and size > BYTES * max(len(frames) / total, 0.1):
                return None
    return Film(layers, [*pieces], frames)


def player(films: Sequence[Film], still: str, pixels: int) -> str:
    """HTML for a wide film and perhaps a narrow one. Where scripts cannot run, `still` shows."""
    outline = {
        "controls": [_described(control) for control in films[0].layers.controls],
        "longest": max((frame[0] for frame in films[0].frames), key=len),
        "layouts": [
            {"size": f.layers.size, "places": [_places(c) for c in f.layers.controls]}
            for f in films
        ],
    }
    drawn = [{"backdrop": f.layers.backdrop, "pieces": f.pieces, "frames": f.frames} for f in films]
    packed = base64.b64encode(gzip.compress(json.dumps(drawn).encode(), 6, mtime=0)).decode()
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return (
        f'<ridge-player style="max-width:{pixels}px" data-outline="{escape(json.dumps(outline))}" '
        f'data-frames="{packed}">{still}</ridge-player><script>{script}</script>'
    )


def thinned(layers: Layers) -> Layers:
    """Halve the longest slider until the frames suit a page. Its ends and its start stay."""
    controls = list(layers.controls)
    while len(controls) > 1 and _count(controls) > PAGE_FRAMES:
        old = max(controls, key=lambda c: len(c.values) * (c.kind in ("slider", "play")))
        if old.kind in ("choice", "drag") or (count := len(old.values)) <= 4:
            break
        stops = sorted({0, count - 1, *range(old.start % 2, count, 2)})
        new = replace(old, values=tuple(old.values[i] for i in stops), start=stops.index(old.start))
        controls[controls.index(old)] = new
    return replace(layers, controls=controls)


def _count(controls: Sequence[Control]) -> int:
    return math.prod(len(control.values) for control in controls)


def _described(control: Control) -> dict[str, Any]:
    plain = {name: getattr(control, name) for name in ("label", "kind", "start", "texts")}
    return plain | {"shape": [len(part.values) for part in control.parts]}


def _places(control: Control) -> list[Any]:
    """Where each stop of a dragged point lies in each of its axes, in points from the top left."""
    places = []
    for ax in control.axes:
        from_top = ax.transData.transform(control.values) - (0, ax.figure.bbox.height)
        places.append((from_top * (1, -1)).round(1).tolist())
    return places
