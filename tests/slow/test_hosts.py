"""Each kind of control, worked by hand in each place where a player is shown."""

import sys
from html import escape

import nbformat
import pytest
from cells import figure, prose
from hands import CONTROLS, Finger, Mouse, within, work
from nbformat.v4 import new_code_cell, new_notebook
from pages import deck_of
from playwright.sync_api import expect
from toys import every_kind

from tools import browser as browsers
from tools import lesson, notebooks

SHOW = f"import sys; sys.path.insert(0, {str(lesson.ROOT / 'tests')!r})\n"
SHOW += "import toys; toys.every_kind()"
SERVERS = {
    "jupyterlab": ("lab/workspaces/{name}/tree/{name}.ipynb", ["jupyterlab", *browsers.QUIET_LAB]),
    "notebook": ("notebooks/{name}.ipynb", ["notebook", "--expose-app-in-browser"]),
}
ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"


@pytest.fixture(scope="module")
def browser(any_browser):
    return any_browser


@pytest.fixture(scope="module", params=SERVERS)
def jupyter(request, tmp_path_factory):
    folder, (path, command) = tmp_path_factory.mktemp(request.param), SERVERS[request.param]
    with browsers.jupyter(folder, [sys.executable, "-m", *command]) as server:
        yield folder, server.format(path)


@pytest.fixture
def page(browser):
    touch = browser.browser_type.name == "chromium"  # Playwright makes no touches in Firefox
    page = browser.new_page(viewport={"width": 1280, "height": 1000}, has_touch=touch)
    page.set_default_timeout(60_000)
    yield page
    page.close()


def check(page, player):
    is_chromium = page.context.browser.browser_type.name == "chromium"
    for hand in (Mouse, Finger) if is_chromium else (Mouse,):
        assert set(work(player, hand(page))) == CONTROLS.keys()


def test_a_saved_page(page, tmp_path):
    every_kind().save(tmp_path / "saved.html")
    page.goto((tmp_path / "saved.html").as_uri())
    check(page, page.locator("ridge-player"))


def test_a_sandboxed_frame_of_another_origin_as_in_colab(page):
    inner = escape(f"<!doctype html>{every_kind().html()}")
    page.set_content(f'<iframe sandbox="allow-scripts" width=900 height=900 srcdoc="{inner}">')
    check(page, page.frame_locator("iframe").locator("ridge-player"))


def test_a_deck(page, packages, tmp_path):
    deck = deck_of(tmp_path, [prose("> Why?", slide="Predict"), figure(every_kind())])
    page.goto(deck.as_uri())
    page.wait_for_function("Reveal.isReady()")
    page.keyboard.press("PageDown")
    check(page, page.locator("ridge-player"))
    assert page.evaluate("Reveal.getIndices().h") == 1


def test_a_notebook_which_also_keeps_its_own_keys(page, jupyter):
    (folder, address), name = jupyter, page.context.browser.browser_type.name
    cells = [new_code_cell(source) for source in (SHOW, "1", "2")]
    nbformat.write(new_notebook(cells=cells, metadata=notebooks.METADATA), folder / f"{name}.ipynb")
    page.goto(address.format(name=name))
    page.wait_for_function(browsers.IDLE)
    browsers.command(page, "notebook:run-cell")
    player = page.locator("ridge-player")
    check(page, player)
    assert page.evaluate(ACTIVE) == 0  # the arrow keys did not also choose another cell

    for count, control in enumerate(["input", "circle"], start=1):
        handle = player.locator(control).first
        handle.hover()  # which scrolls to it, and waits until the notebook has stopped scrolling
        Mouse(page).drag(within(handle), within(handle) + (40, 0))
        page.keyboard.press("Control+s")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        assert nbformat.read(folder / f"{name}.ipynb", 4).cells[0].execution_count == count
        page.keyboard.press("Escape")
        expect(page.locator(".jp-Cell").first).to_be_focused()
        Mouse(page).drag(within(handle), within(handle) - (40, 0))
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt").first).to_have_text(f"[{count + 1}]:")
        assert page.evaluate(ACTIVE) == 1
        expect(player).to_have_attribute("aria-busy", "false")
