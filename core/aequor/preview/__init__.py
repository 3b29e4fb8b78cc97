"""Aequor in motion, apart from how it is drawn."""
