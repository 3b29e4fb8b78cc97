"""Generating levels along a curve, in any game."""
