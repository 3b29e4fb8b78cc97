"""How sort levels look on the canvas."""
