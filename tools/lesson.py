"""Read a lesson's folder as the cells that a learner gets, and run cells without a kernel."""

import ast
import contextlib
import importlib.util
import io
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

import jupytext
import matplotlib.pyplot as plt
from nbformat import NotebookNode

from ridge_helpers import Scene

from . import paste, words

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT if words.LANGUAGE == "en" else ROOT.parents[1]  # a translation is a copy in build/
TITLES = {"figure": f"# @title {words.FIGURE}\n", "form": f"# @title {words.OPTION}\n"}  # by tag
SUMMARIES = {"hint": words.HINT, "notice": words.NOTICE}  # of folded text, by tag
EXERCISE_TAGS = {"exercises", "task", "exercise", "hint", "solution"}
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION\n", re.MULTILINE | re.DOTALL)
STUB = re.compile(r"^( *)# STUB: ?(.*\n)", re.MULTILINE)


def folders(prefixes: Sequence[str] = ()) -> list[Path]:
    """The lessons in order: all of them, or those whose names start with one of `prefixes`."""
    every = sorted(script.parent for script in (ROOT / "lessons").glob("*/lesson.py"))
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in every):
            raise SystemExit(f"No lesson's name starts with {prefix!r}.")
    return [path for path in every if not prefixes or path.name.startswith(tuple(prefixes))]


def title(folder: Path) -> str:
    return re.findall(r"^# # (.*)", (folder / "lesson.py").read_text(encoding="utf-8"), re.M)[0]


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def folded() -> dict[str, Any]:
    """The metadata that hides a cell's code, in Colab and in JupyterLab."""
    return {"cellView": "form", "jupyter": {"source_hidden": True}}


def check_modules(folder: Path) -> dict[str, Path]:
    """What the exercises import, by name. Lessons can share a kernel, so each has its own name."""
    if not (folder / "checks.py").exists():
        return {}
    return {"ridge_checks": ROOT / "lessons/ridge_checks.py", _own(folder): folder / "checks.py"}


def _own(folder: Path) -> str:
    return f"ridge_checks_{folder.name[:2]}"


def written(folder: Path) -> list[NotebookNode]:
    """The cells as they stand in lesson.py, with the solutions in place."""
    return jupytext.read(folder / "lesson.py", fmt="py:percent").cells


def cells(folder: Path) -> list[NotebookNode]:
    """The cells with code pasted in, exercises as stubs, and hints and solutions folded."""
    found, code, known = [], "", {"np", "rh"}
    for cell in written(folder):
        cell.metadata.pop("lines_to_next_cell", None)
        cell.source = re.sub("^import checks ", f"import {_own(folder)} ", cell.source, flags=re.M)
        if "source" in tags(cell):
            cell.source, names = _pasted(cell.source, folder, known)
            known |= names
        elif kinds := TITLES.keys() & tags(cell):
            cell.source = TITLES[kinds.pop()] + _pasted(cell.source, folder, known)[0]
            cell.metadata.update(folded())
        elif "folded" in tags(cell):
            _fold(cell)
        elif "exercise" in tags(cell):
            cell.source, code = _stub(cell.source), _solution(cell.source)
        elif "widget" in tags(cell):  # what ipywidgets prints differs from version to version
            cell.metadata.tags.append("nbval-ignore-output")
        elif kinds := SUMMARIES.keys() & tags(cell):
            cell.source = details(SUMMARIES[kinds.pop()], cell.source)
        elif "solution" in tags(cell):
            cell.source, code = details(words.SOLUTION, code + cell.source), ""
        found.append(cell)
    return found


def _fold(cell: NotebookNode) -> None:
    """Hide all but the first line, which is a title: a comment in code, or plain words in text."""
    first, _, rest = cell.source.partition("\n")
    if cell.cell_type == "markdown":
        cell.source = details(first, rest.strip())
    else:
        cell.source = f"# @title {first.removeprefix('# ')}\n{rest}"
        cell.metadata.update(folded())


def _pasted(source: str, folder: Path, known: set[str]) -> tuple[str, set[str]]:
    """The cell with the import on its first line replaced by source, and the names imported."""
    first, _, rest = source.partition("\n")
    (node,) = ast.parse(first).body
    assert isinstance(node, ast.ImportFrom) and node.module
    module = (ROOT if "." in node.module else folder) / f"{node.module.replace('.', '/')}.py"
    names = set(paste.bound(node))
    return f"{paste.definitions(module, names, known)}\n\n{rest}".rstrip(), names


def _stub(source: str) -> str:
    source = SOLUTION.sub(rf"\1raise NotImplementedError  # {words.REPLACE}\n", source)
    return STUB.sub(r"\1\2", source)


def _solution(source: str) -> str:
    *body, _check = STUB.sub("", SOLUTION.sub(r"\2", source)).splitlines()
    return "```python\n" + "\n".join(body).strip() + "\n```\n\n"


def unfolded(source: str) -> str:
    return re.sub(r"^<details>\n<summary>.*\n\n|\n\n</details>$", "", source)


def details(summary: str, text: str) -> str:
    return f"<details>\n<summary><b>{summary}</b></summary>\n\n{text}\n\n</details>"


@cache
def load(name: str, file: Path) -> ModuleType:
    """Import a file of a lesson, whose folder's name is not one that Python can import."""
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def figures(folder: Path) -> ModuleType:
    return load(f"figures_{folder.name[:2]}", folder / "figures.py")


def checks(folder: Path) -> ModuleType | None:
    return {name: load(name, file) for name, file in check_modules(folder).items()}.get(
        _own(folder)
    )


def run(
    folder: Path, lesson: Sequence[NotebookNode], names: dict[str, Any] | None = None
) -> Iterator[tuple[NotebookNode, Any]]:
    """Run code cells in this process, giving each with its plain figure or its last value."""
    checks(folder)
    names = {} if names is None else names
    names["__name__"] = "__main__"
    for number, cell in enumerate(lesson):
        if cell.cell_type != "code":
            continue
        tree, where = ast.parse(cell.source), f"<cell {number}>"
        last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
        if tree.body and isinstance(final := tree.body[-1], ast.Expr):
            last.body, tree.body = final.value, tree.body[:-1]
        with contextlib.redirect_stdout(io.StringIO()), mock.patch("matplotlib.pyplot.show"):
            exec(compile(tree, where, "exec"), names)
            value = eval(compile(last, where, "eval"), names)
        if plt.get_fignums():  # as in a notebook, a cell shows its plain figure and closes it
            value = plt.gcf()
            plt.close("all")
        yield cell, value


def scenes(folder: Path) -> list[Scene]:
    """Every figure that a lesson shows."""
    with plt.rc_context():
        return [value for _, value in run(folder, cells(folder)) if isinstance(value, Scene)]
