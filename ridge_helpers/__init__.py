"""The helper behind the ridge-lessons notebooks.

Every solver minimises ||y - Xw - b||^2 + lam ||w||^2, with b not penalised.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from . import data
from .descent import Descent, gradient_descent
from .drawing import axes, marks, style
from .drawing.controls import choice, drag, log_slider, slider
from .drawing.latex import latex_status, use_latex
from .drawing.scene import Scene
from .drawing.style import short
from .figures.bowl import Bowl
from .solvers import Fit, Path, constrained_ridge, lasso, ridge, ridge_path
from .validation import Validation, kfold_cv, loocv

__version__ = "0.3.0"


def __getattr__(name: str) -> Any:
    """The table reader is loaded on first use, since it brings pandas with it."""
    if name not in ("Table", "read_table"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if not find_spec(".table", __name__):
        raise ImportError(f"Only lesson 10 carries {name}. Use that notebook to read a table.")
    return getattr(import_module(".table", __name__), name)
