"""Put a figure under its question and its answer, so that a clicker takes it through its stops."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from . import markup
from .deck import Figure, Slide

REACH = 2  # a question is about a figure at most this many slides later


def staged(slides: Sequence[Slide], move: str = "") -> list[Slide]:
    """A slide for each paragraph about a figure and each of its stops, in place of the figure's.

    `move` is the teaching guide's advice, for the notes of the figure that is tagged "move".
    """
    slides = [replace(slide, notes=slide.notes.copy()) for slide in slides]
    for slide in slides:
        if slide.figure and "move" in slide.figure.tags:
            slide.notes.append(markup.markdown(move))
    groups = [[slide] for slide in slides]
    for i, slide in enumerate(slides):
        if (j := _subject(slides, i)) is None or (figure := slides[j].figure) is None:
            continue
        groups[i] = list(_answer(slide, figure) if j < i else _question(slide, figure))
        if j > i:  # the speaker sees what is coming
            answer = [s for s in slides[j + 1 : j + 2] if "notice" in s.tags]
            groups[i][-1].notes += [*slides[j].notes, *map(_as_note, answer)]
        elif groups[j]:
            groups[i][0].notes[:0] = slides[j].notes
        groups[i][0].section = slide.section or slides[j].section
        groups[j] = []
    return [slide for group in groups for slide in group]


def _subject(slides: Sequence[Slide], i: int) -> int | None:
    """The place of the figure that slide `i` asks about or describes."""
    places: Sequence[int] = ()
    if "notice" in slides[i].tags:
        places = range(i - 1, -1, -1)
    elif "<blockquote>" in "".join(slides[i].body):
        places = range(i + 1, min(i + 1 + REACH, len(slides)))
    return next((j for j in places if slides[j].figure), None)


def _question(slide: Slide, figure: Figure) -> Iterator[Slide]:
    """A figure with no control is the answer, so the whole question comes before it."""
    paragraphs = markup.blocks("".join(slide.body))
    at = _place(figure, {})
    for i, paragraph in enumerate(paragraphs):
        is_last = i == len(paragraphs) - 1
        notes = slide.notes if i == 0 else []
        if figure.controls:
            yield Slide(slide.title, slide.tags, [paragraph], notes, figure=figure, at=at)
        elif is_last:
            yield Slide(slide.title, slide.tags, [paragraph], notes, figure=figure, withheld=True)
        else:
            yield Slide(slide.title, slide.tags, [paragraph], notes)


def _answer(slide: Slide, figure: Figure) -> Iterator[Slide]:
    """Each point at its own stops. With none named, the controls stay where they were left."""
    points = markup.blocks("".join(slide.body), items=True)
    if slide.stops and len(slide.stops) != len(points):
        raise SystemExit(
            f"The text under {figure.title!r} has {len(points)} points, "
            f"but `stops` has {len(slide.stops)} entries."
        )
    steps = []
    for point, named in zip(points, slide.stops or [None] * len(points), strict=True):
        for stop in named if isinstance(named, list) else [named]:
            at = None if stop is None else _place(figure, stop)
            steps.append(Slide(slide.title, slide.tags, [point], figure=figure, at=at))
    steps[-1].notes = slide.notes
    yield from steps


def _place(figure: Figure, stop: dict[str, Any]) -> list[int]:
    """Where each control stands at a named stop. One that is not named is at its start."""
    place = {name: control["start"] for name, control in figure.controls.items()}
    for name, value in stop.items():
        if name not in place:
            raise SystemExit(f"{figure.title!r} has no control {name!r}: try {list(place)}.")
        names = figure.controls[name]["names"]
        if isinstance(value, int | float) and isinstance(names[0], float):
            value = min(max(value, names[0]), names[-1])  # an end can be named on any data
        if value not in names:
            raise SystemExit(f"In {figure.title!r}, {name} has no stop at {value!r}: try {names}.")
        place[name] = names.index(value)
    return list(place.values())


def _as_note(slide: Slide) -> str:
    return f"<h3>{slide.title}</h3>{''.join(slide.body)}"
