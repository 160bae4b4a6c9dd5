"""The moving layer: a few artists as SVG that is safe to place inside any page."""

import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from .controls import Control

NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

_measure = lru_cache(maxsize=512)(text_to_path.get_text_width_height_descent)


@dataclass(frozen=True)
class Layers:
    """What it takes to show a scene. Call `frame(*values)` with the settings `rc` in force."""

    controls: list[Control]
    size: tuple[float, float]  # in points
    backdrop: str
    rc: Any
    frame: Callable[..., tuple[list[str], str]]


class _Renderer(RendererSVG):
    """matplotlib remembers the sizes of words only within one renderer, which lasts a frame."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measure(s, prop.copy(), ismath)

    def open_group(self, s: str, gid: Any = None) -> None:
        self.writer.start("g")  # with no id, which another figure on the page would repeat


def svg(artists: Iterable[Artist], width: float, height: float, shown: float) -> list[str]:
    """The top `shown` points of a 72 dpi figure's `artists`, in pieces that frames can share."""
    out = io.StringIO()
    renderer = _Renderer(width, height, out, metadata=NO_METADATA)
    cuts = [out.tell()]  # past matplotlib's style sheet for `*`, which would restyle the page
    for artist in sorted(artists, key=Artist.get_zorder):
        artist.draw(renderer)
        cuts.append(out.tell())
    renderer.finalize()
    text = out.getvalue()
    return [
        f'<svg viewBox="0 0 {width:g} {shown:g}" aria-hidden="true" '
        'style="display:block;width:100%;height:auto;stroke-linejoin:round">',
        *(_shrink(text[a:b]) for a, b in zip(cuts, [*cuts[1:], None], strict=True)),
    ]


@lru_cache(maxsize=256)
def _shrink(markup: str) -> str:
    """Keep a tenth of a point, and name fonts that every browser has."""
    markup = re.sub(r"\s*\n\s*", "", markup).replace(" xlink:href=", " href=")
    markup = re.sub(r'(?<=<path d=")[^"]*|<use [^>]*? y="[^"]*', _rounded, markup)
    return markup.replace("'DejaVu Sans'", "'DejaVu Sans',Verdana,sans-serif")


def _rounded(numbers: re.Match[str]) -> str:
    return re.sub(r"(?<=\.\d)\d+", "", numbers[0])
