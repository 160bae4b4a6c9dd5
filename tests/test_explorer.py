"""The generic explorer, and every lesson's figures through it."""

import gc
import math
import re
import threading
import tracemalloc
from xml.etree import ElementTree

import ipywidgets as ui
import matplotlib as mpl
import numpy as np
import pytest
from course import every_lesson, run
from drive import drive, front, selectors, within
from toys import dot, dragged, film, live, shown, three

import ridge_helpers as rh
from ridge_helpers.drawing import player
from tools import audit, lesson


def toy(place=lambda a: (a, 0.5), words="dot", listed=True):
    with rh.Scene("A dot") as scene:
        scene.ax.set(xlim=(0, 1), ylim=(0, 1))
        dot = rh.marks.point(scene.ax, (0, 0), "dot", rh.style.RIDGE)
        name = rh.marks.label(scene.ax, words, (0, 0), **rh.style.verbatim(words))

        def update(a):
            rh.marks.move(place(a), dot, name)
            return f"{words} at {a}"

        moving = [dot, name] if listed else [name]
        scene.explore(update, moving, a=rh.slider("a", np.linspace(0.1, 0.8, 8), 0.3))
    return scene


@every_lesson
def test_every_figure_passes_the_audit_and_every_control_reaches_both_ends(folder):
    before = dict(mpl.rcParams.copy())
    scenes = [scene.at() for scene in run(folder).scenes]
    checks = audit.faults, audit.phone_faults, audit.slide_faults
    assert [fault for scene in scenes for check in checks for fault in check(scene)] == []
    assert sum(drive(live(scene)) for scene in scenes if scene.controls)
    assert dict(mpl.rcParams.copy()) == before
    frames = [math.prod(len(c.values) for c in scene.controls.values()) for scene in scenes]
    assert max(frames) <= 1000, "too many to draw ahead quickly"


def test_the_audit_sees_type_that_is_too_small_for_a_phone_or_a_slide():
    scene = toy()
    assert audit.phone_faults(scene) == []
    scene.ax.set_xlabel("tiny", size=10)
    assert audit.phone_faults(scene) == ["on a phone, A dot: 'tiny' is too small"]
    assert audit.slide_faults(scene) == ["on a slide, A dot: 'tiny' is too small"]


def test_the_audit_sees_a_slider_and_a_read_out_that_round_differently():
    faults = audit.faults(dot(x=rh.slider("x", [1, 2, 10 / 3])))
    assert faults == [
        "A dot: the slider shows 3.33, and the read-out has other digits {'x': 3.33333}"
    ]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"words": "a label that is far too long to fit"}, "leaves the figure"),
        ({"place": lambda a: (a, 1), "words": "dot\ndot"}, "overlaps 'A dot'"),
        ({"listed": False}, "not listed as moving"),
        ({"place": lambda a: (0.5, 0.5)}, "does not change the picture"),
    ],
)
def test_the_audit_sees_a_fault(options, fault):
    assert audit.faults(toy()) == []
    assert any(fault in found for found in audit.faults(toy(**options)))


def test_the_text_is_read_off_the_picture():
    assert repr(toy(lambda a: (a, 2 * a))) == "Figure: A dot\ndot at 0.3\n  dot: at (0.3, 0.6)"


def test_an_error_appears_under_the_last_good_picture():
    view = live(toy(lambda a: (a, 0.1 / (a < 0.75))))
    picture = front(view).value.partition("</svg>")[0]
    selectors(view)[0].index = 7
    assert front(view).value.startswith(picture) and "ZeroDivisionError" in front(view).value
    selectors(view)[0].index = 0
    assert "Error" not in front(view).value


def test_two_views_of_a_scene_share_no_id_style_or_state():
    scene = toy()
    views = live(scene), live(scene)
    first, second = (front(view).value for view in views)
    ids = [set(re.findall(r' id="([^"]+)"', markup)) for markup in (first, second)]
    assert ids[0] and not ids[0] & ids[1] and "<style" not in first
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', first)) <= ids[0]
    selectors(views[0])[0].index = 0
    assert front(views[1]).value == second


def test_words_stay_words():
    words = '<b>$x_$ 5% & id="a" url(#b) 0.123456'
    markup = ElementTree.fromstring(f"<p>{front(live(toy(words=words))).value}</p>")
    assert markup.find(".//text").text == words and markup.find("div").text == f"{words} at 0.3"


def test_many_moves_leak_nothing():
    (box,) = selectors(live(toy()))

    def memory_after(moves):
        for i in range(moves):
            box.index = i % 8
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        # A leak grows in every round. One of Python's own tables may grow in any one of them.
        assert min(np.diff([memory_after(200) for _ in range(4)])) < 20_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("ending", "mark"),
    [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF"), ("html", b"<ridge-player")],
)
def test_a_figure_saves(ending, mark, tmp_path):
    toy().at(a=0.5).save(tmp_path / f"dot.{ending}")
    assert mark in (tmp_path / f"dot.{ending}").read_bytes()


def test_a_log_slider_has_equal_ratios_its_start_and_zero():
    control = rh.log_slider("λ", 0.1, 100, 8.87, zero=True, per_decade=1)
    assert control.values == (0, 0.1, 1, 8.87, 10, 100) and control.start == 3


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: rh.log_slider("λ", 0, 1, 1), "0 < low < high"),
        (lambda: rh.slider("a", [1]), "two or more"),
        (lambda: rh.choice("a", "xy", "z"), "cannot start at 'z'"),
        (lambda: rh.slider("a", [1, 2], np.nan), "no NaN"),
        (lambda: toy().at(b=1), "no control is called 'b'"),
    ],
)
def test_bad_controls_are_named(make, words):
    with pytest.raises(ValueError, match=words):
        make()


