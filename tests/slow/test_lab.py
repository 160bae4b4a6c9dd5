"""The explorers in a real JupyterLab."""

import re
import shutil
import time
from collections import Counter
from urllib.parse import urlsplit

import nbformat
import pytest
from hands import Mouse, within, work
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from benchmarks import relay
from tools import lesson, notebooks
from tools.browser import command, jupyter, open_notebook, run

SLOW = """
%env RIDGE_SLIDERS=live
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
PLAY = """
%env RIDGE_SLIDERS=live
import ridge_helpers as rh
with rh.Scene("Play") as scene:
    label = "the number of whole passes that have been made through the data"
    scene.explore(lambda a: a, [], a=rh.slider(label, range(5000), play=True))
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
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    for name in ("02_closed_form", "03_constrained_kkt"):
        shutil.copy(lesson.ROOT / f"notebooks/{name}.ipynb", folder)
    for name in ("slow", "play", "reset", "progress"):
        empty = new_notebook(cells=[new_code_cell()], metadata=notebooks.METADATA)
        nbformat.write(empty, folder / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def server(browser, folder):
    with jupyter(folder) as address:
        yield address


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1400, "height": 1000}) as opened:
        yield opened


def move_each(page):
    """Every control of lesson 3 follows the mouse and the keys."""
    players = page.locator("ridge-player")
    expect(players).to_have_count(5, timeout=60_000)
    kinds = [kind for player in players.all() for kind in work(player)]
    assert Counter(kinds) == {"slider": 4, "choice": 1, "ring": 2}


def test_a_saved_lesson_reopens_with_its_sliders_or_if_untrusted_its_stills(page, server, folder):
    name = "03_constrained_kkt.ipynb"
    open_notebook(page, server, name)
    command(page, "notebook:run-all-cells")
    move_each(page)
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    open_notebook(page, server, name)
    move_each(page)

    saved = nbformat.read(folder / name, 4)
    saved.cells[0].source += " Changed elsewhere, so no longer trusted."
    nbformat.write(saved, folder / "untrusted.ipynb")
    open_notebook(page, server, "untrusted.ipynb")
    stills = page.locator(".jp-OutputArea img")
    expect(stills).to_have_count(11, timeout=60_000)
    assert stills.evaluate_all("all => all.every(image => image.naturalWidth > 500)")
    assert page.get_by_role("slider").count() == 0


def test_live_play_needs_no_icon_font_and_stops_when_a_cell_is_run(page, server):
    open_notebook(page, server, "play.ipynb")
    run(page, PLAY)
    label, icon = (
        page.locator(".widget-hslider .widget-label"),
        page.locator(".widget-play .fa-play"),
    )
    assert label.evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1"
    )
    assert icon.evaluate("e => getComputedStyle(e, '::before').content") == '"Play"'
    icon.click()
    expect(page.locator(".ridge-readout")).to_have_text(re.compile(r"\d\d"), timeout=30_000)
    run(page, "import time; time.sleep(1)")
    readings = []
    for _ in range(2):
        page.wait_for_timeout(1000)
        run(page, "scene.readout")
        readings.append(page.locator(".jp-OutputArea-output").inner_text())
    assert readings[0] == readings[1]


def test_a_fast_drag_of_a_slow_live_explorer_leaves_no_backlog_and_never_blinks(page, server):
    open_notebook(page, server, "slow.ipynb")
    run(page, SLOW)
    explorer = page.locator(".ridge-explorer")
    expect(explorer.locator("svg")).to_be_visible()
    explorer.locator("img").evaluate("image => image.decode()")
    explorer.evaluate(WATCH)
    before = int(explorer.locator(".ridge-readout").inner_text().split()[3])
    track = explorer.locator(".noUi-base").bounding_box()
    explorer.locator(".noUi-handle").hover()
    start = time.monotonic()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=100)
    page.mouse.up()
    in_time = (time.monotonic() - start) / 0.4  # frames that the kernel could draw meanwhile
    readout = explorer.locator(".ridge-readout")
    expect(readout).to_contain_text("at 100 after", timeout=60_000)
    assert int(readout.inner_text().split()[3]) <= before + in_time + 2
    assert len(page.evaluate("[...looks]")) == 1

    widths = []
    for width in (1400, 800):
        page.set_viewport_size({"width": width, "height": 1000})
        page.wait_for_timeout(700)
        back = explorer.locator("img").bounding_box()
        assert explorer.locator("svg").bounding_box() == pytest.approx(back, abs=1)
        widths.append(back["width"])
    assert widths[1] < widths[0]


@pytest.mark.parametrize("name", ["02_closed_form", "03_constrained_kkt"])
def test_a_lessons_plain_slider_follows_a_click_a_drag_and_a_key(page, server, name):
    open_notebook(page, server, f"{name}.ipynb")
    command(page, "notebook:run-all-cells")
    box, mouse = page.locator(".widget-interact"), Mouse(page)
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    track, handle, image = (box.locator(part) for part in (".noUi-base", ".noUi-handle", "img"))
    for move in (
        lambda: mouse.click(within(track, 0.9)),
        lambda: mouse.drag(within(handle), within(track, 0.1)),
        lambda: handle.press("ArrowRight"),
    ):
        before = image.get_attribute("src")
        handle.hover()  # which waits for it to stop moving
        move()
        expect(image).not_to_have_attribute("src", before, timeout=30_000)


@pytest.mark.parametrize("delay", [0, 0.15])
def test_live_reset_during_play_always_returns_to_the_start(page, server, delay):
    port = urlsplit(server).port
    open_notebook(page, server.replace(f":{port}/", f":{relay.start(port, delay)}/"), "reset.ipynb")
    run(page, PLAY)
    readout = page.locator(".ridge-readout")
    for wait in range(0, 80, 14):  # at any moment between two steps
        page.locator(".widget-play .fa-play").click()
        expect(readout).to_have_text(re.compile(r"[3-9]|\d\d"), timeout=30_000)
        page.wait_for_timeout(wait)
        page.get_by_role("button", name="Reset").click()
        expect(readout).to_have_text("0")
        page.wait_for_timeout(700)
        expect(readout).to_have_text("0")
        expect(page.locator(".widget-hslider .widget-readout")).to_have_text("0")


def test_long_drawing_shows_its_progress_and_then_only_the_player(page, server):
    open_notebook(page, server, "progress.ipynb")
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.insert_text(SLOW.replace("=live", "=auto").replace("range(101)", "range(12)"))
    page.keyboard.press("Shift+Enter")
    output = page.locator(".jp-OutputArea").first
    expect(output).to_contain_text(re.compile(r"Drawing the frames.* of 12"), timeout=60_000)
    assert work(output.locator("ridge-player")) == ["slider"]
    expect(output.locator("progress")).to_have_count(0)
