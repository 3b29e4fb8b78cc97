"""Sort in motion: what each look draws, as numbers."""
