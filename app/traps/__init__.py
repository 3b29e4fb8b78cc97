"""The Traps panel, and its marks on the board."""
