"""Confirming and correcting a board that was read from a screenshot."""
