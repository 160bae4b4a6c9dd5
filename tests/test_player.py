import base64
import gzip
import json
import math
import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import ridge_helpers as rh
from ridge_helpers.drawing import player as module
from ridge_helpers.drawing.player import player, thinned
from tools.browser import command, jupyter, open_notebook

AWKWARD = '</script><b>&amp; "$x$" 岭'


def dot(title="A dot", **controls):
    """The first control moves a dot across, and the read-out lists every control's value."""
    with rh.Scene(title) as scene:
        scene.ax.set(xlim=(0, 10), ylim=(0, 10))
        (mark,) = scene.ax.plot([], [], "o", color="red", markersize=30, label="dot")

        def update(**values):
            mark.set_data([next(iter(values.values()))], [5])
            return " ".join(map(str, values.values()))

        scene.explore(update, [mark], **controls)
    return scene


def three():
    return dot(
        lam=rh.slider("penalty", range(1, 6), 2),
        shape=rh.choice("shape", ["a", "b"], "b"),
        epoch=rh.slider("epoch", range(4), 1, play=True),
    )


def film(html):
    return json.loads(gzip.decompress(base64.b64decode(re.search('film="(.*?)"', html)[1])))


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(has_touch=True), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def show(page, *scenes):
    page.set_content("".join(map(player, scenes)))
    expect(page.locator("output")).to_have_count(len(scenes))


@pytest.mark.parametrize("seed", range(20))
def test_thinning_keeps_the_ends_the_start_and_every_choice(seed):
    rng = np.random.default_rng(seed)
    controls = {"shape": rh.choice("shape", "abcde", "c")}
    for name in ("lam", "rho"):
        count = rng.integers(2, 150)
        controls[name] = rh.slider(name, range(count), rng.integers(count))
    budget = rng.integers(45, 1000)
    kept = thinned(controls, budget)
    assert math.prod(len(c.values) for c in kept.values()) <= budget
    assert kept["shape"] == controls["shape"]
    for new, old in zip(kept.values(), controls.values(), strict=True):
        assert (new.values[0], new.values[-1]) == (old.values[0], old.values[-1])
        assert new.values[new.start] == old.values[old.start]
        assert list(new.values) == sorted(set(new.values) & set(old.values))


@pytest.mark.parametrize("name", ["lam", "C"])
def test_the_penalty_gets_the_most_frames(name):
    kept = thinned({key: rh.slider(key, range(80)) for key in ("rho", name)}, 1000)
    assert len(kept[name].values) > 1.5 * len(kept["rho"].values) > 15


def test_a_grid_that_fits_is_left_alone():
    assert thinned(three().controls, 40) == three().controls


def test_a_lone_slider_keeps_every_stop(monkeypatch):
    monkeypatch.setattr(module, "FRAMES", 10)
    assert len(film(player(dot(x=rh.slider("x", range(30)))))["frames"]) == 30


def test_heavy_frames_are_fewer(monkeypatch):
    scene = dot(x=rh.slider("x", range(10)), y=rh.slider("y", range(10)))
    assert len(film(player(scene))["frames"]) == 100
    monkeypatch.setattr(module, "BYTES", 1800)
    frames = film(player(scene))["frames"]
    assert 4 < len(frames) < 100 and len(module._packed(frames)) <= 1800


def test_the_same_scene_gives_the_same_html_wherever_it_stood():
    scene = three()
    assert player(scene) == player(scene.at(lam=5))
    assert scene.readout == "2 b 1"


def test_a_figure_without_controls_is_a_picture_with_alt_text():
    with rh.Scene("Still") as scene:
        scene.ax.plot([0, 1], [0, 1], label="line")
    assert re.fullmatch(r'<img [^>]*alt="Figure: Still\n  line: [^>]*>', player(scene))


def test_each_combination_shows_its_own_frame(page):
    scene = three()
    show(page, scene)
    for lam, shape, epoch in [(1, "a", 0), (5, "b", 3), (3, "a", 2), (4, "b", 0)]:
        page.get_by_label("penalty").fill(str(lam - 1))
        page.get_by_role("button", name=shape, exact=True).tap()
        page.get_by_label("epoch").fill(str(epoch))
        expect(page.locator("output")).to_have_text(f"{lam} {shape} {epoch}")
        expect(page.get_by_role("button", pressed=True)).to_have_text(shape)
        x = scene.ax.transData.transform((lam, 5))[0]
        assert float(page.locator("use").get_attribute("x")) == pytest.approx(x, abs=0.11)


