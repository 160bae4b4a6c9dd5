"""Small explorers, and what a notebook receives when one is shown."""

import base64
import gzip
import json
import re
from html import unescape
from unittest import mock

import ridge_helpers as rh
from ridge_helpers.drawing.widgets import explorer

WIDGET = "application/vnd.jupyter.widget-view+json"


def dot(title="A dot", **controls):
    """The first control moves a dot across, and the read-out lists every control's value."""
    with rh.Scene(title) as scene:
        scene.ax.set(xlim=(0, 10), ylim=(0, 10))
        (mark,) = scene.ax.plot([], [], "o", color="red", markersize=30, label="dot")

        def update(**values):
            if (x := next(iter(values.values()))) == 13:
                raise ValueError("unlucky")
            mark.set_data([x], [5])
            return " ".join(map(str, values.values()))

        scene.explore(update, [mark], **controls)
    return scene


def three():
    return dot(
        lam=rh.slider("penalty", range(1, 6), 2),
        shape=rh.choice("shape", ["a", "b"], "b"),
        epoch=rh.slider("epoch", range(4), 1, play=True),
    )


def dragged():
    with rh.Scene("A point", 2) as scene:
        dots = [rh.marks.point(ax, (0, 0), "dot", rh.style.RIDGE) for ax in scene.axes]
        for ax in scene.axes:
            ax.set(xlim=(-1, 10), ylim=(-1, 6))

        def update(point):
            rh.marks.move(point, *dots)
            return point

        x, y = rh.slider("across", range(10), 2), rh.slider("up", range(6), 3)
        scene.explore(update, dots, point=rh.drag("point", scene.axes, x, y))
    return scene


def every_kind():
    """Each kind of control moves a mark of its own."""
    with rh.Scene("Every kind") as scene:
        scene.ax.set(xlim=(-1, 9), ylim=(-1, 6))
        marks = [rh.marks.point(scene.ax, (0, 0), "dot", rh.style.RIDGE) for _ in range(3)]

        def update(epoch, side, point):
            for mark, place in zip(marks, [(epoch / 4, 0), (side, -0.5), point], strict=True):
                rh.marks.move(place, mark)
            return f"{epoch} {side} {point}"

        x, y = rh.slider("across", [3, 4, 5], 4), rh.slider("up", range(1, 5), 4)
        scene.explore(
            update,
            marks,
            epoch=rh.slider("epoch", range(30), 2, play=True),
            side=rh.choice("side", [0, 8]),
            point=rh.drag("point", scene.ax, x, y),
        )
    return scene


def shown(scene):
    with mock.patch("IPython.display.display") as display:
        scene._ipython_display_()
    return display.call_args.args[0]


def live(scene):
    return explorer(scene.layers(), repr(scene), scene.pixels)


def film(html):
    """A player's controls, and the frames of its first layout."""
    outline = json.loads(unescape(re.search('data-outline="(.*?)"', html)[1]))
    packed = re.search('data-frames="(.*?)"', html)[1]
    return outline | json.loads(gzip.decompress(base64.b64decode(packed)))[0]
