"""Users' words in figures."""

import warnings

import matplotlib as mpl
import pytest
from matplotlib import font_manager

import ridge_helpers as rh
from ridge_helpers.drawing import style
from ridge_helpers.figures.paths import ridge_trace

NAMES = ["面积", "坪數", "$_%&#"]


@pytest.fixture(autouse=True)
def fonts_are_looked_up_afresh():
    style._cjk_family.cache_clear()
    yield
    style._cjk_family.cache_clear()


def complaints():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(2):
            scene = ridge_trace(*rh.data.three_features(), NAMES)
            scene.still()
    assert set(NAMES) <= {text.get_text() for text in scene.figure.findobj(mpl.text.Text)}
    return [str(warning.message) for warning in caught]


def test_chinese_and_tex_characters_are_drawn_even_if_the_learner_turns_latex_on():
    if not any("CJK" in path for path in font_manager.findSystemFonts()):
        pytest.skip("needs the Noto Sans CJK font")
    with mpl.rc_context({"text.usetex": True}):
        assert complaints() == []


def test_without_a_cjk_font_there_is_one_hint(monkeypatch):
    monkeypatch.setattr(style, "CJK_FONTS", ("No such font",))
    (hint,) = complaints()
    assert "Install Noto Sans CJK" in hint