@pytest.mark.parametrize("box", ["width:300px", "height:300px", "width:700px;height:900px"])
def test_the_layers_stay_in_register_in_a_box_of_any_shape(page, box):
    scene = dot(x=rh.slider("x", range(10), 8))
    show(page, scene)
    page.add_style_tag(content=f"ridge-player {{{box}}}")
    image, mark = page.locator(".picture img").bounding_box(), page.locator("use").bounding_box()
    points = 72 * np.array(scene.size)
    scale = min(image["width"] / points[0], image["height"] / points[1])
    x = image["x"] + image["width"] / 2
    x += scale * (scene.ax.transData.transform((8, 5))[0] - points[0] / 2)
    y = image["y"] + image["height"] / 2
    y += scale * (
        scene.figure.bbox.height - scene.ax.transData.transform((8, 5))[1] - points[1] / 2
    )
    centre = (mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    assert centre == pytest.approx((x, y), abs=1)


def test_the_picture_has_changed_by_the_end_of_the_event(page):
    show(page, three())
    assert page.get_by_label("penalty").evaluate("""input => {
        const layer = input.getRootNode().querySelector(".layer"), before = layer.innerHTML;
        input.stepUp();
        input.dispatchEvent(new Event("input"));
        return layer.innerHTML !== before;
    }""")


def test_play_runs_to_the_end_and_reset_stops_it(page):
    page.clock.install(time=0)
    show(page, three())
    page.clock.pause_at(3600)
    page.get_by_text("Play").click()
    page.clock.run_for(5000)
    expect(page.locator("output")).to_have_text("2 b 3")
    page.get_by_text("Play").click()
    expect(page.locator("output")).to_have_text("2 b 0")
    page.get_by_label("penalty").press("End")
    page.get_by_text("Reset").click()
    page.clock.run_for(5000)
    expect(page.locator("output")).to_have_text("2 b 1")


def test_two_players_leave_each_other_alone(page):
    show(page, three(), three())
    first, second = page.locator(".picture").all()
    before = first.screenshot(), second.screenshot()
    page.get_by_label("penalty").last.press("End")
    assert first.screenshot() == before[0] and second.screenshot() != before[1]


def test_a_finger_can_drag_a_slider(page):
    page.set_viewport_size({"width": 360, "height": 640})
    show(page, three())
    box = page.get_by_label("penalty").bounding_box()
    assert box["height"] >= 44 and box["width"] >= 150
    session = page.context.new_cdp_session(page)
    for kind, part in (("touchStart", 0.27), ("touchMove", 0.6), ("touchMove", 0.99)):
        finger = {"x": box["x"] + part * box["width"], "y": box["y"] + box["height"] / 2}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(page.locator("output")).to_have_text("5 b 1")


def test_words_stay_words(page):
    words = AWKWARD.removesuffix(" 岭")  # a title in Chinese would need a font
    show(page, dot(words, x=rh.slider(AWKWARD, [1, 2]), y=rh.choice("y", [AWKWARD, "b"])))
    expect(page.locator("output")).to_have_text(f"1 {AWKWARD}")
    expect(page.get_by_role("slider", name=AWKWARD)).to_be_visible()
    assert words in page.get_by_role("img").get_attribute("alt")
    assert page.locator("b").count() == 0


def test_without_scripts_the_still_picture_shows(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(player(three()))
        expect(page.get_by_alt_text("dot: at (2, 5)")).to_be_visible()


def test_players_work_in_jupyterlab_after_the_kernel_has_gone(page, tmp_path):
    cells = [
        "import os; os.environ['RIDGE_SLIDERS'] = 'player'\n"
        "import ridge_helpers as rh; from ridge_helpers.figures import geometry\n"
        "data = rh.data.pair(0)",
        "geometry.by_budget(data.X, data.y, C=1)",
        "geometry.by_penalty(data.X, data.y, lam=10)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "players.ipynb")
    page.set_viewport_size({"width": 1280, "height": 1800})
    with jupyter(tmp_path) as server:
        open_notebook(page, server, "players.ipynb")
        command(page, "notebook:run-all-cells")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        budget, penalty = (page.locator("ridge-player output").nth(i) for i in (0, 1))
        page.get_by_role("slider", name="budget C").press("ArrowRight")
        page.keyboard.press("ArrowUp")  # which JupyterLab would take to mean the cell above
        expect(budget).to_contain_text("C = 1.1,")
        expect(penalty).to_contain_text("λ = 10,")
        page.get_by_role("slider", name="penalty λ").press("Home")
        expect(penalty).to_contain_text("λ = 0,")
