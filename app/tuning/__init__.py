"""The Tune panel: edits that make a level easier, harder or solvable."""
