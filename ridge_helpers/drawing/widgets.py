"""The live explorer: stock ipywidgets over a scene's two layers, for ipywidgets 7 and 8."""

import secrets
from html import escape
from typing import TYPE_CHECKING

import ipywidgets as ui
from traitlets import Int

from .controls import Control
from .style import GREY, INK

if TYPE_CHECKING:
    from .scene import Scene

LABEL_WIDTH = "8.5em"
# A fixed height, so that the page never jumps. White like the figure, so that any theme reads.
READOUT = (
    '<div class="ridge-readout" style="height:3.1em;overflow:auto;padding:0 .6em;'
    "background:white;color:{color};font:15px/1.45 sans-serif;text-align:center;"
    'font-variant-numeric:tabular-nums">{text}</div>'
)


class _Slider(ui.SelectionSlider):
    """The stock slider, less the echo of each move that ipywidgets 8 sends ahead of the picture."""

    index = Int().tag(sync=True, echo_update=False)


def explorer(scene: "Scene") -> ui.VBox:
    """Controls above the picture. A move redraws and sends the moving layer alone.

    The front end holds back a control's next value until the kernel has dealt with the last, and
    then sends only the newest. Drawing inside the callback is therefore what prevents a backlog.
    """
    key = "r" + secrets.token_hex(3)
    inputs = {name: selector(control) for name, control in scene.controls.items()}
    stacked = {"grid_area": "1 / 1", "margin": "0", "min_width": "0"}
    backdrop = ui.HTML(
        f'<img src="{scene.backdrop()}" alt="{escape(repr(scene))}" '
        'style="display:block;width:100%">',
        layout=stacked,
    )
    front = ui.HTML(layout=stacked).add_class("ridge-layer")
    layer, _ = scene.frame(key)

    def draw(_: object) -> None:
        nonlocal layer
        values = {name: scene.controls[name].values[box.index] for name, box in inputs.items()}
        try:
            layer, text = scene.frame(key, **values)
            color = INK
        except Exception as error:  # raised from a callback, it would vanish into a log
            text, color = f"{type(error).__name__}: {error}", "#B00020"
        front.value = layer + READOUT.format(color=color, text=escape(text))

    def reset(_: object) -> None:
        for name, box in inputs.items():
            box.index = scene.controls[name].start

    draw(None)
    rows = []
    for name, box in inputs.items():
        box.observe(draw, "index")
        rows.append([box, _play(box)] if scene.controls[name].kind == "play" else [box])
    button = ui.Button(description="Reset", layout={"width": "5.5em", "flex": "none"})
    button.on_click(reset)
    panel = ui.VBox([ui.HBox(row) for row in rows], layout={"flex": "1", "min_width": "0"})
    picture = ui.GridBox([backdrop, front], layout={"grid_template_columns": "minmax(0, 1fr)"})
    layout = {"width": "100%", "max_width": f"{scene.pixels}px"}
    return ui.VBox([ui.HBox([panel, button]), picture], layout=layout).add_class("ridge-explorer")


def selector(control: Control) -> ui.Widget:
    shared = {"description": control.label, "options": control.texts, "index": control.start}
    if control.kind == "choice":
        style = {"description_width": LABEL_WIDTH, "button_width": "auto"}
        return ui.ToggleButtons(**shared, style=style).add_class("widget-inline-hbox")
    # The stock handle is white until it is touched, and a projector loses it.
    style = ui.SliderStyle(description_width=LABEL_WIDTH, handle_color=GREY)
    return _Slider(**shared, style=style, layout={"flex": "1", "width": "auto"})


def _play(slider: ui.SelectionSlider) -> ui.Play:
    play = ui.Play(value=slider.index, max=len(slider.options) - 1, interval=80)
    ui.jslink((slider, "index"), (play, "value"))
    return play
