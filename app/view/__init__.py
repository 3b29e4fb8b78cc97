"""The View menu: the theme and colour vision."""
