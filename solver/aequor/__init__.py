"""Solving, rating and generating Aequor."""
