"""The table of levels."""
