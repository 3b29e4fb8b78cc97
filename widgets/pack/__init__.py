"""The list and the table of levels, and their dialogs."""
