"""Cells as slides and notes, with no browser."""

import re

import pytest
from cells import code, figure, prose
from course import every_lesson
from toys import dragged, three

from tools import lesson
from tools.deck import deck
from tools.slides import with_usable_notes
from tools.staging import staged


def words(*pieces):
    return " ".join(re.sub("<[^>]*>", " ", "".join(pieces)).split())


def notice(text, **metadata):
    folded = lesson.details("What to notice", text)
    return prose(folded, slide="Notice", tags=["notice"], **metadata)


def test_cells_become_slides_and_notes():
    made = deck(
        [
            prose("## Heading\n\nshown", slide="One"),
            code("stepped", "answer", step=True),
            prose("said\n\nabout the unseen"),
            code("unseen", "numbers"),
            prose("for a reader", tags=["no-slide"]),
            prose("introduction"),
            figure(tags=["figure"]),
            prose("resumed", step=True),
            prose("Run the next cell"),
            code("interact()", tags=["widget"]),
            prose("## 練習", tags=["exercises"]),
            prose("secret", tags=["solution"], slide="Even if marked"),
            prose("## More", tags=["exercises"]),
            prose("optional"),
            prose("**End**\n\nlast", slide="End"),
        ]
    )
    assert [
        (s.title, words(*s.body), bool(s.figure), words(*s.notes), s.section) for s in made
    ] == [
        ("One", "shown stepped answer", False, "said", "Heading"),
        ("", "", True, "introduction", ""),
        ("One", "resumed", False, "", ""),
        ("End", "last", False, "", ""),
    ]


def test_a_note_may_name_only_code_that_has_been_shown():
    cells = [code("fit(X)", slide="One"), prose("`fit` fits.\n\n`plot` draws.\n\nSo it goes.")]
    (slide,) = with_usable_notes(deck(cells))
    assert words(*slide.notes) == "fit fits. So it goes."


def test_each_point_of_an_answer_stands_at_its_own_stops():
    stops = [[{"lam": 1}, {"lam": 99, "shape": "a"}], {"epoch": 3}]
    question, answer = prose("look\n\n> why?", slide="Ask"), notice("- one\n- two", stops=stops)
    made = staged(deck([question, figure(three(), tags=["move"]), answer, prose("after")]), "drag")
    assert [(words(*s.body), s.at, words(*s.notes)) for s in made] == [
        ("look", [1, 1, 1], ""),
        ("why?", [1, 1, 1], "drag Notice one two"),
        ("one", [0, 1, 1], ""),
        ("one", [4, 0, 1], ""),
        ("two", [1, 1, 3], "after"),
    ]
    assert {slide.figure.title for slide in made} == {"A dot"}


def test_a_stop_may_name_a_dragged_point():
    (slide,) = staged(deck([figure(dragged()), notice("here", stops=[{"point": [7, 1]}])]))
    assert dragged().controls["point"].values[slide.at[0]] == (7, 1)


@pytest.mark.parametrize(
    ("stops", "message"),
    [
        ([{"lam": 1}], "has 2 points, but `stops` has 1"),
        ([{"lam": 1}, {"lamda": 1}], "no control 'lamda'"),
        ([{"lam": 1}, {"lam": 1.5}], "lam has no stop at 1.5"),
    ],
)
def test_a_wrong_stop_is_named(stops, message):
    with pytest.raises(SystemExit, match=message):
        staged(deck([figure(three()), notice("- one\n- two", stops=stops)]))


@every_lesson
def test_no_point_to_notice_is_a_bare_answer(folder):
    """On a slide it is seen without its question."""
    notices = "\n".join(c.source for c in lesson.written(folder) if "notice" in lesson.tags(c))
    assert notices and re.findall(r"(?m)^- \w+(?: \w+)?\.", notices) == []


def test_long_code_continues_on_the_next_slide():
    body = "".join(f"    x{i} = (\n        {i}\n    )\n" for i in range(8))
    first, second = deck([code(f"def f():\n{body}", "printed", slide="Long")])
    assert words(*first.body).endswith("3 )") and words(*second.body).startswith("x4")
    assert words(*second.body).endswith("printed")
