"""The slides."""

import numpy as np
import pytest
from cells import figure, prose
from pages import (
    check_figures,
    check_text_and_links,
    deck_of,
    download,
    every_lesson,
    opened,
    printed,
    shares_the_build,
    slide_faults,
)
from playwright.sync_api import expect
from toys import three

import ridge_helpers as rh
from ridge_helpers.figures import geometry

pytestmark = shares_the_build


@every_lesson
def test_a_deck_plays_and_every_slide_fits(browser, built, name):
    with opened(browser, built / "slides" / f"{name}.html") as page:
        check_text_and_links(page, built / "slides")
        check_figures(page, download(built, name), until="exercises")
        assert page.locator("details").count() == 0 and "rh.Scene" not in page.content()
        assert slide_faults(page) == []
        assert page.locator("nav a").count() >= 3 and page.locator("[rel=next]").count() == 1
        assert page.locator("aside:has-text('Move.')").count() == 1
        assert page.locator("aside:has-text('tick it')").count() == 0
        notices = page.locator("section:has(h2:has-text('What to notice'))")
        assert notices.count() == notices.filter(has=page.locator("figure")).count() > 0
        explorers = notices.filter(has=page.locator(".reset"))
        assert explorers.count() == explorers.locator("figure[data-at]").count() > 0


@pytest.fixture
def deck(browser, packages, tmp_path):
    data = rh.data.pair(0)
    rows = r"a &= b \\ &= \begin{pmatrix} c \\ d \end{pmatrix} \\ &= e"
    cells = [
        figure(geometry.by_budget(data.X, data.y)),
        prose("Seen", slide="One"),
        prose(r"Say $\lambda$ first"),
        prose("So\n\n" + rf"$$\begin{{aligned}}{rows}\end{{aligned}}$$", slide="Two"),
        prose("Say this next"),
    ]
    with opened(browser, deck_of(tmp_path, cells)) as page:
        yield page


def go_to(page, selector):
    page.locator(f"section:has({selector})").first.evaluate(
        "slide => Reveal.slide(Reveal.getIndices(slide).h, 0, -1)"
    )
    return page.evaluate("Reveal.getIndices().h")


def test_arrows_move_a_focused_slider_and_a_clicker_moves_the_deck(deck):
    number = go_to(deck, "ridge-player")
    slider = deck.locator("section.present input").first
    stop = int(slider.input_value())
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowLeft"):
        slider.press(key)
    assert (int(slider.input_value()), deck.evaluate("Reveal.getIndices().h")) == (stop + 2, number)
    deck.keyboard.press("PageDown")
    assert deck.evaluate("Reveal.getIndices().h") == number + 1
    deck.keyboard.press("ArrowLeft")
    assert (int(slider.input_value()), deck.evaluate("Reveal.getIndices().h")) == (stop + 2, number)


def test_leaving_a_slide_stops_its_play(browser, built):
    with opened(browser, built / "slides/04_gradient_descent.html") as page:
        go_to(page, "ridge-player .play")
        play = page.locator("ridge-player .play").first
        play.click()
        expect(play).to_have_text("Pause")
        page.keyboard.press("PageDown")
        assert play.text_content() == "Play"


def test_a_clicker_shows_each_point_beside_the_run_that_it_describes(browser, built):
    with opened(browser, built / "slides/04_gradient_descent.html") as page:
        go_to(page, "blockquote:has-text('always reach')")
        for text, readout in [
            ("halves", "η = 0.1.  Within 1% of ridge at epoch 75."),
            ("halves", "η = 0.2.  Within 1% of ridge at epoch 37."),
            ("oscillates", "η = 0.66.  Within 1% of ridge at epoch 77."),
            ("diverges", "η = 0.7.  The loss grows, so the descent diverges."),
        ]:
            page.keyboard.press("PageDown")
            expect(page.locator("section.present .content")).to_contain_text(text)
            expect(page.locator("section.present output")).to_have_text(readout)


def test_a_point_can_be_dragged_on_a_scaled_slide(browser, built):
    large = {"width": 1920, "height": 1080}
    with opened(browser, built / "slides/03_constrained_kkt.html", large) as page:
        number = go_to(page, "ridge-player circle")
        ring = page.locator("section.present circle").first
        ring.hover()
        box = ring.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] - 200, box["y"] + 200, steps=5)
        page.mouse.up()
        moved = ring.bounding_box()
        middle = [moved[edge] + moved["width"] / 2 for edge in "xy"]
        assert middle == pytest.approx([box["x"] - 200, box["y"] + 200], abs=16)
        page.keyboard.press("ArrowRight")
        assert ring.bounding_box()["x"] > moved["x"]
        assert page.evaluate("Reveal.getIndices().h") == number


