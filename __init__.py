"""Pourwright, a level editor for water puzzles. Only the names in `__all__` are public."""

__version__ = "0.1.0"

__all__ = ["__version__"]
