"""The board and the Palette panel: editing a level."""
