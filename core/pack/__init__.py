"""Packs and levels as values, and the edits that work on a whole pack."""
