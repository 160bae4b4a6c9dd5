"""The explorers in a real JupyterLab."""

import shutil
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tools import lesson, notebooks
from tools.browser import command, jupyter, open_notebook, run

SLOW = """
import time, ridge_helpers as rh
with rh.Scene("Slow") as scene:
    scene.ax.set(xlim=(0, 100))
    dot, seen = rh.marks.point(scene.ax, (0, 0), "dot", rh.style.RIDGE), []
    def update(a):
        time.sleep(0.4)
        seen.append(a)
        rh.marks.move((a, 0), dot)
        return f"at {a} after {len(seen)} frames"
    scene.explore(update, [dot], a=rh.slider("a", range(101)))
scene
"""
WATCH = """explorer => {
  window.looks = new Set();
  const look = () => {
    looks.add(`${explorer.offsetHeight} ${explorer.querySelectorAll('img, svg use').length}`);
    requestAnimationFrame(look);
  };
  look();
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(lesson.ROOT / "notebooks", folder, dirs_exist_ok=True)
    empty = new_notebook(cells=[new_code_cell()], metadata=notebooks.METADATA)
    nbformat.write(empty, folder / "empty.ipynb")
    with jupyter(folder) as address:
        yield address


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1400, "height": 1000}) as opened:
        yield opened


def test_a_lesson_runs_and_each_slider_moves_its_own_picture_alone(page, server):
    open_notebook(page, server, "03_constrained_kkt.ipynb")
    command(page, "notebook:run-all-cells")
    explorers, layers = page.locator(".ridge-explorer"), page.locator(".ridge-layer svg")
    expect(layers).to_have_count(4)
    for i, explorer in enumerate(explorers.all()):
        before = [layer.inner_html() for layer in layers.all()]
        readout = explorer.locator(".ridge-readout")
        start = readout.text_content()
        explorer.scroll_into_view_if_needed()
        explorer.locator(".noUi-handle").press("ArrowRight")
        expect(readout).not_to_have_text(start)
        changed = [
            layer.inner_html() != old for layer, old in zip(layers.all(), before, strict=True)
        ]
        assert changed == [j == i for j in range(4)]
        explorer.get_by_text("Reset").click()
        expect(readout).to_have_text(start)


def test_a_fast_drag_on_a_slow_kernel_leaves_no_backlog_and_never_blinks(page, server):
    open_notebook(page, server, "empty.ipynb")
    run(page, SLOW)
    explorer = page.locator(".ridge-explorer")
    expect(explorer.locator("svg")).to_be_visible()
    explorer.locator("img").evaluate("image => image.decode()")
    explorer.evaluate(WATCH)
    track = explorer.locator(".noUi-base").bounding_box()
    explorer.locator(".noUi-handle").hover()
    start = time.monotonic()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=100)
    page.mouse.up()
    in_time = (time.monotonic() - start) / 0.4  # frames that the kernel could draw meanwhile
    readout = explorer.locator(".ridge-readout")
    expect(readout).to_contain_text("at 100 after", timeout=60_000)
    assert int(readout.inner_text().split()[3]) <= 3 + in_time + 2  # three precede the drag
    assert len(page.evaluate("[...looks]")) == 1

    widths = []
    for width in (1400, 800):
        page.set_viewport_size({"width": width, "height": 1000})
        page.wait_for_timeout(700)
        back = explorer.locator("img").bounding_box()
        assert explorer.locator("svg").bounding_box() == pytest.approx(back, abs=1)
        widths.append(back["width"])
    assert widths[1] < widths[0]
