"""The player, in Chromium and in Firefox."""

import numpy as np
import pytest
from hands import Finger, Mouse, within
from playwright.sync_api import expect
from toys import dot, dragged, three

import ridge_helpers as rh
from tools import layouts, phone

AWKWARD = '</script><b>&amp; "$x$" 岭'
# Playwright can make touches, and stop the clock, only in Chromium.
chromium_only = pytest.mark.parametrize("any_browser", ["chromium"], indirect=True)


@pytest.fixture(scope="module")
def browser(any_browser):
    return any_browser


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(has_touch=browser.browser_type.name == "chromium"), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def show(page, *scenes, html=rh.Scene.html, after=""):
    page.set_content("<!doctype html><body style=margin:0>" + "".join(map(html, scenes)) + after)
    expect(page.locator("[aria-busy=false]")).to_have_count(len(scenes))


def slide_to(slider, stop):
    slider.press("Home")
    for _ in range(stop):
        slider.press("ArrowRight")


def pixel(page, scene, ax, xy):
    """Where a point of the data lies on the page."""
    image, (x, y) = page.locator(".picture img:visible").bounding_box(), ax.transData.transform(xy)
    scale = image["width"] / scene.figure.bbox.width
    return image["x"] + scale * x, image["y"] + scale * (scene.figure.bbox.height - y)


def test_each_combination_shows_its_own_frame(page):
    scene = three()
    show(page, scene)
    for lam, shape, epoch in [(1, "a", 0), (5, "b", 3), (3, "a", 2), (4, "b", 0)]:
        slide_to(page.get_by_label("penalty"), lam - 1)
        page.get_by_role("button", name=shape, exact=True).click()
        slide_to(page.get_by_label("epoch"), epoch)
        expect(page.locator("output")).to_have_text(f"{lam} {shape} {epoch}")
        expect(page.get_by_role("button", pressed=True)).to_have_text(shape)
        x = scene.ax.transData.transform((lam, 5))[0]
        assert float(page.locator("use").get_attribute("x")) == pytest.approx(x, abs=0.11)


def test_an_exception_in_update_shows_under_the_last_good_picture(page):
    show(page, dot(x=rh.slider("x", [1, 13])))
    before = page.locator(".layer").inner_html()
    page.get_by_label("x").press("End")
    expect(page.locator("output.error")).to_have_text("ValueError: unlucky")
    assert page.locator(".layer").inner_html() == before


def test_a_point_follows_the_mouse_in_either_panel_and_the_arrow_keys(page):
    scene = dragged()
    show(page, scene)
    for ring, ax, target in zip(
        page.locator("circle:visible").all(), scene.axes, [(7, 1), (30, 4)], strict=True
    ):
        Mouse(page).drag(within(ring), np.minimum(pixel(page, scene, ax, target), 1200))
        expect(page.locator("output")).to_have_text(str((min(target[0], 9), target[1])))
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowLeft"):  # two of them meet an edge
        page.keyboard.press(key)
    expect(page.locator("output")).to_have_text("(8, 5)")
    ring = within(page.locator("circle:visible").first)
    assert ring == pytest.approx(pixel(page, scene, scene.ax, (8, 5)), abs=1)
    page.get_by_text("Reset").click()
    expect(page.locator("output")).to_have_text("(2, 3)")


@chromium_only
def test_a_finger_drags_a_point_on_a_phone_and_the_page_holds_still(page):
    page.set_viewport_size({"width": 390, "height": 800})
    show(page, dragged(), html=layouts.for_site, after="<p style=height:2000px>")
    narrow = phone.stacked(dragged())
    assert page.locator("circle:visible").first.bounding_box()["width"] >= 44
    Finger(page).drag(
        within(page.locator("circle:visible").first), pixel(page, narrow, narrow.ax, (3, 5))
    )
    expect(page.locator("output")).to_have_text("(3, 5)")
    assert page.evaluate("scrollY") == 0


