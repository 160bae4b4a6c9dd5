"""From a move of the mouse, in the middle of a drag, to the changed picture in JupyterLab.

The link has a delay. Every explorer is timed, beside the same figure live and under two peers.
"""

import argparse
import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Locator, Page

from ridge_helpers.drawing.controls import Control
from tools import browser, lesson
from tools.notebooks import METADATA

from . import relay

WAYS = {"default": 30, "live": 6, "interact": 6, "ipympl": 6}  # moves timed, after two to warm up
PICTURE = {
    "default": "ridge-player .layer svg",
    "live": ".ridge-layer svg",
    "interact": ".jp-RenderedImage img",
    "ipympl": "canvas",
}

# The clock stops at the first animation frame after the new picture is in the page and decoded.
PROBE = """
window.probe = {start: 0, times: []};
const shown = () => {
  const start = probe.start;
  probe.start = 0;
  if (start) requestAnimationFrame(() => probe.times.push(performance.now() - start));
};
for (const type of ['pointermove', 'pointerup'])  // a button acts when it is released
  addEventListener(type, event => { probe.start = event.timeStamp }, true);
const watcher = new MutationObserver(changes => {
  for (const node of changes.flatMap(change => [...change.addedNodes])) {
    if (node.matches?.('.ridge-layer svg, .layer svg')) shown();
    node.querySelector?.('.jp-RenderedImage img')?.decode().then(shown);
  }
});
window.watch = root => watcher.observe(root, {childList: true, subtree: true});
watch(document);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
  drawImage.call(this, image, ...rest);
  if (image instanceof HTMLImageElement) shown();
};
"""


def places(page: Page, way: str, row: int, control: Control) -> list[tuple[float, float]]:
    """Where the mouse goes: first to the control's handle or a button, then to other stops."""
    if way == "default":
        rows, track, handle = "ridge-player .track", "input", "input"
    else:
        rows = ".jp-OutputArea .widget-hslider, .widget-toggle-buttons"
        track, handle = ".noUi-base", ".noUi-handle"
    box = page.locator(rows).nth(row)
    if control.kind == "choice":
        buttons = box.locator("button").all()
        return [at(buttons[i], 0.5) for i in (control.start, control.start - 1)]
    if control.kind == "drag" and way == "default":
        x, y = at(page.locator("ridge-player circle").first, 0.5)
        return [(x, y), *((x - shift, y + shift) for shift in (25, 50, 75))]
    # Far enough apart for the slider with the fewest stops. A press on a track takes its handle.
    stops = [at(box.locator(track), share) for share in (0.05, 0.35, 0.65, 0.95)]
    return [at(box.locator(handle), 0.5), *stops]


def at(element: Locator, share: float) -> tuple[float, float]:
    box = element.bounding_box()
    assert box
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def measure(page: Page, way: str, row: int, control: Control) -> float:
    """The median milliseconds of a move with the mouse's button down, or of a click on a choice."""
    (first, *others), times = places(page, way, row, control), []
    is_dragged = control.kind != "choice"
    if is_dragged:
        page.mouse.move(*first)
        page.mouse.down()
        page.mouse.move(*others[-1])
        page.wait_for_timeout(1500)
    for place in islice(cycle(others if is_dragged else [*others, first]), WAYS[way] + 2):
        page.evaluate("probe.times = []")
        (page.mouse.move if is_dragged else page.mouse.click)(*place)
        page.wait_for_function(f"probe.times.length && {browser.IDLE}", polling=50, timeout=20_000)
        page.wait_for_timeout(60)
        times.append(page.evaluate("probe.times[0]"))
    if is_dragged:
        page.mouse.up()
        page.wait_for_timeout(500)
    return statistics.median(times[2:])


def time_lesson(page: Page, lesson_dir: Path) -> None:
    browser.run(page, f"from benchmarks import peers; scenes = peers.load({lesson_dir.name!r})")
    for number, scene in enumerate(lesson.scenes(lesson_dir)):
        results = {}
        for way in WAYS if scene.controls else ():
            browser.run(page, f"peers.{way}(scenes[{number}])")
            picture = page.locator(f".jp-OutputArea {PICTURE[way]}").last
            picture.evaluate("picture => watch(picture.getRootNode())")
            page.wait_for_timeout(700)
            for row, (name, control) in enumerate(scene.controls.items()):
                results[name, way] = measure(page, way, row, control)
        for name in scene.controls:
            ours, *others = (results[name, way] for way in WAYS)
            cells = [f"{ours:.1f}", *(f"{ms:.0f} ({ms / ours:.1f}x)" for ms in others)]
            print(f"| {' | '.join([lesson_dir.name[:2], scene.title, name, *cells])} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="starts of lessons' names; all by default")
    parser.add_argument("--delay", type=float, default=150, help="the round trip in ms (150)")
    given = parser.parse_args()
    print("| Lesson | Explorer | Control | default, ms | live | `interact` | ipympl |")
    print("|---|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        notebook = new_notebook(cells=[new_code_cell()], metadata=METADATA)
        nbformat.write(notebook, Path(folder, "bench.ipynb"))
        with browser.jupyter(Path(folder)) as server, browser.chromium() as chromium:
            port = urlsplit(server).port or 0
            distant = server.replace(f":{port}/", f":{relay.start(port, given.delay / 1000)}/")
            page = chromium.new_page(viewport={"width": 1500, "height": 1000})
            page.add_init_script(PROBE)
            browser.open_notebook(page, distant, "bench.ipynb")
            browser.run(page, f"import sys; sys.path.insert(0, {str(lesson.ROOT)!r})")
            for lesson_dir in lesson.folders(given.lessons):
                time_lesson(page, lesson_dir)


if __name__ == "__main__":
    main()
