"""The Curve panel: the difficulty curve, and generating levels along it."""
