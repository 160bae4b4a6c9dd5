"""Move an explorer's real widgets. It needs only ipywidgets, so it also runs as a notebook cell."""

import ipywidgets as ui


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


def selectors(explorer):
    return [w for w in within(explorer) if isinstance(w, ui.SelectionSlider | ui.ToggleButtons)]


def front(explorer):
    return next(w for w in within(explorer) if "ridge-layer" in w._dom_classes)


def drive(explorer):
    """Take each control to both ends, and reset. Returns how many controls there were."""
    start = front(explorer).value
    for box in selectors(explorer):
        pictures = set()
        for index in (0, len(box.options) - 1):
            box.index = index
            assert "Error: " not in front(explorer).value, front(explorer).value[-300:]
            pictures.add(front(explorer).value.partition("</svg>")[0])
        assert len(pictures) == 2, f"{box.description} has the same picture at both ends"
        next(w for w in within(explorer) if isinstance(w, ui.Button)).click()
        assert front(explorer).value == start
    return len(selectors(explorer))
