"""Users' words in figures."""

import warnings
from unittest import mock

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import font_manager
from toys import shown, three

import ridge_helpers as rh
from ridge_helpers.drawing import style
from ridge_helpers.figures.paths import ridge_trace

NAMES = ["面积", "坪數", "$_%&#"]


@pytest.fixture(autouse=True)
def fonts_are_looked_up_afresh():
    style.cjk_family.cache_clear()
    yield
    style.cjk_family.cache_clear()


def need_cjk_font():
    if not any("CJK" in path for path in font_manager.findSystemFonts()):
        pytest.skip("needs the Noto Sans CJK font")


def complaints():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(2):
            scene = ridge_trace(np.eye(4, 3), range(4), NAMES)
            scene.still()
    assert set(NAMES) <= {text.get_text() for text in scene.figure.findobj(mpl.text.Text)}
    return [str(warning.message) for warning in caught]


def test_chinese_and_tex_characters_are_drawn_even_if_the_learner_turns_latex_on():
    need_cjk_font()
    with mpl.rc_context({"text.usetex": True}):
        assert complaints() == []


def test_without_a_cjk_font_there_is_one_hint(monkeypatch):
    monkeypatch.setattr(style, "CJK_FONTS", ("No such font",))
    (hint,) = complaints()
    assert "Install Noto Sans CJK" in hint


@pytest.mark.parametrize("words", ["面积", "面积 ($m^2$)"])
@pytest.mark.parametrize("tex", [False, True])
def test_chinese_is_drawn_wherever_a_user_puts_it(words, tex, caplog):
    if not style.cjk_family():
        pytest.skip("needs the Noto Sans CJK font")
    with warnings.catch_warnings(action="error"):
        with rh.Scene(words, tex=tex) as scene:
            scene.ax.bar(["甲", "乙"], [1, 2], label=words)
            scene.ax.set_xlabel(words, **scene.typeset)
            scene.ax.legend()
        scene.still()
    assert "glyph" not in caplog.text.lower()


@pytest.fixture
def asked(monkeypatch):
    """As if matplotlib had made its list with no Chinese font. Counts questions to the system."""
    listed = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", listed)
    with mock.patch.object(
        font_manager, "findSystemFonts", wraps=font_manager.findSystemFonts
    ) as spy:
        yield spy


def test_the_system_is_not_asked_for_fonts_when_all_text_has_one(asked):
    shown(three())
    assert asked.call_count == 0


@pytest.mark.parametrize("place", ["title", "tick", "moving"])
def test_the_system_is_asked_once_when_some_text_has_no_font(asked, place):
    need_cjk_font()
    asked.reset_mock()
    with warnings.catch_warnings(action="error"):
        with rh.Scene("面积" if place == "title" else "area") as scene:
            scene.ax.bar(["甲" if place == "tick" else "a"], [1])
            label = scene.ax.text(0, 0.5, "")
            words = ["a", "乙" if place == "moving" else "b"]
            scene.explore(lambda s: label.set_text(s), [label], s=rh.choice("s", words))
        scene.at(s=words[1]).still()
    assert asked.call_count == 1
