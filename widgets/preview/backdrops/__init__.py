"""The scenery behind a board, painted once for each size and style. Its middle stays calm, for the board."""
