"""The live explorer: stock ipywidgets over a scene's two layers, for ipywidgets 7 and 8."""

import secrets
from html import escape
from pathlib import Path

import ipywidgets as ui
import matplotlib as mpl
from IPython import get_ipython

from .controls import Control
from .layer import Layers

READOUT = '<div class="ridge-readout {kind}">{text}</div>'


def explorer(layers: Layers, alt: str, pixels: int) -> ui.VBox:
    """Controls above the picture. A move redraws and sends the moving layer alone.

    The front end holds back a control's next value until the kernel has dealt with the last, and
    then sends only the newest. Drawing inside the callback is therefore what prevents a backlog.
    """
    rc = layers.rc | {"svg.hashsalt": secrets.token_hex(4)}  # so that its ids are its own
    parts = [part for control in layers.controls for part in control.parts or [control]]
    boxes = [selector(part) for part in parts]
    stacked = {"grid_area": "1 / 1", "margin": "0", "min_width": "0"}
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    image = f'<style>{style}</style><img src="{layers.backdrop}" alt="{escape(alt)}">'
    backdrop = ui.HTML(image, layout=stacked)
    front = ui.HTML(layout=stacked).add_class("ridge-layer")
    pieces: list[str] = []

    def draw(_: object) -> None:
        chosen = (part.values[box.index] for part, box in zip(parts, boxes, strict=True))
        values = [
            (next(chosen), next(chosen)) if c.parts else next(chosen) for c in layers.controls
        ]
        try:
            with mpl.rc_context(rc):
                pieces[:], text = layers.frame(*values)
            kind = ""
        except Exception as error:  # raised from a callback, it would vanish into a log
            text, kind = f"{type(error).__name__}: {error}", "ridge-error"
        front.value = "".join(pieces) + READOUT.format(kind=kind, text=escape(text))

    def reset(_: object) -> None:
        for part, box in zip(parts, boxes, strict=True):
            box.index = part.start

    draw(None)
    button = ui.Button(description="Reset", layout={"width": "5.5em", "flex": "none"})
    button.on_click(reset)
    rows = []
    for part, box in zip(parts, boxes, strict=True):
        box.observe(draw, "index")
        rows.append(ui.HBox([box, _play(box, button)] if part.kind == "play" else [box]))
    panel = ui.VBox(rows, layout={"flex": "1", "min_width": "0"})
    picture = ui.GridBox([backdrop, front], layout={"grid_template_columns": "minmax(0, 1fr)"})
    layout = {"width": "100%", "max_width": f"{pixels}px"}
    return ui.VBox([ui.HBox([panel, button]), picture], layout=layout).add_class("ridge-explorer")


def selector(control: Control) -> ui.Widget:
    shared = {"description": control.label, "options": control.texts, "index": control.start}
    if control.kind == "choice":
        return ui.ToggleButtons(**shared).add_class("widget-inline-hbox")
    return ui.SelectionSlider(**shared, layout={"flex": "1", "width": "auto"})


def _play(slider: ui.SelectionSlider, reset: ui.Button) -> ui.Play:
    """Linked through the kernel, as `jslink` fails in Colab. Reset or running a cell stops it."""
    play = ui.Play(value=slider.index, max=len(slider.options) - 1, interval=80, show_repeat=False)
    ui.dlink((slider, "index"), (play, "value"))
    playing = "playing" if play.has_trait("playing") else "_playing"  # ipywidgets 8, or 7

    def step(_: object) -> None:
        if getattr(play, playing):
            slider.index = play.value
        else:  # the browser sent this step before it heard that Play had stopped
            play.value = slider.index

    def stop(*_: object) -> None:
        setattr(play, playing, False)

    play.observe(step, "value")
    reset.on_click(stop)
    if shell := get_ipython():
        shell.events.register("pre_run_cell", stop)
    return play
