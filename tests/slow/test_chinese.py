"""The Chinese editions. test_colab.py runs their notebooks with no font installed."""

import subprocess
import sys

import nbformat
import pytest
from pages import (
    PHONE,
    check_text_and_links,
    every_lesson,
    on_disk,
    opened,
    shares_the_build,
    slide_faults,
    work_all,
)
from playwright.sync_api import expect
from programs import build

from tools import languages, lesson

pytestmark = pytest.mark.parametrize("language", languages.TRANSLATED)
WORDS = {
    "zh-TW": {"reset": "重設", "leverage": "槓桿值"},
    "zh-CN": {"reset": "重置", "leverage": "杠杆值"},
}


def test_the_figures_pass_the_audit(language, tmp_path):
    build("audit", "--to", tmp_path, "--languages", language)
    assert len(list(tmp_path.glob(f"{language}/*/1.png"))) == len(lesson.folders())


def test_the_homeworks_model_answers_pass(language, tmp_path):
    build("homework", "--to", tmp_path, "--languages", language)
    assert len(list(tmp_path.glob(f"homework/{language}/*.ipynb"))) == 10
    sources = list(tmp_path.glob(f"nbgrader/{language}/source/*/*.ipynb"))
    assert len(sources) == 10
    for file in sources:
        cells = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
        code = "\n".join(cell.source for cell in cells)
        done = subprocess.run([sys.executable], input=code.encode(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()[-2000:]
        assert done.stdout.decode().count("正") >= code.count("assert verdict") > 0


@shares_the_build
@every_lesson
def test_a_page_reads_on_a_phone_and_links_to_itself(browser, built, language, name):
    site = built / "site"
    with opened(browser, site / language / f"{name}.html", PHONE) as page:
        page.eval_on_selector_all("details", "all => all.forEach(fold => fold.open = true)")
        check_text_and_links(page, site)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert page.get_attribute("html", "lang") == language
        expect(page.locator(".reset").first).to_have_text(WORDS[language]["reset"])
        assert work_all(page) > 0
        links = page.eval_on_selector_all("a[hreflang]", "links => links.map(a => a.href)")
        others = languages.NAMES.keys() - {language}
        assert set(map(on_disk, links)) == {
            site / languages.place(other) / f"{name}.html" for other in others
        }


@shares_the_build
@pytest.mark.parametrize("name", [*(folder.name for folder in lesson.folders()), "class"])
def test_every_slide_fits(browser, built, language, name):
    with opened(browser, built / "slides" / language / f"{name}.html") as page:
        check_text_and_links(page, built / "slides")
        assert slide_faults(page) == []


@shares_the_build
def test_search_finds_chinese_and_a_mention_of_a_lesson_is_a_link(browser, built, language):
    with opened(browser, built / "site" / language / "search.html") as page:
        page.get_by_role("searchbox").fill(WORDS[language]["leverage"])
        page.locator("#found a[href^='07']").first.click()
        expect(page.locator(":target")).to_be_in_viewport()
        assert page.locator("main p a[href='02_closed_form.html']").count() > 0
