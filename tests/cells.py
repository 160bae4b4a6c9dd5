"""Cells as a lesson's run leaves them."""

import json

from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools import layouts, lesson, setup_cell


def prose(text, **metadata):
    return new_markdown_cell(text, metadata=metadata)


def code(source, printed="", **metadata):
    outputs = [new_output("stream", text=printed)] if printed else []
    return new_code_cell(source, outputs=outputs, metadata=metadata)


def figure(scene=None, **metadata):
    """A scene as the editions get it, or a plain matplotlib figure."""
    data = layouts.bundle(scene) if scene else {"image/png": "", "text/plain": "picture"}
    data = json.loads(json.dumps(data, sort_keys=True))  # as a stored notebook has it
    return new_code_cell("draw()", outputs=[new_output("display_data", data)], metadata=metadata)


def is_setup(cell):
    return "setup" in lesson.tags(cell)


def content(notebook):
    """All but the outputs, and but a font's bytes, which depend on the version of fontTools."""
    found = [[cell.cell_type, cell.metadata, cell.source] for cell in notebook.cells]
    source, files = setup_cell.unpacked(notebook.cells[1].source)
    found[1][2] = source, {name: name.endswith(".otf") or text for name, text in files.items()}
    return found
