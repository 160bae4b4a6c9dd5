"""What the site and the slides share: running the lessons, and writing pages with their assets."""

import hashlib
import importlib.metadata
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from markupsafe import Markup
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from . import lesson, markup, notebooks, words

PACKAGES = lesson.PROJECT / "node_modules"
CACHE = lesson.PROJECT / "build/executed" / words.LANGUAGE
FONT = PACKAGES / "@fontsource-variable/source-serif-4"
FACES = ("latin-wght-normal", "latin-wght-italic", "greek-wght-normal")
ASSETS = {
    "common.css": markup.WEB / "common.css",
    "LICENSE-source-serif.txt": FONT / "LICENSE",
    **{f"{face}.woff2": FONT / f"files/source-serif-4-{face}.woff2" for face in FACES},
}
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(markup.WEB), autoescape=True, undefined=jinja2.StrictUndefined
)
# `_("words")` marks what a translation replaces.
TEMPLATES.globals.update(_=Markup, language=words.LANGUAGE)


def copy_assets(folder: Path, own: dict[str, Path]) -> None:
    if not (shutil.which("node") and FONT.is_dir()):
        raise SystemExit("This needs Node.js and the packages in package.json: run `npm ci`.")
    (folder / "assets").mkdir(parents=True, exist_ok=True)
    for name, source in (ASSETS | own).items():
        shutil.copyfile(source, folder / "assets" / name)
    colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    (folder / "assets/code.css").write_text("\n".join(colours), encoding="utf-8")


def contents(lesson_dirs: Sequence[Path], folder: Path) -> dict[str, str]:
    """The title of each page that `folder` will hold, so that a partial build has no dead link."""
    return {
        lesson_dir.stem: markup.words(lesson.title(lesson_dir))
        for lesson_dir in lesson.folders()
        if lesson_dir in lesson_dirs or (folder / f"{lesson_dir.stem}.html").exists()
    }


def run(lesson_dirs: Sequence[Path]) -> dict[Path, NotebookNode]:
    """Each lesson's executed notebook, a lesson to a processor."""
    with ProcessPoolExecutor(min(len(lesson_dirs), os.cpu_count() or 1)) as pool:
        return dict(zip(lesson_dirs, pool.map(_executed, lesson_dirs), strict=True))


def _executed(lesson_dir: Path) -> NotebookNode:
    """The lesson with its outputs, kept for the other edition, since drawing frames is slow."""
    os.environ.update(PYTHONPATH=str(lesson.ROOT), OMP_NUM_THREADS="1")  # for this worker's kernels
    notebook = notebooks.assemble(lesson_dir)
    # The set-up cell holds all that the lesson loads, so the cells cover changes to the helper.
    layouts = [(lesson.ROOT / "tools" / name).read_bytes() for name in ("layouts.py", "phone.py")]
    versions = sorted(f"{d.name} {d.version}" for d in importlib.metadata.distributions())
    latex = (shutil.which("latex"), os.environ.get("RIDGE_LATEX"))
    key = hashlib.sha256(
        repr((notebook, layouts, sorted(set(versions)), latex)).encode()
    ).hexdigest()
    kept = CACHE / f"{lesson_dir.stem}-{key[:16]}.ipynb"
    if kept.exists():
        return nbformat.read(kept, as_version=4)
    notebook = notebooks.execute(
        notebook, "from tools import layouts; layouts.install(); del layouts"
    )
    CACHE.mkdir(parents=True, exist_ok=True)
    for stale in CACHE.glob(f"{lesson_dir.stem}-*.ipynb"):
        stale.unlink(missing_ok=True)
    draft = CACHE / f"{os.getpid()}.part"  # `make -j` must never read half a file
    nbformat.write(notebook, draft)
    draft.replace(kept)
    return notebook


def shown(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells without those that serve a notebook alone, such as its set-up and its links."""
    own = {"setup", "form", "links", "answer"}
    return [cell for cell in notebook.cells if own.isdisjoint(lesson.tags(cell))]


def write(target: Path, template: str, **values: Any) -> None:
    page = markup.typeset(TEMPLATES.get_template(template).render(file=target.name, **values))
    target.write_text(page, encoding="utf-8", newline="\n")
    print(target)
