"""Pourwright, a level editor for water puzzles. Only the names in `__all__` are public."""

__version__ = "0.2.0"

__all__ = ["__version__"]
