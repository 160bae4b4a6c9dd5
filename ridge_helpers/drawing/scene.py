"""A figure as a backdrop that is drawn once and a few artists that move over it."""

import base64
import io
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from html import escape
from pathlib import Path
from typing import Any, Self

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import TransformNode
from PIL import Image

from . import latex, layer, notebook, player, style
from .controls import Control
from .describe import describe
from .snapshot import snapshot

DPI = 150
SCREEN_DPI = 86  # CSS pixels to an inch of figure, where the window has room
CAPTION = 0.55  # inches under an explorer, where stills carry the read-out


class Scene:
    """A figure in the course's style. As a cell's last line it shows itself, sliders and all.

    Draw on `ax` or `axes` inside ``with Scene(title) as scene:``. The style holds only there.

    Parameters
    ----------
    title : the one point that the figure makes.
    panels, widths : how many axes stand side by side, and their relative widths.
    size : width and height in inches.
    tex : set the title, and any text given ``**scene.typeset``, by LaTeX where that works and by
        mathtext where not.
    """

    def __init__(
        self,
        title: str,
        panels: int = 1,
        *,
        widths: Sequence[float] | None = None,
        size: tuple[float, float] | None = None,
        tex: bool = False,
    ) -> None:
        self.title = title
        self.size = size or ((9, 5) if panels == 1 else (11, 5))
        self.pixels = round(SCREEN_DPI * self.size[0])
        self.rc = style.RC | (latex.RC if tex else {})
        self.rc["font.family"] = [*self.rc["font.family"], *style.OWN_FONT, *style.known_cjk()]
        self.typeset: dict[str, Any] = {"usetex": tex and latex.use_latex()}
        self.controls: dict[str, Control] = {}
        self.moving: list[Artist] = []
        self.readout = ""
        self._update: Callable[..., object] = lambda: None
        self._styled: ExitStack | None = None
        with mpl.rc_context(self.rc):
            # Not pyplot's figure, so nothing keeps it alive; at 72 dpi, as SVG counts in points.
            self.figure = Figure(self.size, dpi=72)
            FigureCanvasAgg(self.figure)
            grid = self.figure.subplots(1, panels, squeeze=False, width_ratios=widths)
            self.axes: list[Axes] = list(grid[0])
            self.ax = self.axes[0]
            look = self.typeset if tex else style.verbatim(title)
            self.heading = self.figure.suptitle(title, **look)
            self.caption = self.figure.text(0.5, 0.015, "", ha="center", va="bottom", size=12)

    def __enter__(self) -> Self:
        self._styled = ExitStack()
        self._styled.enter_context(mpl.rc_context(self.rc))
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        styled, self._styled = self._styled, None
        with styled or ExitStack():
            if failure is None:
                drawn = Scene, Artist, TransformNode
                self._update = snapshot(self._update, shared=drawn) or self._update
                self.settle()

    def explore(
        self, update: Callable[..., object], moving: Iterable[Artist], /, **controls: Control
    ) -> None:
        """Add controls. `update(**values)` sets the `moving` artists and returns the read-out."""
        with ExitStack() if self._styled else self:
            self._update, self.moving, self.controls = update, list(moving), controls
            for artist in self.moving:  # titles and axis labels keep their room
                artist.set(zorder=artist.get_zorder() + 100, in_layout=type(artist) is Text)

    def settle(self) -> None:
        """Lay the figure out for good, so that nothing shifts under the moving layer."""
        self.at()
        for ax in self.figure.axes:  # a tick has no words until it is asked for them
            ax.get_xticklabels(), ax.get_yticklabels()
        for text in self.figure.findobj(Text):
            style.make_drawable(text)
        self.figure.set_size_inches(self.size[0], self.size[1] + CAPTION * bool(self.controls))
        aspects = {ax: ax.get_aspect() for ax in self.figure.axes}
        for ax in aspects:  # a fixed aspect would hide the labels' need for room from the engine
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim(), aspect="auto")
        kept = self.size[1] / self.figure.get_figheight()
        engine = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.07, rect=(0, 1 - kept, 1, kept))
        engine.execute(self.figure)
        for ax, aspect in aspects.items():
            ax.set_aspect(aspect)
            ax.apply_aspect()

    def at(self, **values: Any) -> Self:
        """Put the picture at these values of its controls, and the others at their start."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"no control is called {min(unknown)!r}: try {list(self.controls)}")
        start = {name: control.values[control.start] for name, control in self.controls.items()}
        with mpl.rc_context(self.rc):
            self._move(start | values)
        return self

    def _move(self, values: dict[str, Any]) -> None:
        said = self._update(**values)
        self.readout = "" if said is None else str(said)
        for artist in self.moving:
            if isinstance(artist, Text):
                style.make_drawable(artist)

    def layers(self) -> layer.Layers:
        """The backdrop, and a function that draws the moving artists at the controls' values."""

        def frame(*values: Any) -> tuple[list[str], str]:
            self._move(dict(zip(self.controls, values, strict=True)))
            return layer.svg(self.moving, *self.figure.bbox.size, 72 * self.size[1]), self.readout

        rc = self.rc | {"svg.fonttype": "none"}  # outlines of glyphs are ten times the size
        size = 72 * self.size[0], 72 * self.size[1]
        return layer.Layers(list(self.controls.values()), size, self.backdrop(), rc, frame)

    def backdrop(self) -> str:
        """All that holds still, as the address of a PNG."""
        shown = [artist for artist in (*self.moving, self.caption) if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        try:
            image = self.image()
        finally:
            for artist in shown:
                artist.set_visible(True)
        image = image.crop((0, 0, image.width, round(DPI * self.size[1])))
        return f"data:image/png;base64,{_base64(image)}"

    def image(self, dpi: float = DPI) -> Image.Image:
        """The picture as it stands, in pixels."""
        out = io.BytesIO()
        self.save(out, format="tiff", dpi=dpi)  # uncompressed, so it costs nothing to read back
        return Image.open(out).convert("RGB")

    def still(self, *, hint: bool = False) -> str:
        """The picture as it stands, as a PNG in base64. A `hint` says how to get its controls."""
        image = self.image()
        return _base64(notebook.with_hint(image, DPI) if hint and self.controls else image)

    def save(self, file: str | Path | io.BytesIO, dpi: float = DPI, **options: Any) -> None:
        """Write the picture as it stands. The name's ending chooses PNG, SVG or PDF.

        A name ending in .html gets the whole explorer, as a page that needs no Python.
        """
        if str(file).endswith(".html"):
            head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            page = f"<!doctype html>{head}<title>{escape(self.title)}</title>{self.html()}"
            Path(str(file)).write_text(page, encoding="utf-8")
            return
        padded = re.sub(r"[\u2e80-\uffef]", "\\g<0>\0", self.readout)  # Chinese is twice as wide
        lines = textwrap.fill(padded, int(10 * self.size[0])).replace("\0", "")
        self.caption.set(text=lines, **style.verbatim(lines))
        with mpl.rc_context(self.rc):
            self.figure.savefig(file, dpi=dpi, **options)

    def __repr__(self) -> str:
        marks = [f"  {line}" for ax in self.figure.axes for line in describe(ax)]
        return "\n".join(filter(None, [f"Figure: {self.title}", self.readout, *marks]))

    def html(self, films: Sequence[player.Film | None] = (), still: str = "") -> str:
        """The scene as a player that needs no Python, of these `films` or else of its own."""
        films = films or [player.film(player.thinned(self.layers()))]
        self.at()
        source = f'src="data:image/png;base64,{still or self.still()}" alt="{escape(repr(self))}"'
        image = f'<img {source} width="{self.pixels}" style="max-width:100%">'
        return player.player([*filter(None, films)], image, self.pixels)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        mode = notebook.sliders()
        bundle: dict[str, Any] = {"image/png": self.still(hint=True), "text/plain": repr(self)}
        if self.controls:
            layers = player.thinned(self.layers()) if mode == "player" else self.layers()
            limited, track = mode == "auto", notebook.with_progress
            if mode != "live" and (film := player.film(layers, limited=limited, track=track)):
                bundle["text/html"] = self.html([film], bundle["image/png"])
            else:
                from .widgets import explorer  # slow to import, and seldom needed

                # Bundled by hand, since ipywidgets 7 would drop the still picture.
                view = explorer(layers, bundle["text/plain"], self.pixels).get_view_spec()
                bundle["application/vnd.jupyter.widget-view+json"] = view
        display(bundle, raw=True, metadata={"image/png": {"width": self.pixels}})


def _base64(image: Image.Image) -> str:
    # A palette makes the file a third of the size, and a figure has few colours to lose.
    out, image = io.BytesIO(), image.quantize(256, Image.Quantize.FASTOCTREE)
    image.putpalette([255 if level > 250 else level for level in image.getpalette() or []])
    image.save(out, "png")
    return base64.b64encode(out.getvalue()).decode()
