"""Make a kernel show each figure in all the layouts that the site and the slides need."""

from typing import Any

import matplotlib as mpl
from IPython import get_ipython
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ridge_helpers import Scene
from ridge_helpers.drawing import player
from ridge_helpers.drawing.controls import Control
from ridge_helpers.drawing.snapshot import snapshot

from . import phone

SLIDE = "application/vnd.ridge-lessons.slide+json"
# At this size in inches, the room under a slide's text shows LEAST_POINTS of type as 20 pixels.
WIDTH, HEIGHT, LEAST_POINTS = 11, 4.2, 13


def install() -> None:
    def show(scene: Scene) -> None:
        display(bundle(scene), raw=True, metadata={"image/png": {"width": scene.pixels}})

    get_ipython().display_formatter.ipython_display_formatter.for_type(Scene, show)


def bundle(scene: Scene) -> dict[str, Any]:
    # A list, since a stored notebook sorts the keys of a dictionary.
    controls = [(name, _stops(control)) for name, control in scene.controls.items()]
    flat = flattened(scene)
    html = flat.html([player.film(flat.layers())])
    return {
        "image/png": scene.still(hint=True),
        "text/plain": repr(scene),
        "text/html": for_site(scene),
        SLIDE: {"html": html, "title": scene.title, "controls": controls},
    }


def for_site(scene: Scene) -> str:
    """A player that also has a layout for a phone."""
    return scene.html([player.film(view.layers()) for view in (scene, phone.stacked(scene))])


def flattened(scene: Scene) -> Scene:
    """A copy of the scene that fits under a few lines of text. The slide shows its title."""
    copy = snapshot(scene)
    FigureCanvasAgg(copy.figure)
    copy.heading.set(visible=False, in_layout=False)
    copy.size = WIDTH if len(scene.axes) > 1 else min(scene.size[0], WIDTH), HEIGHT
    with mpl.rc_context(scene.rc):
        copy.settle()
    return copy


def _stops(control: Control) -> dict[str, Any]:
    """A control's start, and each of its stops as a lesson names it: by what the control shows."""
    names: list[Any] = control.texts
    if control.kind == "drag":
        across, up = (_stops(part)["names"] for part in control.parts)
        names = [[x, y] for x in across for y in up]
    elif control.kind != "choice":
        names = [float(text) for text in names]
    return {"start": control.start, "names": names}
