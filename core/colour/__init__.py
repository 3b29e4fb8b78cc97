"""Palettes, colour vision, and colours that look alike."""
