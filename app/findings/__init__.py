"""The Findings panel: checks and comparisons of the whole pack."""
