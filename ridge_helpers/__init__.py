"""The helper behind the ridge-lessons notebooks.

Every solver minimises ||y - Xw - b||^2 + lam ||w||^2, with b not penalised.
"""

from . import data
from .descent import Descent, gradient_descent
from .drawing import marks, style
from .drawing.controls import choice, log_slider, slider
from .drawing.latex import install_latex, latex_status
from .drawing.scene import Scene
from .solvers import Fit, Path, constrained_ridge, lasso, ridge, ridge_path
from .table import Table, read_table
from .validation import Validation, kfold_cv, loocv

__version__ = "0.1.0"

__all__ = [
    "Descent",
    "Fit",
    "Path",
    "Scene",
    "Table",
    "Validation",
    "choice",
    "constrained_ridge",
    "data",
    "gradient_descent",
    "install_latex",
    "kfold_cv",
    "lasso",
    "latex_status",
    "log_slider",
    "loocv",
    "marks",
    "read_table",
    "ridge",
    "ridge_path",
    "slider",
    "style",
]
