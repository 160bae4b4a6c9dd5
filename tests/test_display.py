"""What a notebook receives when a figure is shown."""

import base64
import io
import itertools
from unittest import mock

import numpy as np
import pytest
from course import every_lesson, run
from PIL import Image
from toys import WIDGET, shown, three

from ridge_helpers.drawing import notebook, player


@pytest.fixture
def slow_computer(monkeypatch):
    """A minute passes whenever a clock is read. Gives the progress bar's handle."""
    monkeypatch.delenv("RIDGE_SLIDERS", raising=False)
    for clock in ("monotonic", "perf_counter", "time"):
        monkeypatch.setattr(f"time.{clock}", itertools.count(step=60).__next__)
    with mock.patch("IPython.display.DisplayHandle") as handle:
        yield handle.return_value


@every_lesson
def test_a_slow_computer_draws_every_explorer_ahead_by_default(folder, request):
    explorers = [scene for scene in run(folder).scenes if scene.controls]
    request.getfixturevalue("slow_computer")
    for scene in explorers:
        assert shown(scene).keys() == {"image/png", "text/plain", "text/html"}, scene.title


def test_a_slow_computer_shows_progress_and_then_the_same_explorer(request, capsys):
    usual = shown(three())
    bar = request.getfixturevalue("slow_computer")
    assert shown(three()) == usual and capsys.readouterr() == ("", "")
    *_, last, erased = (call.args[0] for call in bar.update.call_args_list)
    assert bar.display.call_count == 1 and erased == notebook.ERASED
    assert 'value="39" max="40"' in last["text/html"] and "39 of 40" in last["text/html"]


@pytest.mark.parametrize(
    ("setting", "limit", "kind"),
    [
        ("", {"FRAMES": 40}, "text/html"),
        ("", {"FRAMES": 39}, WIDGET),
        ("", {"BYTES": 1000}, WIDGET),
        ("live", {}, WIDGET),
        ("player", {"FRAMES": 39, "BYTES": 1000}, "text/html"),
    ],
)
def test_frames_are_drawn_ahead_unless_they_are_too_large(setting, limit, kind, monkeypatch):
    monkeypatch.setenv("RIDGE_SLIDERS", setting)
    for name, value in limit.items():
        monkeypatch.setattr(player, name, value)
    bundle = shown(three())
    assert bundle.keys() == {"image/png", "text/plain", kind} and "2 b 1" in bundle["text/plain"]


def test_a_misspelt_setting_is_refused(monkeypatch):
    monkeypatch.setenv("RIDGE_SLIDERS", "lvie")
    with pytest.raises(ValueError, match="auto, live or player"):
        shown(three())


def test_only_an_explorers_still_in_a_notebook_has_a_line_on_how_to_get_its_controls():
    scene = three()
    still = Image.open(io.BytesIO(base64.b64decode(shown(scene)["image/png"])))
    line = np.asarray(still.convert("L"))[scene.image().height :]
    inked = np.flatnonzero(line.min(axis=0) < 100)
    assert inked[0] > 0 and inked[-1] - inked[0] > still.width / 2 and inked[-1] < still.width - 1
    scene.explore(lambda: None, [])
    assert shown(scene)["image/png"] == scene.still()
