"""Build and execute the notebooks, or renew only the helper that they carry."""

import argparse
import os
import re
import tempfile
import tomllib
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from ridge_helpers.drawing.notebook import ERASED

from . import languages, lesson, words
from .arguments import parser
from .catalogue import numbers
from .setup_cell import setup_cell, unpacked

COLAB = "https://colab.research.google.com"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def repository() -> str:
    settings = tomllib.loads((lesson.PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    return settings["tool"]["ridge-lessons"]["repository"]


def badge(lesson_dir: Path, address: str) -> str:
    match = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", address)
    if not match:
        raise SystemExit(f"repository must read https://github.com/OWNER/NAME, not {address!r}")
    file = f"{languages.place()}{lesson_dir.stem}.ipynb"
    target = f"{COLAB}/github/{match[1]}/blob/main/notebooks/{file}"
    return f"[![Open in Colab]({COLAB}/assets/colab-badge.svg)]({target})"


def neighbours(lesson_dir: Path) -> str:
    """Links for JupyterLab, and the files' names for Colab, where an upload has no neighbours."""
    every, lines = lesson.folders(), []
    here = every.index(lesson_dir)
    for link, i in (words.PREVIOUS, here - 1), (words.NEXT, here + 1):
        if 0 <= i < len(every):
            file, address = f"{every[i].name}.ipynb", repository()
            colab = badge(every[i], address) if address else words.UPLOAD.format(file=file)
            lines.append(link.format(title=lesson.title(every[i]), file=file) + colab)
    return "\n\n".join(lines)


def assemble(lesson_dir: Path) -> NotebookNode:
    """The notebook before it has run."""
    opening, *rest = lesson.cells(lesson_dir)
    if address := repository():
        rest.insert(0, new_markdown_cell(badge(lesson_dir, address), metadata={"tags": ["links"]}))
    links = new_markdown_cell(f"---\n{neighbours(lesson_dir)}", metadata={"tags": ["links"]})
    return bound(lesson_dir, opening, [*rest, links])


def bound(lesson_dir: Path, opening: NotebookNode, rest: list[NotebookNode]) -> NotebookNode:
    """A notebook of these cells, with the set-up cell that they need after the first."""
    cells = [opening, setup_cell(lesson_dir, rest), *rest]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return new_notebook(cells=cells, metadata=METADATA)


def save(notebook: NotebookNode, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(target)


def execute(notebook: NotebookNode, first: str = "pass") -> NotebookNode:
    """Run it in an empty folder, after the code `first`, and keep nothing that varies by run."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        client.widget_registry.clear()  # its stand-in for an Output widget can lose a reply
        client.extra_arguments = [f"--IPKernelApp.code_to_run={first}", "--log-level=ERROR"]
        client.execute(cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if "widget" in lesson.tags(cell):  # a stored widget shows as an error
            cell.outputs = []
        elif cell.cell_type == "code":  # a busy machine leaves the place of a progress bar
            cell.outputs = [output for output in cell.outputs if output.get("data") != ERASED]
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"This cell wrote to stderr:\n{cell.source}\n\n{output.text}")
    return notebook


def stills_only(notebook: NotebookNode) -> NotebookNode:
    """Keep each figure's PNG and text, and leave out its frames, which are large."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data = {kind: output.data[kind] for kind in ("image/png", "text/plain")}
    return notebook


def repacked(lesson_dir: Path, target: Path) -> NotebookNode:
    """The stored notebook with a fresh set-up cell, unless that would carry the same files."""
    notebook = nbformat.read(target, 4)
    stored, fresh = notebook.cells[1], assemble(lesson_dir).cells[1]
    if unpacked(stored.source) != unpacked(fresh.source):
        stored.source = fresh.source
    return notebook


def compare_numbers(english: NotebookNode, translated: NotebookNode, name: str) -> None:
    """Stop at a cell that prints other numbers than it does in English."""
    if len(english.cells) != len(translated.cells):
        raise SystemExit(f"Build the English {name} first.")
    for old, new in zip(english.cells, translated.cells, strict=True):
        if (wanted := numbers(printed(old))) != (found := numbers(printed(new))):
            differences = f"{[*found - wanted]} in place of {[*wanted - found]}"
            raise SystemExit(f"{name}, {new.id}, prints {differences}:\n{printed(new)}")


def printed(cell: NotebookNode) -> str:
    """A cell's text. A plain figure's is its size, which depends on its labels."""
    texts = (o.get("text") or o.data.get("text/plain", "") for o in cell.get("outputs", []))
    return "".join(text for text in texts if not text.startswith("<Figure"))


def build(given: argparse.Namespace) -> None:
    os.environ.setdefault("RIDGE_LATEX", "on")  # the committed notebooks show real LaTeX
    committed = lesson.PROJECT / "notebooks"
    out = given.to or committed
    for lesson_dir in lesson.folders(given.lessons):
        file = f"{lesson_dir.name}.ipynb"
        target = out / languages.place() / file
        if given.repack:
            notebook = repacked(lesson_dir, target)
        else:
            notebook = stills_only(execute(assemble(lesson_dir)))
        if languages.place():
            english = (out if "en" in given.languages else committed) / file
            compare_numbers(nbformat.read(english, 4), notebook, file)
        save(notebook, target)


def main() -> None:
    options = parser(__doc__, "notebooks/ by default")
    options.add_argument("--repack", action="store_true", help="renew the set-up cell; run nothing")
    languages.run("notebooks", options, build)


if __name__ == "__main__":
    main()
