"""The OpenGL preview, for any game."""
