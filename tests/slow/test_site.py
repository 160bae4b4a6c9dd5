"""The site."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
import pytest
from hands import Finger, Mouse
from pages import (
    LESSONS,
    PHONE,
    check_figures,
    check_text_and_links,
    download,
    every_lesson,
    on_disk,
    opened,
    printed,
    shares_the_build,
    work_all,
)
from playwright.sync_api import expect
from programs import build

from tools import lesson, markup, notebooks

pytestmark = shares_the_build


@every_lesson
def test_a_lesson_reads_and_plays_on_a_phone(browser, built, name):
    with opened(browser, built / "site" / f"{name}.html", PHONE) as page:
        solutions = sum("solution" in lesson.tags(cell) for cell in lesson.written(LESSONS[name]))
        assert page.locator("details:not([open]) b:text-is('Solution')").count() == solutions
        page.eval_on_selector_all("details", "all => all.forEach(fold => fold.open = true)")
        check_text_and_links(page, built / "site")
        check_figures(page, download(built, name))
        assert "_set_up" not in page.inner_text("main")
        own = sum("figure" in lesson.tags(cell) for cell in lesson.written(LESSONS[name]))
        assert page.locator("details pre", has_text="def draw_").count() == own > 0
        assert page.locator("main > .highlight", has_text="rh.Scene(").count() == 0
        # The audit has measured the type of a stacked figure at this scale.
        page.set_viewport_size({"width": 390, "height": 844})
        scales = page.locator(".picture img:visible").evaluate_all(
            "all => all.map(image => image.width / image.naturalWidth * 150 / 72)"
        )
        assert min(scales) >= 1
        for width in (PHONE["width"], 800, 1280):
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.locator(".highlight pre").evaluate_all(
                "all => all.every(code => code.scrollWidth <= code.clientWidth)"
            )


@every_lesson
@pytest.mark.parametrize("hand", [Mouse, Finger])
def test_every_control_follows_a_hand(browser, built, name, hand):
    screen = {"viewport": PHONE, "has_touch": True} if hand is Finger else {}
    with opened(browser, built / "site" / f"{name}.html", **screen) as page:
        assert work_all(page, hand(page)) >= page.locator(".reset").count() > 0


def test_tab_brings_a_sliders_picture_into_view(browser, built):
    with opened(browser, built / "site/04_gradient_descent.html") as page:
        for player in page.locator("ridge-player:has(input)").all():
            # From the fold above the figure, which is at the bottom of the window.
            fold = player.locator("xpath=../preceding-sibling::details[1]/summary")
            fold.evaluate("fold => { fold.focus(); fold.scrollIntoView(false); scrollBy(0, 150) }")
            page.keyboard.press("Tab")
            expect(player.locator("input").first).to_be_focused()
            expect(player.locator("img:visible")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("name", ["01_l1_recap", "03_constrained_kkt"])
def test_a_phone_prints_what_a_desktop_prints(browser, built, name, tmp_path):
    with opened(browser, built / "site" / f"{name}.html") as page:
        desktop, _ = printed(page, tmp_path)
    with opened(browser, built / "site" / f"{name}.html", PHONE) as page:
        phone, ink = printed(page, tmp_path)
    assert phone == desktop and min(ink) > 0.01


@every_lesson
def test_the_download_is_the_ordinary_notebook(built, name):
    notebook, assembled = download(built, name), notebooks.assemble(LESSONS[name])
    nbformat.validate(notebook)
    assert "setup" in lesson.tags(notebook.cells[1])
    assert [cell.source for cell in notebook.cells] == [cell.source for cell in assembled.cells]
    assert "<ridge-player" not in nbformat.writes(notebook)


@pytest.mark.parametrize("file", ["site/index.html", "slides/index.html"])
def test_an_index_lists_every_lesson(browser, built, file):
    with opened(browser, built / file, PHONE) as page:
        check_text_and_links(page, (built / file).parent)
        links = page.eval_on_selector_all("h2 a", "links => links.map(a => a.href)")
        assert [on_disk(link).stem for link in links] == [*LESSONS, *["class"] * ("slides" in file)]
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_next_leads_through_the_course_on_a_static_host(browser, built):
    handler = partial(SimpleHTTPRequestHandler, directory=built)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/site/")
        link = page.locator("h2 a").first
        for name in LESSONS:
            link.click()
            page.wait_for_url(f"**/site/{name}.html")
            page.get_by_role("slider").first.wait_for()
            link = page.locator("[rel=next]")
        assert link.count() == 0
        server.shutdown()


def test_the_notation_prints_on_one_sheet_of_a4(browser, built):
    with opened(browser, built / "site/notation.html", PHONE) as page:
        check_text_and_links(page, built / "site")
        assert page.locator("td .math svg").count() > 0
        expect(page.locator("th:lang(zh-Hant)")).to_have_text("繁體中文")
        expect(page.locator("th:lang(zh-Hans)")).to_have_text("简体中文")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 688, "height": 1000})  # A4 less its margins
        assert page.locator(".table").evaluate_all(
            "all => all.every(table => table.scrollWidth <= table.clientWidth)"
        )


def test_a_figure_grows_when_the_page_is_zoomed(browser, built):
    with opened(browser, built / "site/04_gradient_descent.html") as page:
        image = page.locator("ridge-player:has(input) .picture img:visible").first
        before = image.bounding_box()["height"]
        page.set_viewport_size({"width": 640, "height": 360})  # the same window at 200%
        assert 2 * image.bounding_box()["height"] > 1.25 * before


@pytest.mark.parametrize("tex", [r"\lamda", r"\frac{1}{2"])
def test_a_mistyped_formula_stops_the_build_and_is_named(packages, tex):
    with pytest.raises(SystemExit, match=re.escape(tex)):
        markup.typeset(markup.markdown(f"${tex}$"))


def test_search_works_from_disk_and_leads_to_the_section(browser, built):
    with opened(browser, built / "site/search.html") as page:
        for typed, lesson_name in (("leverage", "07"), ("regularization", "00"), ("KFold", "05")):
            page.get_by_role("searchbox").fill(typed)
            assert page.locator(f"#found a[href^='{lesson_name}']").count() > 0, typed
        page.get_by_role("searchbox").fill("<b>zzzz")
        expect(page.get_by_role("status")).to_have_text("Sections found: 0")
        page.get_by_role("searchbox").fill("leverage")
        check_text_and_links(page, built / "site")
        page.locator("#found a").first.click()
        expect(page.locator(":target")).to_be_in_viewport()


def test_a_phone_has_contents_a_skip_link_and_the_notations_formulas(browser, built):
    with opened(browser, built / "site/03_constrained_kkt.html", PHONE) as page:
        page.keyboard.press("Tab")
        expect(page.locator("a:focus[href='#main']")).to_be_in_viewport()
        page.get_by_text("Contents", exact=True).click()
        page.locator(".contents a[href='#exercises']").click()
        expect(page.locator("h2#exercises")).to_be_in_viewport()
        assert page.locator("main p a[href='02_closed_form.html']").count() > 0
    with opened(browser, built / "site/notation.html", PHONE) as page:
        edges = page.locator("td .math").evaluate_all(
            "all => all.map(formula => formula.getBoundingClientRect().right)"
        )
        assert max(edges) <= PHONE["width"]


def test_download_saves_the_notebook_from_disk(browser, built):
    with opened(browser, built / "site/02_closed_form.html") as page:
        with page.expect_download() as saved:
            page.locator("a[download]").click()
        assert saved.value.suggested_filename == "02_closed_form.ipynb"
        assert saved.value.path().read_bytes() == (built / "site/02_closed_form.ipynb").read_bytes()


def test_a_printed_lesson_has_its_answers_and_no_buttons_or_empty_boxes(browser, built):
    with opened(browser, built / "site/02_closed_form.html") as page:
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        visible = page.locator("summary, button.reset").locator("visible=true")
        assert set(visible.all_inner_texts()) == {"What to notice"}
        expect(page.locator(".notice > :not(summary)").first).to_be_visible()


def test_the_front_page_opens_with_a_live_explorer(browser, built):
    with opened(browser, built / "site/index.html") as page:
        expect(page.locator(".picture img:visible")).to_be_in_viewport()
        assert work_all(page) == 1


def test_the_site_without_solutions_has_none_in_any_file(built, tmp_path):
    build("site", "03", "--no-solutions", "--to", tmp_path, "--languages", "en")

    def holders(folder):
        found = (file for file in folder.rglob("03_*") if "<b>Solution" in file.read_text("utf-8"))
        return sorted(file.suffix for file in found)

    assert holders(built / "site") == [".html", ".ipynb", ".js"] and holders(tmp_path) == []
    assert "<b>Hint" in (tmp_path / "03_constrained_kkt.html").read_text("utf-8")
