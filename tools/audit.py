"""Check a lesson's figures, and write them out to be looked at: `python -m tools.audit [03 ...]`.

Each explorer gets a sheet in build/figures with the start, middle and end of every control.
"""

import argparse
import itertools
import logging
import math
import re
import shutil
import warnings
from collections.abc import Iterator, Sequence
from typing import Any
from unittest import mock

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from ridge_helpers import Scene

from . import glyphs, languages, layouts, lesson, phone
from .arguments import parser

STEP_BYTES = 27_000  # with the message's envelope, under 30 kB
READOUT = 1100  # points: two lines under a figure of the usual size
PHONE, PHONE_PIXELS = 390, 11


def landmarks(scene: Scene) -> dict[str, list[Any]]:
    """The start, middle and end of each control."""
    return {
        name: list(dict.fromkeys(c.values[i] for i in (0, len(c.values) // 2, -1)))
        for name, c in scene.controls.items()
    }


def positions(scene: Scene) -> Iterator[dict[str, Any]]:
    """Every stop of each control alone, then every combination of their landmarks."""
    for name, control in scene.controls.items():
        yield from ({name: value} for value in control.values)
    for values in itertools.product(*landmarks(scene).values()):
        yield dict(zip(scene.controls, values, strict=True))


def _boxes(scene: Scene, artists: Sequence[Artist]) -> dict[Artist, Bbox]:
    """Where the words and the single named markers among `artists` really land."""
    boxes: dict[Artist, Bbox] = {}

    def text(self: Text, renderer: Any) -> None:
        if self.get_visible() and self.get_text().strip():
            boxes[self] = Text.get_window_extent(self, renderer).padded(-1)

    def line(self: Line2D, renderer: Any) -> None:
        named = self.axes and self in self.axes.lines and not str(self.get_label()).startswith("_")
        if named and self.get_visible() and len(np.atleast_1d(self.get_xdata())) == 1:
            box = self.get_window_extent(renderer).padded(-2)
            if self.axes and self.axes.bbox.overlaps(box):
                boxes[self] = box

    with mock.patch.object(Text, "draw", text), mock.patch.object(Line2D, "draw", line):
        for artist in artists:
            artist.draw(scene.figure.canvas.get_renderer())  # type: ignore[attr-defined]
    return boxes


def _collisions(scene: Scene, new: dict[Artist, Bbox], old: dict[Artist, Bbox]) -> Iterator[str]:
    def name(artist: Artist) -> str:
        return repr(artist.get_text() if isinstance(artist, Text) else f"mark {artist.get_label()}")

    for artist, box in new.items():
        if isinstance(artist, Text) and scene.figure.bbox.count_contains(box.corners()) < 4:
            yield f"{name(artist)} leaves the figure"
    for a, b in (*itertools.combinations(new, 2), *itertools.product(new, old)):
        if (isinstance(a, Text) or isinstance(b, Text)) and new[a].overlaps((new | old)[b]):
            yield f"{name(a)} overlaps {name(b)}"


def _width(readout: str) -> float:
    return phone.width(" ".join(readout.splitlines()), FontProperties(size=12))


def _rounded_otherwise(scene: Scene, values: dict[str, Any]) -> Iterator[str]:
    """The sliders whose value the read-out gives in other digits than the slider does."""
    said = re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", scene.readout)
    for name, control in scene.controls.items():
        if control.kind in ("slider", "play"):
            text = control.texts[control.values.index(values[name])]
            is_said = any(math.isclose(float(n), values[name], rel_tol=0.005) for n in said)
            if is_said and text not in said:
                yield f"the slider shows {text}, and the read-out has other digits"


def faults(scene: Scene) -> list[str]:
    """All that breaks the course's rules for figures, each with the first position to show it."""
    found: dict[str, dict[str, Any]] = {}
    if "\n  " not in repr(scene):
        found["no mark has a label, so its text says nothing of the picture"] = {}
    layers = scene.layers()
    starts = {name: c.values[c.start] for name, c in scene.controls.items()}

    def frame(**values: Any) -> str:
        return "".join(layers.frame(*(starts | values).values())[0])

    with mpl.rc_context(layers.rc):
        first, named = frame(), [a for a in scene.moving if isinstance(a, Text | Line2D)]
        scene.caption.set_text("")  # a player shows the read-out as text of its own
        fixed = {a: b for a, b in _boxes(scene, [scene.figure]).items() if a not in scene.moving}
        found |= dict.fromkeys(_collisions(scene, fixed, {}), {})
        for values in positions(scene):
            layer, boxes = frame(**values), _boxes(scene, named)
            seen = list(_collisions(scene, boxes, fixed))
            if any(
                isinstance(a, Text) and a.get_parse_math() and "$" in a.get_text() for a in boxes
            ):
                seen.append("a moving label is typeset, which is slow: use Unicode")
            if len(layer.encode()) + layer.count('"') > STEP_BYTES:
                seen.append(f"the moving layer is over {STEP_BYTES} bytes")
            if _width(scene.readout) > READOUT or (scene.controls and not scene.readout):
                seen.append("the read-out is missing, or longer than two lines")
            seen += _rounded_otherwise(scene, starts | values)
            found = dict.fromkeys(seen, values) | found
        if scene.controls and scene.backdrop() != layers.backdrop:
            found["something changes that is not listed as moving"] = {}
        if frame() != first:
            found["the picture depends on where the controls have been"] = {}
        for name, values_of in landmarks(scene).items():
            if len({frame(**{name: value}) for value in values_of}) < 2:
                found[f"{name} does not change the picture"] = {}
    scene.at()
    return [f"{scene.title}: {fault} {where or ''}" for fault, where in found.items()]


def _smaller_than(scene: Scene, points: float) -> list[str]:
    with mpl.rc_context(scene.rc):
        texts = [text for text in _boxes(scene, [scene.figure]) if isinstance(text, Text)]
    small = [
        t.get_text() for t in texts if t is not scene.caption and float(t.get_fontsize()) < points
    ]
    return [f"{scene.title}: {text!r} is too small" for text in small]


def phone_faults(scene: Scene) -> list[str]:
    """The same for the scene's stacked layout, and any type that a phone would show too small."""
    narrow = phone.stacked(scene)
    small = _smaller_than(narrow, PHONE_PIXELS * narrow.figure.bbox.width / PHONE)
    return [f"on a phone, {fault}" for fault in faults(narrow) + small]


def slide_faults(scene: Scene) -> list[str]:
    """The same for an explorer's layout under the text of a slide."""
    if not scene.controls:
        return []
    flat = layouts.flattened(scene)
    small = _smaller_than(flat, layouts.LEAST_POINTS)
    return [f"on a slide, {fault}" for fault in faults(flat) + small]


def sheet(scene: Scene) -> Image.Image:
    """A column for each control, with its start, middle and end; then the layout for a phone."""
    columns = [[{name: v} for v in values] for name, values in landmarks(scene).items()] or [[{}]]
    tiles = [[scene.at(**values).image(dpi=75) for values in column] for column in columns]
    narrow = phone.stacked(scene).image(dpi=75)
    width, height = tiles[0][0].size
    size = width * len(tiles) + narrow.width, max(height * max(map(len, tiles)), narrow.height)
    page = Image.new("RGB", size, "white")
    for j, column in enumerate(tiles):
        for i, tile in enumerate(column):
            page.paste(tile, (j * width, i * height))
    page.paste(narrow, (width * len(tiles), 0))
    return page


def _no_boxes(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.WARNING:
        raise SystemExit(record.getMessage())
    return True


def build(given: argparse.Namespace) -> None:
    glyphs.register()
    warnings.filterwarnings("error", "Glyph .* missing")
    logging.getLogger("matplotlib.mathtext").addFilter(_no_boxes)
    found, out = [], given.to or lesson.PROJECT / "build/figures"
    for lesson_dir in lesson.folders(given.lessons):
        folder = out / languages.place() / lesson_dir.stem
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        with mpl.rc_context():
            values = lesson.run(lesson_dir, lesson.cells(lesson_dir))
            shown = (value for _, value in values if isinstance(value, Scene | Figure))
            for number, figure in enumerate(shown, 1):
                file = folder / f"{number}.png"
                if isinstance(figure, Scene):
                    found += faults(figure) + phone_faults(figure) + slide_faults(figure)
                    sheet(figure).save(file)
                else:
                    figure.savefig(file, bbox_inches="tight")
                print(file, getattr(figure, "title", "(plain matplotlib)"))
    if found:
        raise SystemExit("\n".join(found))


if __name__ == "__main__":
    languages.run("audit", parser(__doc__, "build/figures by default"), build)
