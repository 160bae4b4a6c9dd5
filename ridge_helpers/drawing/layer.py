"""The moving layer: a few artists as a small SVG that is safe to place inside any page."""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

_measure = lru_cache(maxsize=512)(text_to_path.get_text_width_height_descent)


class _Renderer(RendererSVG):
    """matplotlib remembers the sizes of words only within one renderer, which lasts a frame."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measure(s, prop.copy(), ismath)


def svg(artists: Iterable[Artist], width: float, height: float, shown: float, key: str) -> str:
    """Draw `artists` of a 72 dpi figure, with the top `shown` points in view and `key` in ids."""
    out = io.StringIO()
    fonttype, mpl.rcParams["svg.fonttype"] = mpl.rcParams["svg.fonttype"], "none"
    try:  # words travel as words: outlines of glyphs are ten times the size
        renderer = _Renderer(width, height, out, metadata=NO_METADATA)
        for artist in sorted(artists, key=Artist.get_zorder):
            artist.draw(renderer)
        renderer.finalize()
    finally:
        mpl.rcParams["svg.fonttype"] = fonttype
    # matplotlib opens with a style sheet for `*`, which would restyle the whole page.
    body = out.getvalue().partition("</defs>")[2]
    parts = re.split(r"(<text.*?</text>)", body, flags=re.DOTALL)
    ids: dict[str, int] = {}
    parts[::2] = [_shrink(part, key, ids) for part in parts[::2]]
    parts[1::2] = [part.replace("Sans'", "Sans',Verdana,sans-serif", 1) for part in parts[1::2]]
    return (
        f'<svg viewBox="0 0 {width:g} {shown:g}" aria-hidden="true" '
        f'style="display:block;width:100%;height:auto;stroke-linejoin:round">{"".join(parts)}'
    )


def _shrink(markup: str, key: str, ids: dict[str, int]) -> str:
    def rename(m: re.Match[str]) -> str:
        return f"{m[1]}{key}-{ids.setdefault(m[2], len(ids))}"

    markup = re.sub(r"\s*\n\s*", "", markup).replace("xlink:href", "href")
    markup = re.sub(r'<g id="[^"]*"', "<g", markup)
    markup = re.sub(r'( id="|href="#|url\(#)([\w-]+)', rename, markup)
    markup = re.sub(r' [dxy]="[^"]*"', lambda m: re.sub(r"(?<=\.\d)\d+", "", m[0]), markup)
    return re.sub(r"(?:<use [^>]*/>){3,}", _share_style, markup)


def _share_style(markers: re.Match[str]) -> str:
    """A cloud of like markers states its style once."""
    styles = set(re.findall(r' style="[^"]*"', markers[0]))
    if len(styles) != 1:
        return markers[0]
    (style,) = styles
    return f"<g{style}>{markers[0].replace(style, '')}</g>"
