"""Solving, rating and generating Rinse."""
