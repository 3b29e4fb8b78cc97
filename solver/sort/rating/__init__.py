"""The facts behind a sort level's score."""