def test_panels_stack_on_a_narrow_screen_and_the_controls_keep_their_place(page):
    show(page, dragged(), html=layouts.for_site)
    page.locator("circle:visible").first.press("ArrowRight")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.body.offsetHeight > 600")
    upper, lower = (within(ring) for ring in page.locator("circle:visible").all())
    assert upper[0] == pytest.approx(lower[0], abs=1) and lower[1] > upper[1] + 200
    expect(page.locator("output")).to_have_text("(3, 3)")


def test_a_long_label_is_shown_whole(page):
    show(page, dot(x=rh.slider("the strength of the penalty on the weights " * 2, [1, 2])))
    assert page.locator(".rows > span").first.evaluate("e => e.scrollWidth <= e.clientWidth")
    assert page.get_by_role("slider").bounding_box()["width"] > 300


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


def test_the_picture_follows_the_mouse_before_it_is_released(page):
    show(page, three())
    slider = page.get_by_label("penalty")
    page.mouse.move(*within(slider, 0.25))
    page.mouse.down()
    for across, lam in [(0.5, 3), (0.99, 5), (0.01, 1)]:
        page.mouse.move(*within(slider, across), steps=3)
        expect(page.locator("output")).to_have_text(f"{lam} b 1")


def test_a_drag_that_misses_the_ring_selects_nothing(page):
    show(page, dragged(), after="<p>Words below")
    picture = page.locator(".picture")
    before = picture.screenshot()
    Mouse(page).drag(within(picture, 0.02) - (0, 120), within(picture, 0.95) + (0, 150))
    assert page.evaluate("getSelection().toString()") == "" and picture.screenshot() == before


@pytest.mark.parametrize("width", [390, 1000])
def test_a_player_has_its_final_height_before_the_text_below_it_is_read(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    measure = "document.querySelector('ridge-player').offsetHeight"
    show(page, three(), html=layouts.for_site, after=f"<script>window.early = {measure}</script>")
    page.locator("img:visible").evaluate("image => image.decode()")
    assert page.evaluate("early") == page.evaluate(measure) > 300


@chromium_only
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


def test_play_stops_when_it_is_replaced(page):
    show(page, dot(x=rh.slider("x", np.arange(400) / 40, play=True)))
    root = page.evaluate_handle("document.querySelector('ridge-player').shadowRoot")
    page.get_by_text("Play").click()
    root.evaluate("root => root.host.remove()")
    page.wait_for_function(
        "r => r.querySelector('.play').textContent === 'Play'", arg=root, polling=50
    )
    assert root.evaluate("root => root.querySelector('input').valueAsNumber") < 300


@chromium_only
def test_a_finger_drags_or_taps_a_slider_and_an_upward_swipe_only_scrolls(page):
    page.set_viewport_size({"width": 360, "height": 640})
    show(page, three(), after="<p style=height:2000px>")
    slider, readout = page.get_by_label("penalty"), page.locator("output")
    box = slider.bounding_box()
    assert box["height"] >= 44 and box["width"] >= 150
    Finger(page).drag(within(slider, 0.27), within(slider, 0.99))
    expect(readout).to_have_text("5 b 1")
    Finger(page).click(within(slider, 0.5))
    expect(readout).to_have_text("3 b 1")
    Finger(page).drag(within(slider, 0.02), within(slider, 0.06) - (0, 150))
    page.wait_for_function("scrollY > 50")
    assert (readout.text_content(), slider.input_value()) == ("3 b 1", "2")


def test_words_stay_words(page):
    words = AWKWARD.removesuffix(" 岭")  # a title in Chinese would need a font
    show(page, dot(words, x=rh.slider(AWKWARD, [1, 2]), y=rh.choice("y", [AWKWARD, "b"])))
    expect(page.locator("output")).to_have_text(f"1 {AWKWARD}")
    expect(page.get_by_role("slider", name=AWKWARD)).to_be_visible()
    assert words in page.get_by_role("img").get_attribute("alt")
    assert page.locator("b").count() == 0


@chromium_only
def test_without_scripts_the_still_picture_shows(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(three().html())
        expect(page.get_by_alt_text("dot: at (2, 5)")).to_be_visible()
