"""Finding the fewest edits that make a level easier, harder or solvable."""
