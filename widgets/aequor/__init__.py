"""Aequor on the canvas and in the preview."""
