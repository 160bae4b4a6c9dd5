"""Build the web edition."""

import argparse
import json
import re
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import edition, languages, lesson, links, markup, notebooks, words
from .arguments import parser

ASSETS = {
    "minisearch.js": edition.PACKAGES / "minisearch/dist/umd/index.js",
    "LICENSE-minisearch.txt": edition.PACKAGES / "minisearch/LICENSE.txt",
    **{name: markup.WEB / name for name in ("site.css", "site.js", "search.js")},
}


def cell_html(cell: NotebookNode) -> str:
    tags = lesson.tags(cell)
    if cell.cell_type == "markdown":
        html = markup.markdown(cell.source)
        return html.replace("<details>", '<details class="notice">') if "notice" in tags else html
    code = markup.code(cell.source)
    if "widget" in tags:
        code += f'<p class="remark">{words.NEEDS_PYTHON}</p>'
    if "figure" in tags or "folded" in tags:
        title, _, rest = cell.source.removeprefix("# @title ").partition("\n")
        summary = f"<summary>{words.FIGURE_CODE if 'figure' in tags else escape(title)}</summary>"
        code = f'<details class="figure-code">{summary}{markup.code(rest)}</details>'
    # All that an exercise prints is that it has not been done yet.
    outputs = [] if "exercise" in tags else cell.outputs
    return code + "".join(markup.result(cell, output) for output in outputs)


def write_lesson(folder: Path, pages: dict[str, str], name: str, notebook: NotebookNode) -> None:
    body, sections = links.anchored("\n".join(map(cell_html, edition.shown(notebook))))
    order = [None, *pages, None]
    place = order.index(name)
    edition.write(
        folder / f"{name}.html",
        "lesson.html",
        title=pages[name],
        name=name,
        body=links.linked(body, pages.keys() - {name}),
        sections=sections,
        pages=pages,
        previous=order[place - 1],
        next=order[place + 1],
    )
    text = nbformat.writes(notebooks.stills_only(notebook))
    (folder / f"{name}.ipynb").write_text(text, encoding="utf-8")
    # A page opened from disk may not fetch a file, but it may load a script.
    passages = links.passages(body, name, pages[name])
    scripts = {
        f"{name}.download.js": f"save({json.dumps(f'{name}.ipynb')}, {json.dumps(text)});",
        f"{name}.search.js": f"index.addAll({json.dumps(passages)});",
    }
    for file, script in scripts.items():
        (folder / "assets" / file).write_text(script, encoding="utf-8")


def without_solutions(notebook: NotebookNode) -> NotebookNode:
    """Its links go too, since a badge leads to the published notebook."""
    gone = {"solution", "links"}
    notebook.cells = [cell for cell in notebook.cells if gone.isdisjoint(lesson.tags(cell))]
    return notebook


def cover(notebook: NotebookNode) -> str:
    """The notebook's first explorer."""
    outputs = ((cell, output) for cell in notebook.cells for output in cell.get("outputs", []))
    return next(markup.result(c, o) for c, o in outputs if markup.is_explorer(o))


def question(lesson_dir: Path) -> str:
    """The paragraph under a lesson's title."""
    return markup.markdown(lesson.written(lesson_dir)[0].source.split("\n\n")[1])


def terms(name: str) -> str:
    """Of two Chinese cells in a row, the first is Traditional: the browser picks fonts by it."""
    chinese = r"(<t[dh])(>[^<]*[\u4e00-\u9fff].*\s*)"
    html = markup.markdown((lesson.ROOT / f"docs/{name}.md").read_text(encoding="utf-8"))
    return re.sub(2 * chinese, r'\1 lang="zh-Hant"\2\3 lang="zh-Hans"\4', html)


def build(given: argparse.Namespace) -> None:
    usual = lesson.PROJECT / "build" / ("site-no-solutions" if given.no_solutions else "site")
    lesson_dirs, folder = lesson.folders(given.lessons), (given.to or usual) / languages.place()
    edition.copy_assets(folder, ASSETS)
    edition.TEMPLATES.globals["others"] = languages.links(given.languages)
    pages, executed = edition.contents(lesson_dirs, folder), edition.run(lesson_dirs)
    questions = {path.name: question(path) for path in lesson.folders(list(pages))}
    front = cover(executed[lesson_dirs[0]])
    edition.write(
        folder / "index.html", "index.html", pages=pages, questions=questions, cover=front
    )
    for path, notebook in executed.items():
        shown = without_solutions(notebook) if given.no_solutions else notebook
        write_lesson(folder, pages, path.name, shown)
    for name, title in ("notation", words.NOTATION), ("glossary", words.GLOSSARY):
        edition.write(folder / f"{name}.html", "terms.html", title=title, body=terms(name))
    edition.write(folder / "search.html", "search.html", title=words.SEARCH, pages=pages)


if __name__ == "__main__":
    options = parser(__doc__, "build/site by default, or build/site-no-solutions")
    options.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    languages.run("site", options, build)
