"""Reading a sort board from a screenshot of any game."""
