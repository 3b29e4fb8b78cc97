"""The board in the middle of the window: painting, play, the solution and the trap map."""
