"""Read a lesson's script as the cells that a learner gets, and run cells without a kernel."""

import ast
import contextlib
import importlib
import inspect
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode

from ridge_helpers import Scene

ROOT = Path(__file__).resolve().parent.parent
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION\n", re.MULTILINE | re.DOTALL)
STUB = re.compile(r"^( *)# STUB: ?(.*\n)", re.MULTILINE)


def scripts(prefixes: Sequence[str] = ()) -> list[Path]:
    """The lessons in order: all of them, or those whose names start with one of `prefixes`."""
    every = sorted((ROOT / "lessons").glob("[0-9]*.py"))
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in every):
            raise SystemExit(f"No lesson's name starts with {prefix!r}.")
    return [path for path in every if not prefixes or path.name.startswith(tuple(prefixes))]


def title(script: Path) -> str:
    return re.findall(r"^# # (.*)", script.read_text(encoding="utf-8"), re.MULTILINE)[0]


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def written(script: Path) -> list[NotebookNode]:
    """The cells as they stand in the script, with the solutions in place."""
    return jupytext.read(script, fmt="py:percent").cells


def cells(script: Path, *, homework: bool = False) -> list[NotebookNode]:
    """The cells with algorithms pasted in, exercises as stubs, and hints and solutions folded."""
    found, code = [], ""
    for cell in written(script):
        cell.metadata.pop("lines_to_next_cell", None)
        if "source" in tags(cell):
            cell.source = _source(cell.source)
        elif "exercise" in tags(cell):
            cell.source, code = _stub(cell.source), _solution(cell.source)
        elif "hint" in tags(cell):
            cell.source = _folded("Hint", cell.source)
        elif "solution" in tags(cell):
            cell.source, code = _folded("Solution", code + cell.source), ""
            if homework:
                continue
        found.append(cell)
    return found


def _source(statement: str) -> str:
    """The functions that an import statement names, after the other imports that they need."""
    (node,) = ast.parse(statement).body
    assert isinstance(node, ast.ImportFrom) and node.module
    module = importlib.import_module(node.module)
    functions = [getattr(module, alias.name) for alias in node.names]
    functions.sort(key=lambda function: function.__code__.co_firstlineno)
    text = "\n\n".join(inspect.getsource(function) for function in functions)
    imports = [
        ast.unparse(line) + "\n\n\n"
        for line in ast.parse(inspect.getsource(module)).body
        if isinstance(line, ast.ImportFrom) and any(alias.name in text for alias in line.names)
    ]
    return "".join(imports) + text.rstrip()


def _stub(source: str) -> str:
    source = SOLUTION.sub(r"\1raise NotImplementedError  # replace this line\n", source)
    return STUB.sub(r"\1\2", source)


def _solution(source: str) -> str:
    *body, _check = STUB.sub("", SOLUTION.sub(r"\2", source)).splitlines()
    return "```python\n" + "\n".join(body).strip() + "\n```\n\n"


def _folded(summary: str, text: str) -> str:
    return f"<details>\n<summary><b>{summary}</b></summary>\n\n{text}\n\n</details>"


def run(lesson: Sequence[NotebookNode]) -> Iterator[tuple[NotebookNode, Any]]:
    """Run the code cells in this process, giving each with the value of its last line."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, cell in enumerate(lesson):
        if cell.cell_type != "code":
            continue
        tree, where = ast.parse(cell.source), f"<cell {number}>"
        last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
        if tree.body and isinstance(final := tree.body[-1], ast.Expr):
            last.body, tree.body = final.value, tree.body[:-1]
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(tree, where, "exec"), names)
            value = eval(compile(last, where, "eval"), names)
        yield cell, value


def scenes(script: Path) -> list[Scene]:
    """Every figure that a lesson shows. Tests, benchmarks and editions all find figures here."""
    return [value for _, value in run(cells(script)) if isinstance(value, Scene)]
