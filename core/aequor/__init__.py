"""Aequor: setting the water levels of a stepwell with jars and chisels."""
