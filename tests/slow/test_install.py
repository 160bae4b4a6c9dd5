"""The package as it arrives from a wheel or a git address, used outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.request

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect
from programs import call, need

from tools import browser as browsers
from tools.lesson import ROOT
from tools.notebooks import METADATA

NOTEBOOKS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    need("git")
    folder = tmp_path_factory.mktemp("source")
    for name in ("ridge_helpers", "ridge_lessons", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        call(*git, *step)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def bin(request, source, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    target = f"git+{source.as_uri()}"
    if request.param == "wheel":
        call(sys.executable, "-m", "build", "--outdir", home, source)
        (target,) = home.glob("*.whl")
    call(sys.executable, "-m", "venv", home / "venv")
    call(home / "venv/bin/python", "-m", "pip", "install", "--no-compile", target)
    yield home / "venv/bin"
    shutil.rmtree(home)


def test_it_copies_the_lessons_keeps_a_learners_file_and_a_lesson_runs(bin, tmp_path):
    folder = tmp_path / "my lessons"
    folder.mkdir()
    (folder / NOTEBOOKS[0]).write_text("mine")
    said = call(bin / "ridge-lessons", folder, "--no-open", cwd=tmp_path)
    assert f"kept your {NOTEBOOKS[0]}" in said and (folder / NOTEBOOKS[0]).read_text() == "mine"
    for name in NOTEBOOKS[1:]:
        assert (folder / name).read_bytes() == (ROOT / "notebooks" / name).read_bytes()
    call(bin / "python", "-m", "nbconvert", "--execute", "--inplace", NOTEBOOKS[-1], cwd=folder)


def test_it_opens_jupyterlab_in_the_folder(bin, tmp_path):
    own = {"JUPYTER_RUNTIME_DIR": str(tmp_path), "JUPYTER_TOKEN": "secret", "BROWSER": "true"}
    with subprocess.Popen([bin / "ridge-lessons"], cwd=tmp_path, env=os.environ | own) as server:
        try:
            address = browsers.address(tmp_path, server)
            listing = urllib.request.urlopen(f"{address}api/contents?token=secret").read().decode()
        finally:
            server.terminate()
    assert all(name in listing for name in NOTEBOOKS)


def test_a_file_in_the_folders_place_is_named_and_kept(bin, tmp_path):
    (tmp_path / "taken").write_text("mine")
    done = subprocess.run(
        [bin / "ridge-lessons", tmp_path / "taken"], capture_output=True, text=True
    )
    assert done.returncode == 1 and "cannot copy the lessons to" in done.stderr
    assert (tmp_path / "taken").read_text() == "mine"


@pytest.mark.parametrize("route", ["requirements.txt", "environment.yml", "Makefile"])
def test_python_starts_in_any_locale_after_an_install_from_a_chinese_folder(
    route, source, tmp_path
):
    (target,) = set(re.findall(r"(?m)(?:^|- |install )((?:-e )?\.)$", (ROOT / route).read_text()))
    clone, python = shutil.copytree(source, tmp_path / "桌面"), tmp_path / "venv/bin/python"
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    call(python, "-m", "pip", "install", "--no-deps", "editables", *target.split(), cwd=clone)
    # Like Big5 and GBK, ASCII cannot decode such a path. Only ASCII is on every machine.
    ascii = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    call(python, "-c", "pass", env=ascii)
    call(python, "-c", "import ridge_lessons", cwd=tmp_path)


def test_the_lowest_declared_versions_give_working_sliders(browser, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [line.replace(">=", "==") for line in project["dependencies"]]
    python = tmp_path / "venv/bin/python"
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    call(python, "-m", "pip", "install", "--no-compile", *lowest)
    set_up = nbformat.read(ROOT / "notebooks/03_constrained_kkt.ipynb", 4).cells[1].source
    show = "import ridge_helpers as rh; from ridge_helpers.figures import geometry\n"
    show += "geometry.by_budget(*rh.data.pair(0), C=1)"
    cells = [set_up, show, "%env RIDGE_SLIDERS=live", show]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=METADATA)
    nbformat.write(notebook, tmp_path / "lowest.ipynb")
    lab = [python, "-m", "jupyterlab", *browsers.QUIET_LAB]
    with browsers.jupyter(tmp_path, lab) as server, browser.new_page() as page:
        page.set_viewport_size({"width": 1400, "height": 2200})
        browsers.open_notebook(page, server, "lowest.ipynb")
        browsers.command(page, "notebook:run-all-cells")
        for handle, readout in (("input", "output"), (".noUi-handle", ".ridge-readout")):
            page.locator(f".jp-OutputArea {handle}").press("ArrowRight")
            expect(page.locator(f".jp-OutputArea {readout}")).to_contain_text("C = 1.05,")
    shutil.rmtree(tmp_path / "venv")
