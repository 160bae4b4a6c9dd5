"""Cells as pages, with no browser."""

import re

import pytest

from tools import lesson, links, markup


def test_headings_get_names_that_do_not_depend_on_their_numbers():
    source = "## Finding $\\lambda$\n\n### Exercise 2 (pencil, then code): one row's error"
    body, sections = links.anchored(markup.markdown(source))
    assert re.findall(' id="(.*?)"', body) == ["finding-lambda", "exercise-one-row-s-error"]
    assert list(sections) == ["finding-lambda"]


def test_mentions_of_other_lessons_become_links_but_not_in_code():
    body = links.linked("<p>Lesson 8, lessons 2 and 8. <code>lesson 2</code></p>", ["02_a", "08_b"])
    found = re.findall('href="(.*?).html">(.*?)<', body)
    assert found == [("08_b", "Lesson 8"), ("02_a", "lessons 2"), ("08_b", "8")]


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        ("*a $x^*$ and $y_1 * z_2$*", ["x^*", "y_1 * z_2"]),
        ("| a |\n|---|\n| $|w| < 1$ |", ["|w| &lt; 1"]),
        ("<details>\n<summary>$a$</summary>\n\n$$b\n- c$$\n\n</details>", ["a", "b\n- c"]),
        ("> so $a +\n> b$", ["a +\nb"]),
        ("`$a$` costs \\$1 or \\$2\n\n```python\n'$b$'\n```", []),
    ],
)
def test_formulas_pass_through_markdown_untouched(source, formulas):
    assert [tex for *_, tex in markup.FORMULA.findall(markup.markdown(source))] == formulas


def test_the_lock_names_no_registry():
    assert '"resolved"' not in (lesson.ROOT / "package-lock.json").read_text(encoding="utf-8")
