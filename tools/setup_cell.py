"""The generated first cell, which lets a notebook run with no other file."""

import base64
import json
import lzma
import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

import ridge_helpers

TEMPLATE = """\
# @title Set-up: run this cell first
# The lessons share a small package, ridge_helpers. Where it is not installed, as in Colab, this
# cell unpacks the copy on its last line into a temporary folder. Nothing is downloaded.
def _set_up(version, packed):
    import base64, importlib.util, json, lzma, pathlib, sys, tempfile

    if importlib.util.find_spec("ridge_helpers") is None:
        folder = tempfile.mkdtemp(prefix="ridge-lessons-")
        for name, text in json.loads(lzma.decompress(base64.b64decode(packed))).items():
            path = pathlib.Path(folder, "ridge_helpers", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        sys.path.insert(0, folder)
    found = getattr(importlib.import_module("ridge_helpers"), "__version__", "unknown")
    if found != version:
        print(f"This lesson was built for ridge_helpers {{version}}, but {{found}} is installed.")
        print("If a cell fails, run `pip uninstall ridge-lessons` and restart the kernel:")
        print("the lesson will then use the copy that it carries.")


_set_up("{version}", "{packed}")"""
PACKED = re.compile(r'(?<=", ")[A-Za-z0-9+/=]+(?="\)$)')


def files(script: Path) -> dict[str, str]:
    """The helper and its data, less the command and the other lessons' checks."""
    package = Path(ridge_helpers.__file__).parent
    every = {
        path.relative_to(package).as_posix(): path.read_text(encoding="utf-8")
        for path in package.rglob("*")
        if path.is_file()
        and not re.search(r"(^|/)(\.|__pycache__)", path.relative_to(package).as_posix())
    }
    every.pop("cli.py", None)
    return {
        name: text
        for name, text in sorted(every.items())
        if not name.startswith("checks/lesson") or name == f"checks/lesson{script.name[:2]}.py"
    }


def setup_cell(script: Path) -> NotebookNode:
    packed = base64.b64encode(lzma.compress(json.dumps(files(script)).encode())).decode()
    return new_code_cell(
        TEMPLATE.format(version=ridge_helpers.__version__, packed=packed),
        metadata={
            "cellView": "form",
            "jupyter": {"source_hidden": True},
            "tags": ["setup", "nbval-ignore-output"],
        },
    )


def unpacked(source: str) -> tuple[str, dict[str, str]]:
    """A set-up cell's code and the files in it, which do not depend on the compressor's version."""
    (packed,) = PACKED.findall(source)
    return PACKED.sub("", source), json.loads(lzma.decompress(base64.b64decode(packed)))