@pytest.mark.parametrize(
    ("control", "texts"),
    [
        (rh.log_slider("λ", 3.16, 10, 5), "3.16 3.98 5 6.31 7.94 10"),
        (rh.slider("a", [1, 2, 3], 2.5), "1 2 2.5 3"),
        (rh.slider("a", [1e6, 1e6 + 2, 1e6 + 2.4]), "1000000 1000002 1000002.4"),
        (rh.slider("a", [0.1 * 3, 1 / 3, 0], 0.3), "0 0.3 0.333"),
        (rh.slider("a", np.geomspace(5.49517, 1475480, 3)), "5.5 2850 1480000"),
        (rh.slider("a", [0.125, 12.25, 2023.5]), "0.125 12.25 2023.5"),
    ],
)
def test_stops_read_apart_and_none_crowds_the_start(control, texts):
    assert control.texts == texts.split()


def test_the_examples_in_the_docs_work():
    text = (lesson.ROOT / "docs/figures.md").read_text(encoding="utf-8")
    names = {}
    for code, controls in zip(re.findall(r"```python\n(.*?)```", text, re.S), (1, 2), strict=True):
        exec(code, names)
        assert audit.faults(names["scene"]) == [] and drive(live(names["scene"])) == controls


def test_a_dragged_point_is_two_sliders_when_live():
    view = live(dragged())
    across, up = selectors(view)
    across.index, up.index = 7, 1
    assert (across.description, up.description) == ("across", "up")
    assert front(view).value.endswith(">(7, 1)</div>")


def test_live_play_is_linked_through_the_kernel_and_reset_stops_it():
    view = live(three())
    (play,), (reset,) = ([w for w in within(view) if type(w) is k] for k in (ui.Play, ui.Button))
    play.playing, play.value = True, 3
    assert front(view).value.endswith(">2 b 3</div>")
    reset.click()
    assert (play.playing, play.value) == (False, 1)
    play.value = 2  # a step that the browser had already sent
    assert play.value == 1 and front(view).value.endswith(">2 b 1</div>")


def test_a_notebook_keeps_every_stop_and_a_page_keeps_the_ends_and_the_start(monkeypatch):
    monkeypatch.setattr(player, "PAGE_FRAMES", 40)
    scene = dot(x=rh.slider("x", range(10), 3), y=rh.slider("y", range(8)), z=rh.choice("z", "ab"))
    assert len(film(shown(scene)["text/html"])["frames"]) == 160
    x, y, z = film(scene.html())["controls"]
    assert (x["texts"], x["start"], y["texts"], z["texts"]) == ([*"0379"], 1, [*"02467"], [*"ab"])
    assert len(film(dot(x=rh.slider("x", range(50))).html())["frames"]) == 50


def test_the_same_scene_gives_the_same_html_wherever_it_stood():
    scene = three()
    assert scene.html() == scene.at(lam=5).html()
    assert scene.readout == "2 b 1"


CELL = """
import functools, numpy as np, ridge_helpers as rh
slope, shift = 1, np.zeros(1)
height = functools.cache(lambda a: slope * a + shift[0])
with rh.Scene("Line") as scene:
    scene.ax.set(xlim=(0, 10), ylim=(0, 10))
    mark = rh.marks.point(scene.ax, (0, 0), "mark", rh.style.RIDGE)
    def update(a):
        rh.marks.move((a, height(a)), mark)
        return height(a)
    scene.explore(update, [mark], a=rh.slider("a", range(5)))
"""


@pytest.mark.parametrize("later", ["slope = 0", "shift += 1", "height = None", CELL])
def test_a_later_cell_cannot_change_an_explorer(later):
    names = {"__name__": "__main__"}
    exec(CELL, names)
    scene = names["scene"]
    exec(later, names)
    assert repr(scene.at(a=3)) == "Figure: Line\n3.0\n  mark: at (3, 3)"


def test_an_update_that_holds_a_lock_still_works():
    lock = threading.Lock()
    assert toy(lambda a: (a, lock.locked())).at(a=0.5).readout == "dot at 0.5"


def labelled(inside):
    with rh.Scene("Labels") as scene:
        scene.ax.set(xlabel="across", ylabel="up", title="first")

        def explore():
            scene.explore(update, [scene.ax.title], a=rh.slider("a", range(3)))

        def update(a):
            scene.ax.set_title(f"title {a}")
            return a

        if inside:
            explore()
    if not inside:
        explore()
    return scene


def test_explore_may_follow_the_with_block():
    assert labelled(inside=False).still() == labelled(inside=True).still()


def test_a_moving_title_shows_between_the_heading_and_the_axes():
    scene = labelled(inside=True)
    made = film(scene.html())
    readout, *parts = made["frames"][2]
    (text,) = ElementTree.fromstring("".join(made["pieces"][i] for i in parts)).iter("text")
    y = scene.figure.bbox.height - float(text.get("y"))
    renderer = scene.figure.canvas.get_renderer()
    assert (readout, text.text) == ("2", "title 2")
    assert scene.ax.bbox.y1 < y < scene.heading.get_window_extent(renderer).y0 - 10
