"""Widgets show values and emit intentions; they change nothing themselves."""
