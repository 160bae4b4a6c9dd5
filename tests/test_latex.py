import base64
import io
import os
import shutil

import matplotlib as mpl
import nbformat
import pytest
from conftest import need
from PIL import Image

import ridge_helpers as rh
from ridge_helpers.figures import geometry
from tools import audit, lesson


def signature():
    return geometry.signature(*rh.data.pair(0), 1.0, 8.870776)


def engine(png):
    return Image.open(io.BytesIO(base64.b64decode(png))).info["Software"]


def program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


@pytest.fixture(autouse=True)
def no_setting_and_no_leak(monkeypatch):
    monkeypatch.delenv("RIDGE_LATEX", raising=False)
    before = dict(mpl.rcParams.copy())
    yield
    assert dict(mpl.rcParams.copy()) == before


def test_both_engines_draw_the_figure_and_print_the_same(monkeypatch):
    need("latex")
    typeset = signature()
    monkeypatch.setenv("RIDGE_LATEX", "off")
    plain = signature()
    assert (engine(typeset.still()), engine(plain.still())) == ("LaTeX", "mathtext")
    assert repr(typeset) == repr(plain)
    assert audit.faults(typeset) == audit.faults(plain) == []


def test_without_tex_it_falls_back_silently_unless_forced(monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert engine(signature().still()) == "mathtext"
    assert capfd.readouterr() == ("", "")
    assert "latex could not be found" in rh.latex_status()
    monkeypatch.setenv("RIDGE_LATEX", "on")
    with pytest.raises(RuntimeError, match="trial render failed"):
        signature()


def test_a_latex_program_is_not_enough(monkeypatch, tmp_path):
    need("latex")
    program(tmp_path, "latex", 'echo "! File type1ec.sty not found."; exit 1')
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert engine(signature().still()) == "mathtext"
    assert "type1ec.sty not found" in rh.latex_status()


def test_a_misspelt_setting_is_refused(monkeypatch):
    monkeypatch.setenv("RIDGE_LATEX", "yes")
    with pytest.raises(ValueError, match="auto, on or off"):
        signature()


def test_installing_turns_latex_on_without_a_restart(monkeypatch, tmp_path, capsys):
    need("latex")
    real = os.path.dirname(shutil.which("latex"))
    link = f"{shutil.which('ln')} -s {real}/* {tmp_path} 2>/dev/null"
    program(tmp_path, "apt-get", f'case "$*" in install*cm-super*dvipng*) {link};; esac; exit 0')
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert engine(signature().still()) == "mathtext"
    rh.install_latex()
    assert capsys.readouterr().out.endswith("LaTeX works.\n")
    assert engine(signature().still()) == "LaTeX"


def test_the_committed_figure_is_the_latex_one():
    notebook = nbformat.read(lesson.ROOT / "notebooks/03_constrained_kkt.ipynb", 4)
    (cell,) = [cell for cell in notebook.cells if cell.source.startswith("geometry.signature")]
    assert engine(cell.outputs[0].data["image/png"]) == "LaTeX", "see latex_setup.md, and rebuild"
