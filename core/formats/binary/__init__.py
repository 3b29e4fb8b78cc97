"""The binary pack."""
