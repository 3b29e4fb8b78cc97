"""Panels about the selected level."""
