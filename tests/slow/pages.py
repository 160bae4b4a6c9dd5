"""Pages of the site and the slides, opened from disk in a browser with no network."""

import re
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import numpy as np
import pytest
from hands import work
from PIL import Image
from programs import call, need

from tools import edition, lesson, markup, slides
from tools.deck import deck
from tools.staging import staged

LESSONS = {lesson_dir.stem: lesson_dir for lesson_dir in lesson.folders()}
every_lesson = pytest.mark.parametrize("name", LESSONS)
shares_the_build = pytest.mark.xdist_group("editions")  # one worker builds for all such tests
PHONE, PROJECTOR = {"width": 360, "height": 640}, {"width": 1280, "height": 720}


READY = """() => document.fonts.status === "loaded" && (!window.Reveal || Reveal.isReady())
    && !document.querySelector("ridge-player:not([aria-busy=false])")"""


PROSE = """() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("pre, code, script, style, #found p").forEach(part => part.remove());
    return body.textContent;
}"""


def deck_of(folder, cells):
    edition.copy_assets(folder, slides.ASSETS)
    slides.write_deck(folder / "deck.html", "Test", staged(deck(cells)), ("deck", "Again"))
    return folder / "deck.html"


def on_disk(address):
    return Path(url2pathname(urlsplit(address).path))


@contextmanager
def opened(browser, file, viewport=PROJECTOR, **options):
    """The page, which must raise no error and load under 5 MB, all of it from its own folder."""
    faults, loaded = [], set()
    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        context.on("request", lambda request: loaded.add(request.url.partition("#")[0]))
        context.on("requestfailed", lambda request: faults.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page = context.new_page()
        page.goto(file.as_uri())
        page.wait_for_function(READY)
        yield page
    assert not faults
    assert all(address.startswith(f"{file.parent.as_uri()}/") for address in loaded), loaded
    assert sum(path.stat().st_size for path in set(map(on_disk, loaded))) < 5_000_000


def check_text_and_links(page, folder):
    text = f"{page.title()} {page.evaluate(PROSE)}"
    raw = re.findall(r".{0,30}(?:\$|\\[A-Za-z|]|@@|\*\*|\|-).{0,30}", text)
    assert not raw
    assert page.locator(".math:not(:has(svg)), [data-mjx-error]").count() == 0
    glyphs = page.eval_on_selector_all(
        ".math use", "uses => uses.filter(u => !document.getElementById(u.href.baseVal.slice(1)))"
    )
    assert not glyphs
    for address in set(page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")):
        if address.startswith("file:"):
            target, anchor = on_disk(address), unquote(urlsplit(address).fragment)
            assert target.is_file() and folder in target.parents, address
            if anchor and not anchor.startswith("/"):  # which is a slide's number
                assert f'id="{anchor}"' in target.read_text(encoding="utf-8"), address


def check_figures(page, notebook, until=None):
    cells = takewhile(lambda cell: until not in lesson.tags(cell), notebook.cells)
    texts = {
        cell.metadata.get("alt") or output.data["text/plain"]
        for cell in cells
        for output in filter(markup.is_figure, cell.get("outputs", []))
    }
    images = page.locator("figure > img, figure .picture img")
    alts = set(images.evaluate_all("all => all.map(image => image.alt)"))
    # Away from its start, a figure is described by its title and its read-out.
    assert texts and texts <= alts and {*map(title, alts)} == {*map(title, texts)}
    assert images.evaluate_all("all => all.every(image => image.naturalWidth > 0)")


def title(description):
    return description.partition("\n")[0]


def work_all(page, hand=None):
    """Work every control on a page of the site. Returns how many there were."""
    players = page.locator("ridge-player:has(.reset)").all()
    return sum(len(work(player, hand)) for player in players)


def printed(page, tmp_path):
    """Each page of the printout, as its text and as the share of it that has ink."""
    need("pdftoppm")
    page.pdf(path=tmp_path / "out.pdf", prefer_css_page_size=True)
    call("pdftoppm", "-r", "12", "-gray", "out.pdf", "page", cwd=tmp_path)
    texts = call("pdftotext", "out.pdf", "-", cwd=tmp_path).split("\f")[:-1]
    ink = [np.mean(np.asarray(Image.open(file)) < 250) for file in sorted(tmp_path.glob("*.pgm"))]
    return texts, ink


def download(built, name):
    return nbformat.read(built / "site" / f"{name}.ipynb", as_version=4)


LEGIBLE = {"prose": 26, "code": 25, "labels": 20}  # pixels, on a slide 720 high


MEASURE = """number => {
    Reveal.slide(number, 0, Infinity);
    const slide = Reveal.getCurrentSlide(), sheet = slide.querySelector(".sheet");
    const kinds = "h1, h2, p, li, pre, table, nav, mjx-container > svg, figure > *";
    const parts = [...sheet.querySelectorAll(kinds)];
    for (const player of sheet.querySelectorAll("ridge-player"))
        parts.push(...player.shadowRoot.querySelectorAll("img, output, input, button"));
    const outside = part => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
            || (part.matches("pre, p, li") && part.scrollWidth > part.clientWidth + 1);
    };
    const least = selector => Math.min(99, ...[...sheet.querySelectorAll(selector)]
        .map(part => parseFloat(getComputedStyle(part).fontSize) * Reveal.getScale()));
    const clipped = part => part.scrollHeight > part.clientHeight + 1;
    // Labels have at least 13 points. A scene has 150 dots to the inch, and a plain figure has 100.
    const labels = figure => {
        const scene = figure.querySelector("ridge-player")?.shadowRoot;
        const image = (scene ?? figure).querySelector("img"), box = image.getBoundingClientRect();
        const scale = Math.min(box.width / image.naturalWidth, box.height / image.naturalHeight);
        return scale * (scene ? 150 : 100) * 13 / 72;
    };
    return {
        title: sheet.querySelector("h2")?.textContent,
        spills: parts.some(outside) || [...slide.querySelectorAll(".staged > *")].some(clipped),
        labels: Math.min(99, ...[...slide.querySelectorAll(".staged figure")].map(labels)),
        empty: !parts.some(part => !part.matches("h2")), prose: least("p, li"), code: least("pre"),
    };
}"""


def slide_faults(page):
    faults = []
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        slide = page.evaluate(MEASURE, number)
        if slide["spills"] or slide["empty"] or any(slide[k] < LEGIBLE[k] for k in LEGIBLE):
            faults.append({"slide": number + 1, **slide})
    return faults
