"""Build and execute the notebooks: `python -m tools.notebooks [--homework] [--to DIR] [03 ...]`."""

import argparse
import re
import tempfile
import tomllib
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from . import lesson
from .setup_cell import setup_cell

COLAB = "https://colab.research.google.com"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def repository() -> str:
    settings = tomllib.loads((lesson.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return settings["tool"]["ridge-lessons"]["repository"]


def badge(script: Path, address: str) -> str:
    match = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", address)
    if not match:
        raise SystemExit(f"repository must read https://github.com/OWNER/NAME, not {address!r}")
    target = f"{COLAB}/github/{match[1]}/blob/main/notebooks/{script.stem}.ipynb"
    return f"[![Open in Colab]({COLAB}/assets/colab-badge.svg)]({target})"


def neighbours(script: Path) -> str:
    every = lesson.scripts()
    place = every.index(script)
    return " · ".join(
        f"{word}: [{lesson.title(every[i])}]({every[i].stem}.ipynb)"
        for word, i in (("Previous", place - 1), ("Next", place + 1))
        if 0 <= i < len(every)
    )


def assemble(script: Path, *, homework: bool = False) -> NotebookNode:
    """The notebook before it has run."""
    opening, *rest = lesson.cells(script, homework=homework)
    # The published notebook has the solutions, so homework does not point to it.
    if (address := repository()) and not homework:
        rest.insert(0, new_markdown_cell(badge(script, address), metadata={"tags": ["links"]}))
    links = new_markdown_cell(f"---\n{neighbours(script)}", metadata={"tags": ["links"]})
    cells = [opening, setup_cell(script), *rest, links]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return new_notebook(cells=cells, metadata=METADATA)


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run it in an empty folder, and keep nothing that differs from run to run."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
        )
        client.execute(cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"This cell wrote to stderr:\n{cell.source}\n\n{output.text}")
            # A stored view shows as an error once its kernel has gone.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="starts of lessons' names; all by default")
    parser.add_argument("--homework", action="store_true", help="leave the solutions out")
    parser.add_argument(
        "--to", type=Path, help="notebooks/ by default; build/homework for homework"
    )
    given = parser.parse_args()
    folder = given.to or lesson.ROOT / ("build/homework" if given.homework else "notebooks")
    folder.mkdir(parents=True, exist_ok=True)
    for script in lesson.scripts(given.lessons):
        text = nbformat.writes(execute(assemble(script, homework=given.homework))) + "\n"
        target = folder / f"{script.stem}.ipynb"
        target.write_text(text, encoding="utf-8", newline="\n")
        print(target)


if __name__ == "__main__":
    main()
