"""Random Rinse boards."""
