"""Sort in the preview."""
