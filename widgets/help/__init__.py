"""The manual's window and the command palette."""
