"""Sort's notations, as the shell sees them."""


class SortNotation:
    pass
