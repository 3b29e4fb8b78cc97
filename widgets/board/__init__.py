"""The board and the controls around it."""