def test_a_derivation_appears_a_row_at_a_time(deck):
    go_to(deck, "h2:text-is('Two')")
    rows = deck.locator("section.present [data-mml-node=mtable]").first.locator("> g")
    for shown in range(4):
        expect(rows.locator("visible=true")).to_have_count(shown)
        deck.keyboard.press("Space")


def test_a_figure_with_no_control_does_not_answer_its_question_at_once(browser, built):
    with opened(browser, built / "slides/00_first_look.html") as page:
        go_to(page, "blockquote:has-text('smaller MSE')")
        for visible in (False, True):
            expect(page.locator("section.present figure")).to_be_visible(visible=visible)
            page.keyboard.press("Space")


def test_speaker_notes_open_from_disk_and_follow_the_deck(deck):
    go_to(deck, "h2:text-is('One')")
    with deck.expect_popup() as popup:
        deck.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("first", timeout=60_000)
    expect(notes.locator("math").first).to_be_visible()
    go_to(deck, "h2:text-is('Two')")
    expect(notes).to_contain_text("Say this next")
    preview = popup.value.frame_locator("#current-slide iframe")
    expect(preview.locator("section.present h2")).to_have_text("Two")


def test_a_full_slide_shrinks_and_an_overfull_one_is_caught(browser, packages, tmp_path):
    cells = [prose("line\n\n" * count, slide=f"{count} lines") for count in (9, 16, 60)]
    with opened(browser, deck_of(tmp_path, cells)) as page:
        found = {fault["title"]: fault["spills"] for fault in slide_faults(page)}
    assert found == {"16 lines": False, "60 lines": True}


def test_the_class_is_one_deck_that_a_clicker_takes_from_start_to_end(browser, built):
    with opened(browser, built / "slides/class.html") as page:
        check_text_and_links(page, built / "slides")
        assert slide_faults(page) == []
        parts = [text[:2] for text in page.locator("nav a").all_text_contents()]
        assert parts == ["1.", "2.", "3.", "Br", "5.", "10", "Su"]
        assert page.locator("aside:has-text('Move.')").count() >= 4
        page.evaluate("Reveal.slide(0)")
        for _ in range(page.locator(".slides > section, .fragment").count() - 1):
            page.keyboard.press("PageDown")
        expect(page.locator("section.present h2")).to_have_text("Homework")
        assert page.locator(".sheet h2").all_text_contents()[-2:] == ["Summary", "Homework"]
        assert 40 <= page.evaluate("Reveal.getTotalSlides()") <= 100


def test_with_no_stop_named_the_controls_stay_where_they_were_left(browser, packages, tmp_path):
    answer = prose("- one\n- two", slide="Notice", tags=["notice"])
    cells = [prose("> Why?", slide="Ask"), figure(three()), answer]
    with opened(browser, deck_of(tmp_path, cells)) as page:
        page.keyboard.press("PageDown")
        page.locator("section.present input").first.press("End")
        for key, lam in [("PageDown", 5), ("PageDown", 5), ("PageUp", 5), ("PageUp", 2)]:
            page.keyboard.press(key)
            expect(page.locator("section.present output")).to_have_text(f"{lam} b 1")


def test_the_handout_has_numbered_slides_every_stop_and_rows_of_algebra(browser, built, tmp_path):
    with opened(browser, built / "slides/02_closed_form.html") as page:
        pages, _ = printed(page, tmp_path)
        assert len(pages) == page.evaluate("Reveal.getTotalSlides()")
        assert all(str(number) in text.split() for number, text in enumerate(pages, 1))
        (flat,) = [text for text in pages if "only the intercept" in text]
        assert "λ = 1000: training MSE" in " ".join(flat.split())
        page.emulate_media(media="print")
        rows = page.locator(".aligned").first.locator("[data-mml-node=mtr]")
        expect(rows.last).to_be_visible()
        tops = rows.evaluate_all("all => all.map(row => row.getBoundingClientRect().top)")
        assert min(np.diff(tops)) > 15


@pytest.mark.parametrize("button", ["Play", "Reset", "a"])
def test_space_advances_after_a_click_on_a_button(browser, packages, tmp_path, button):
    with opened(browser, deck_of(tmp_path, [figure(three())])) as page:
        number = go_to(page, "ridge-player")
        page.get_by_role("button", name=button, exact=True).click()
        page.keyboard.press("Space")
        assert page.evaluate("Reveal.getIndices().h") == number + 1
