"""The helper behind the ridge-lessons notebooks."""

__version__ = "0.1.0"
