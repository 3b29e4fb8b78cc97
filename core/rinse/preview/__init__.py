"""Rinse's animation, apart from how it is drawn."""
