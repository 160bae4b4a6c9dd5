"""Each notebook alone, on Colab's package versions, with no project, TeX or Chinese font."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from hands import work
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tools import languages, lesson, notebooks
from tools.browser import jupyter

DRIVE_ALL = """
import shutil, tempfile
from ridge_helpers.drawing.widgets import explorer
assert ui.__version__ == "7.7.1" and not shutil.which("latex")
assert rh.__file__.startswith(tempfile.gettempdir())
assert not rh.style.cjk_family()
scenes = [value for value in Out.values() if isinstance(value, rh.Scene) and value.controls]
assert sum(drive(explorer(scene.layers(), "", 900)) for scene in scenes)
"""
RUN_ALL = """
import nbclient, nbformat
client = nbclient.NotebookClient(nbformat.read("alone.ipynb", 4), timeout=600)
client.widget_registry.clear()  # as in tools/notebooks.py
nbformat.write(client.execute(), "alone.ipynb")
"""
NO_FONTS = """
from matplotlib import font_manager as fonts
fonts.findSystemFonts = lambda: []
fonts.fontManager.ttflist = [font for font in fonts.fontManager.ttflist if "mpl-data" in font.fname]
"""


@pytest.fixture
def python(monkeypatch):
    found = os.environ.get("RIDGE_COLAB_PYTHON")
    if not found:
        pytest.skip("needs RIDGE_COLAB_PYTHON, a Python with tests/colab-pins.txt installed")
    monkeypatch.setenv("PATH", str(Path(found).parent))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return found


def texts(cell):
    return "" if "widget" in lesson.tags(cell) else notebooks.printed(cell)


@pytest.mark.parametrize("lesson_dir", lesson.folders(), ids=lambda path: path.name)
@pytest.mark.parametrize("language", languages.NAMES)
def test_runs_alone_prints_the_same_and_its_explorers_move(language, lesson_dir, python, tmp_path):
    folder = lesson.ROOT / "notebooks" / languages.place(language)
    notebook = nbformat.read(folder / f"{lesson_dir.stem}.ipynb", 4)
    stored = [texts(cell) for cell in notebook.cells]
    drive = (lesson.ROOT / "tests/drive.py").read_text(encoding="utf-8")
    notebook.cells = [new_code_cell(NO_FONTS), *notebook.cells, new_code_cell(drive + DRIVE_ALL)]
    nbformat.write(notebook, tmp_path / "alone.ipynb")
    done = subprocess.run([python, "-c", RUN_ALL], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    cells = nbformat.read(tmp_path / "alone.ipynb", 4).cells[1:-1]
    assert [texts(cell) for cell in cells] == stored
    assert [
        c.source for c in cells if "widget-view" in str(c) and "widget" not in lesson.tags(c)
    ] == []
    assert all("image/png" in str(cell.outputs) for cell in cells if "widget" in lesson.tags(cell))


def test_a_notebook_saved_from_0_1_0_says_how_to_run_it_and_then_does(python, tmp_path):
    def run(interpreter):
        shutil.copy(lesson.ROOT / "tests/saved/lesson03_0.1.0.json", tmp_path / "old.ipynb")
        command = ["-m", "nbconvert", "--execute", "--allow-errors", "--inplace", "old.ipynb"]
        subprocess.run([interpreter, *command], cwd=tmp_path, check=True, capture_output=True)
        return nbformat.read(tmp_path / "old.ipynb", 4).cells

    assert "run `pip uninstall ridge-lessons`" in texts(run(sys.executable)[1])
    cells = run(python)  # which has no ridge-lessons installed
    assert not [o for cell in cells for o in cell.get("outputs", []) if o.output_type == "error"]
    assert any(texts(cell).startswith("Correct. It recovers lam") for cell in cells)


@pytest.fixture
def notebook_6(browser, python, tmp_path):
    shutil.copy(lesson.ROOT / "notebooks/04_gradient_descent.ipynb", tmp_path / "alone.ipynb")
    with jupyter(tmp_path, [python, "-m", "notebook"]) as server:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(server.format("notebooks/alone.ipynb"))
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status === 'ok'")
        page.wait_for_function("Boolean(Jupyter.WidgetManager)")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        page.wait_for_function(
            "!Jupyter.notebook.get_cells().some(c => c.input_prompt_number == '*')"
        )
        yield page


def test_players_work_in_notebook_6(notebook_6):
    expect(notebook_6.locator("ridge-player output")).to_have_count(4)
    kinds = [kind for player in notebook_6.locator("ridge-player").all() for kind in work(player)]
    assert set(kinds) == {"slider", "play", "choice"}


@pytest.fixture
def live(python, monkeypatch):
    monkeypatch.setenv("RIDGE_SLIDERS", "live")


def test_live_sliders_and_play_work_in_notebook_6(live, notebook_6):
    explorer = notebook_6.locator(".ridge-explorer").first
    readout = explorer.locator(".ridge-readout")
    for key, epoch in (("End", 120), ("Home", 0)):
        explorer.locator(".ui-slider-handle").press(key)
        expect(readout).to_contain_text(f"epoch {epoch}:")
    back = explorer.locator("img").bounding_box()
    assert explorer.locator("svg").bounding_box() == pytest.approx(back, abs=1)
    explorer.locator(".widget-play .fa-play").click()
    expect(readout).to_contain_text(re.compile(r"epoch 1\d:"), timeout=30_000)
    explorer.get_by_text("Reset").click()
    notebook_6.wait_for_timeout(1500)
    expect(readout).to_contain_text("epoch 30:")
    notebook_6.wait_for_timeout(1000)
    expect(readout).to_contain_text("epoch 30:")
