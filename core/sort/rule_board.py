"""The board that custom rules read. Its methods run as they stand in play, and are compiled for the solver."""

from collections.abc import Sequence

# The entries of a tally, which a call of compiled rules fills in: the passes of their loops, and which rule ran last
PASSES, RULE = 0, 1
MOST_PASSES = 5_000_000  # of all the loops that one move or one board sets off

# A board is one flat list of numbers: how many tubes there are, these columns for each, and then all the units.
START, COUNT, ROOM, RUN, COMPLETE, TAG = range(6)
COLUMNS = 6


class Board:
    """A read-only sort position. `len(board)` is the number of tubes. Tubes and slots count from 0."""

    __slots__ = ("_data",)

    def __init__(self, data: Sequence[int]) -> None:
        self._data = data

    def __len__(self) -> int:
        return self._data[0]

    def _entry(self, tube: int, column: int) -> int:
        if not 0 <= tube < self._data[0]:
            raise IndexError("the board has no such tube")
        return self._data[1 + COLUMNS * tube + column]

    def count(self, tube: int) -> int:
        """How many units it holds."""
        return self._entry(tube, COUNT)

    def get(self, tube: int, slot: int) -> int:
        """The colour id in a slot, counted from the bottom; 0 where there is no unit."""
        return self._data[self._entry(tube, START) + slot] if 0 <= slot < self.count(tube) else 0

    def top(self, tube: int) -> int:
        """The colour id on top; 0 if it is empty."""
        return self.get(tube, self.count(tube) - 1)

    def top_run(self, tube: int) -> int:
        """How many units of the top colour lie together on top, hidden or not."""
        return self._entry(tube, RUN)

    def free_space(self, tube: int) -> int:
        """How many more units fit."""
        return self._entry(tube, ROOM)

    def is_uniform(self, tube: int) -> bool:
        """Whether it holds one colour at most."""
        return self.top_run(tube) == self.count(tube)

    def is_complete(self, tube: int) -> bool:
        return self._entry(tube, COMPLETE) != 0

    def tag(self, tube: int) -> int:
        return self._entry(tube, TAG)
