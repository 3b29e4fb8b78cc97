"""Playing a level on the board, and stepping through its solution."""
