"""Build a reveal.js deck for each lesson, and one for the teaching guide's 90-minute class."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bs4 import BeautifulSoup

from . import edition, languages, lesson, markup, words
from .arguments import parser
from .deck import Slide, deck
from .staging import staged

GUIDE = lesson.ROOT / "docs/teaching.md"
REVEAL = edition.PACKAGES / "reveal.js"
ASSETS = {
    "reveal.css": REVEAL / "dist/reveal.css",
    "reveal.js": REVEAL / "dist/reveal.js",
    "notes.js": REVEAL / "dist/plugin/notes.js",
    "LICENSE-reveal.txt": REVEAL / "LICENSE",
    **{name: markup.WEB / name for name in ("site.css", "slides.css", "slides.js")},
}


def guide_section(heading: str) -> str:
    """The text of the teaching guide under the heading that starts in this way."""
    text = GUIDE.read_text(encoding="utf-8")
    if not (found := re.search(rf"(?ms)^#+ {re.escape(heading)}.*?\n(.*?)(?=^#|\Z)", text)):
        raise SystemExit(f"{GUIDE.name} has no heading that starts {heading!r}.")
    return found[1]


def move(lesson_dir: Path) -> str:
    """The guide's move and question for a lesson."""
    section = guide_section(f"{int(lesson_dir.name[:2])}. ")
    return "".join(re.split(r"(?m)^(?=- )", section)[-2:])


def presented(lesson_dir: Path, slides: Sequence[Slide]) -> list[Slide]:
    return staged(with_usable_notes(slides), move(lesson_dir))


def one_class(decks: dict[Path, list[Slide]]) -> list[Slide]:
    """The slides tagged "class", in the parts of the guide's table and with its minutes."""
    slides, numbered = [], {str(int(path.name[:2])): path for path in decks}
    *parts, (last_minutes, _, ending) = re.findall(
        r"\| (\d+-\d+) \| (\d*) ?\| (.*?) \|", guide_section("One class")
    )
    for minutes, number, topic in parts:
        title = markup.words(lesson.title(numbered[number])) if number else topic
        slides.append(Slide(title, ["divider"], notes=_timing(minutes, topic), section=title))
        if path := numbered.get(number):
            chosen = [replace(slide, section="") for slide in decks[path] if "class" in slide.tags]
            slides += presented(path, chosen)
    summary, homework = (
        [markup.markdown(guide_section(f"The class's {part}"))] for part in ("summary", "homework")
    )
    return [
        *slides,
        Slide(words.SUMMARY, [], summary, _timing(last_minutes, ending), section=ending),
        Slide(words.SET_HOMEWORK, [], homework),
    ]


def _timing(minutes: str, topic: str) -> list[str]:
    return [f"<p>{words.MINUTES.format(minutes=minutes, topic=topic)}</p>"]


def with_usable_notes(slides: Sequence[Slide]) -> list[Slide]:
    """The slides less each note that names some code which the class has not been shown."""
    seen, kept = "", []
    for slide in slides:
        seen += BeautifulSoup("".join(slide.body), "html.parser").text
        notes = [note for note in slide.notes if all(name in seen for name in _code_in(note))]
        kept.append(replace(slide, notes=notes))
    return kept


def _code_in(note: str) -> list[str]:
    return [code.text for code in BeautifulSoup(note, "html.parser")("code")]


def write_deck(
    target: Path, title: str, slides: list[Slide], following: tuple[str, str] | None
) -> None:
    """Each figure is stored once, however many slides show it."""
    shown = [s.figure and (s.figure.under_text if s.title else s.figure.alone) for s in slides]
    figures = list(dict.fromkeys(filter(None, shown)))
    edition.write(
        target,
        "deck.html",
        title=title,
        slides=slides,
        figures=figures,
        numbers=[html and figures.index(html) for html in shown],
        notes=[markup.plain_math("".join(slide.notes)) for slide in slides],
        next=following,
    )


def build(given: argparse.Namespace) -> None:
    lesson_dirs = lesson.folders(given.lessons)
    folder = (given.to or lesson.PROJECT / "build/slides") / languages.place()
    edition.copy_assets(folder, ASSETS)
    pages, executed = edition.contents(lesson_dirs, folder), edition.run(lesson_dirs)
    decks = {path: deck(edition.shown(notebook)) for path, notebook in executed.items()}
    home = "index", words.ALL_SLIDES
    following = dict(zip(pages, [*list(pages.items())[1:], home], strict=True))
    for path, slides in decks.items():
        whole = presented(path, slides)
        write_deck(folder / f"{path.name}.html", pages[path.name], whole, following[path.name])
    if list(decks) == lesson.folders():
        write_deck(folder / "class.html", words.CLASS, one_class(decks), None)
    if (folder / "class.html").exists():
        pages["class"] = words.CLASS
    others = languages.links(given.languages)
    edition.write(
        folder / "index.html", "decks.html", title=words.SLIDES, pages=pages, others=others
    )


if __name__ == "__main__":
    languages.run("slides", parser(__doc__, "build/slides by default"), build)
