"""An explorer as HTML that needs no Python: its frames are drawn now, and a script swaps them."""

import base64
import gzip
import itertools
import json
import math
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .controls import Control

if TYPE_CHECKING:
    from .scene import Scene

# What a scene with several controls may spend: frames cost time to draw, and bytes to send.
FRAMES = 1000
BYTES = 1_000_000


def player(scene: "Scene") -> str:
    """The scene as self-contained HTML. Where scripts cannot run, it shows the still picture."""
    alt = repr(scene.at())
    still = (
        f'<img src="data:image/png;base64,{scene.still()}" alt="{escape(alt)}" '
        f'width="{scene.pixels}" style="max-width:100%">'
    )
    if not scene.controls:
        return still
    controls = scene.controls
    if len(controls) > 1:
        controls = thinned(controls, _affordable(scene))
    film = {
        "alt": alt,
        "backdrop": scene.backdrop(),
        "controls": [
            {"label": c.label, "kind": c.kind, "start": c.start, "texts": c.texts}
            for c in controls.values()
        ],
        "frames": _frames(scene, controls),
    }
    scene.at()
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return (
        f'<ridge-player style="max-width:{scene.pixels}px" data-lm-suppress-shortcuts '
        f'data-film="{_packed(film)}">{still}</ridge-player><script>{script}</script>'
    )


def thinned(controls: dict[str, Control], frames: int) -> dict[str, Control]:
    """The controls with stops dropped evenly, until they have at most `frames` combinations.

    lam and C keep the most. A choice, and each slider's ends and start, stay whatever they cost.
    """
    kept, strides = dict(controls), dict.fromkeys(controls, 1)

    def richness(name: str) -> float:
        share = 3 if name in ("lam", "C") else 2 if kept[name].kind == "play" else 1
        return len(kept[name].values) / share

    while math.prod(len(c.values) for c in kept.values()) > frames:
        sliders = [name for name, c in kept.items() if c.kind != "choice" and len(c.values) > 3]
        if not sliders:
            break
        name = max(sliders, key=richness)
        strides[name] += 1
        kept[name] = _every(strides[name], controls[name])
    return kept


def _every(stride: int, control: Control) -> Control:
    count = len(control.values)
    stops = sorted({0, count - 1, *range(control.start % stride, count, stride)})
    values = tuple(control.values[stop] for stop in stops)
    return replace(control, values=values, start=stops.index(control.start))


def _affordable(scene: "Scene") -> int:
    """How many frames fit in BYTES, judging by a coarse sample of them."""
    sample = _frames(scene, thinned(scene.controls, 50))
    return min(FRAMES, BYTES * len(sample) // len(_packed(sample)))


def _frames(scene: "Scene", controls: dict[str, Control]) -> list[tuple[str, str]]:
    """A frame for each combination of stops, with the last control changing fastest."""
    grid = itertools.product(*(control.values for control in controls.values()))
    # One key serves every player, as each has a shadow tree and so its own ids.
    return [scene.frame("k", **dict(zip(controls, values, strict=True))) for values in grid]


def _packed(data: Any) -> str:
    return base64.b64encode(gzip.compress(json.dumps(data).encode(), 6, mtime=0)).decode()
