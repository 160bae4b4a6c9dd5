"""Rearrange a figure for an upright phone, where its type must keep its size."""

import re

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import offset_copy

from ridge_helpers import Scene
from ridge_helpers.drawing.snapshot import snapshot

WIDTH = 5.4  # inches: a point of type is then a pixel on a screen 390 pixels wide
PANEL, TITLE = 300, 360  # points left for the inside of a panel, and for a line of the title
# A word or a Chinese character, with the punctuation that must stay on its line.
UNBROKEN = re.compile(r"[（「“]*(?:[一-鿿]|[^\s一-鿿（「“]+)[，。：；？、）」”]*\s*")


def stacked(scene: Scene) -> Scene:
    """A copy of the scene for an upright phone."""
    if scene.figure.axes != scene.axes:
        raise ValueError(f"{scene.title!r} cannot be stacked: make its extra axes with inset_axes")
    copy = snapshot(scene)
    FigureCanvasAgg(copy.figure)
    copy.rc["svg.hashsalt"] = "stacked"  # both layouts are in one page, so their ids must differ
    with mpl.rc_context(scene.rc):
        copy.size = _stack(copy.figure, copy.heading)
        copy.settle()
    return copy


def _stack(figure: Figure, title: Text) -> tuple[float, float]:
    """Put the panels one under another, with their keys above them. Returns the size they need."""
    _wrap(title)
    heights, around = [], title.get_window_extent().height + 20
    for ax in figure.axes:
        _key_above(figure, ax)
        share = 0.75 if ax.axison else 1  # a panel of words cannot shrink
        fixed = PANEL * min(ax.get_data_ratio(), 0.85)
        heights.append(share * ax.bbox.height if ax.get_aspect() == "auto" else fixed)
        around += (ax.get_tightbbox() or ax.bbox).height - ax.bbox.height + 12
    grid = figure.add_gridspec(len(heights), height_ratios=heights)
    for ax, place in zip(figure.axes, grid, strict=True):  # type: ignore[call-overload]
        ax.set_subplotspec(place)
    return WIDTH, round((sum(heights) + around) / 72, 1)


def width(line: str, font: FontProperties) -> float:
    """In points, as the characters stand: a formula is not typeset."""
    return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]


def _wrap(title: Text) -> None:
    """Break the title into as few lines as fit, of even widths."""
    font = title.get_fontproperties()

    def filled(room: float) -> list[str]:
        lines: list[str] = []
        for piece in UNBROKEN.findall(title.get_text()):
            if lines and width((lines[-1] + piece).strip(), font) <= room:
                lines[-1] += piece
            else:
                lines.append(piece)
        return [line.strip() for line in lines]

    choices = [filled(room) for room in range(TITLE // 2, TITLE + 1, 20)]
    fewest = min(choices, key=len)
    title.set_text("\n".join(fewest))


def _key_above(figure: Figure, ax: Axes) -> None:
    """Set the legend again, above the panel and its title, in as many columns as fit."""
    if key := ax.get_legend():
        texts = key.get_texts()
        column = max(text.get_window_extent().width for text in texts) + 35
        lift = offset_copy(ax.transAxes, figure, y=20 * bool(ax.get_title()), units="points")
        ax.legend(
            list(filter(None, key.legend_handles)),
            [text.get_text() for text in texts],
            labelcolor=[text.get_color() for text in texts],
            ncols=max(int(PANEL // column), 1),
            loc="lower center",
            bbox_to_anchor=(0.5, 1),
            bbox_transform=lift,
            columnspacing=1,
            handlelength=1.4,
        )
