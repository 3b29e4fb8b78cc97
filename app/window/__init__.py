"""The main window, which only lays out what the features hand it."""
