"""From a lesson's cells to slides and speaker notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from nbformat import NotebookNode

from . import lesson, markup, words
from .layouts import SLIDE

LINES = 15  # of code that the back of a room can read
HEADING = re.compile(r"<h(\d)\b.*?</h\1>")
BOLD_LABEL = re.compile(r"<p><strong>([^<]*)</strong>(?: ?[(（][^<]*[)）])?</p>")


@dataclass(frozen=True, eq=False)
class Figure:
    """As HTML for a slide of its own, and for the room under a slide's text."""

    alone: str
    under_text: str
    title: str
    controls: dict[str, Any]  # each one's start, and the names of its stops
    tags: list[str]


@dataclass
class Slide:
    """Pieces of HTML to show and to say. A figure alone has no title, as the figure has one."""

    title: str
    tags: list[str]
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    section: str = ""  # the lesson's heading, on the first slide under it
    figure: Figure | None = None
    stops: list[Any] = field(default_factory=list)  # as the lesson names them
    at: list[int] | None = None  # a place for each control, or None to leave them where they are
    withheld: bool = False  # the figure answers the question above it, so it is the last step


def taught(cells: Sequence[NotebookNode]) -> Iterator[NotebookNode]:
    """The cells less exercises and widgets. After the exercises, only marked slides remain."""
    over, left_out = False, {"widget", "no-slide", *lesson.EXERCISE_TAGS}
    for cell, following in pairwise([*cells, cells[-1]]):
        tags = lesson.tags(cell)
        over = "exercises" in tags or (over and "slide" not in cell.metadata)
        about_widget = "widget" in lesson.tags(following) and "slide" not in cell.metadata
        if about_widget and cell.cell_type == "markdown":
            continue
        if not over and left_out.isdisjoint(tags):
            yield cell


def deck(cells: Sequence[NotebookNode]) -> list[Slide]:
    """The slides that the cells' `slide` and `step` ask for, and one for each figure."""
    slides: list[Slide] = []
    ahead: list[str] = []  # notes that introduce the next slide
    cells, title, section = list(taught(cells)), "", ""

    def start(title: str, cell: NotebookNode) -> None:
        nonlocal section
        # More of a slide belongs to the same class as its start.
        own = "slide" in cell.metadata or not title or not slides
        tags = lesson.tags(cell) if own else [t for t in slides[-1].tags if t == "class"]
        stops = cell.metadata.get("stops", [])
        slides.append(Slide(title, tags, notes=ahead.copy(), section=section, stops=stops))
        ahead.clear()
        section = ""

    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        title = cell.metadata.get("slide", title)
        if cell.source.startswith("## ") and cell.cell_type == "markdown":
            section = markup.words(cell.source[3:].partition("\n")[0])
        if _is_shown(cell):
            if "slide" in cell.metadata or not (slides and slides[-1].title):
                start(title, cell)
            first, *more = _parts(cell, title)
            slides[-1].body.append(first)
            for part in more:
                start(title, cell)
                slides[-1].body.append(part)
            slides[-1].body.extend(_printed(cell))
        elif cell.cell_type == "markdown":
            leads = ahead or not slides or _introduces(cell, following)
            (ahead if leads else slides[-1].notes).extend(_notes(cell, following))
        for output in filter(markup.is_figure, cell.get("outputs", [])):
            start("", cell)
            slides[-1].figure = _figure(cell, output)
    slides[-1].notes.extend(ahead)
    return slides


def _is_shown(cell: NotebookNode) -> bool:
    return "slide" in cell.metadata or bool(cell.metadata.get("step"))


def _printed(cell: NotebookNode) -> list[str]:
    return [markup.result(cell, o) for o in cell.get("outputs", []) if not markup.is_figure(o)]


def _figure(cell: NotebookNode, output: NotebookNode) -> Figure:
    still = markup.still(cell, output)
    scene = output.data.get(SLIDE, {"html": still, "title": "", "controls": []})
    controls = dict(scene["controls"])
    alone = markup.picture(cell, output) if controls else still
    return Figure(alone, scene["html"], scene["title"], controls, lesson.tags(cell))


def _notes(cell: NotebookNode, following: NotebookNode | None) -> list[str]:
    """A note for each paragraph, except one that introduces code which no slide shows."""
    notes = markup.blocks(HEADING.sub("", _text(cell)))
    if following is None or following.cell_type != "code":
        return notes
    is_seen = _is_shown(following) or "figure" in lesson.tags(following)
    return notes if is_seen else notes[:-1]


def _introduces(cell: NotebookNode, following: NotebookNode | None) -> bool:
    """Whether this is a new section, or the sentence above a figure or a slide of code."""
    if following is None:
        return False
    above = following.cell_type == "code" and "slide" in following.metadata
    figure = any(map(markup.is_figure, following.get("outputs", [])))
    return cell.source.startswith("#") or above or figure


def _text(cell: NotebookNode) -> str:
    return markup.markdown(lesson.unfolded(cell.source))


def _parts(cell: NotebookNode, title: str) -> list[str]:
    """Prose without its headings or a label that repeats the title, or code a slide at a time."""
    if cell.cell_type == "code":
        return [
            markup.code("\n".join(lines))
            for lines in _pages(cell.source.replace("\n\n\n", "\n\n").splitlines())
        ]
    html = HEADING.sub("", _text(cell))
    repeats = title, words.OBJECTIVES
    html = BOLD_LABEL.sub(lambda label: "" if label[1] in repeats else label[0], html)
    return [re.sub(rf"<strong>{re.escape(title)}(\.</strong> |</strong>：)", "", html)]


def _pages(lines: list[str]) -> Iterator[list[str]]:
    """Cut long code before the least indented statement near the middle of what remains."""
    while len(lines) > LINES:
        starts = [i for i in range(LINES // 3, LINES + 1) if re.match(r" *\w", lines[i])]
        cut = min(
            starts, key=lambda i: (len(lines[i]) - len(lines[i].lstrip()), abs(2 * i - len(lines)))
        )
        yield lines[:cut]
        lines = lines[cut:]
    yield lines
