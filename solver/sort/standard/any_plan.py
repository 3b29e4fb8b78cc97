"""Some plan for a level that can be won, with no search: its borders go in the order that the border table found."""

from collections.abc import Sequence

from ....core.sort.level import Mode, Move, SortLevel
from ....core.sort.rules import pourable
from ...search.budget import Meter

_MOVE_WORK, _TUBE_WORK = 5_000, 200  # of making a move and playing it again; of looking at a tube


def any_plan(level: SortLevel, order: Sequence[int], meter: Meter) -> tuple[Move, ...]:
    """`order` has a tube for each border. The level must already have the extra tubes that it needs.

    It spends work, but ignores the meter's clock. Raises OutOfBudget.
    """
    board = _Board(level, meter)
    for tube in order:
        board.clear(tube)
        meter.report()
    while board.free_a_tube():
        meter.report()
    return tuple(board.moves)


class _Board:
    def __init__(self, level: SortLevel, meter: Meter) -> None:
        self._meter = meter
        self._capacity, self._whole_runs = level.capacity, level.mode is Mode.RUN
        self._tubes = [list(tube.units) for tube in level.tubes]
        self._borders = [sum(map(int.__ne__, tube.units, tube.units[1:])) for tube in level.tubes]
        self._topped: dict[int, set[int]] = {0: set()}  # by colour; 0 for the empty tubes
        self._roomy: dict[int, set[int]] = {}  # those of them that are not full, for colours from 1
        self.moves: list[Move] = []
        for index in range(len(self._tubes)):
            self._reindex(index)

    def _reindex(self, index: int) -> None:
        colour = self._tubes[index][-1] if self._tubes[index] else 0
        self._topped.setdefault(colour, set()).add(index)
        roomy = self._roomy.setdefault(colour, set())
        if self._room(index):
            roomy.add(index)
        else:
            roomy.discard(index)

    def _room(self, index: int) -> int:
        return self._capacity - len(self._tubes[index])

    def clear(self, source: int) -> None:
        """Pour away a tube's top run. The border table has shown that if this takes an empty tube, one can be freed."""
        giver, colour = self._tubes[source], self._tubes[source][-1]
        self._topped[colour].remove(source)
        self._roomy[colour].discard(source)
        while giver and giver[-1] == colour:
            takers = list(self._roomy[colour])
            if not (takers or self._topped[0]):
                self.free_a_tube()
            targets = takers or self._topped[0]
            target = min(targets, key=lambda index: (self._borders[index] > 0, self._room(index), index))
            looked_at, made = len(targets), len(self.moves)
            self._topped[0].discard(target)
            while giver and (quantity := pourable(giver, self._tubes[target], self._capacity, self._whole_runs)):
                self._tubes[target] += giver[-quantity:]
                del giver[-quantity:]
                self.moves.append(Move(source, target, quantity))
            self._reindex(target)
            self._meter.spend(_TUBE_WORK * looked_at + _MOVE_WORK * (len(self.moves) - made))
        self._borders[source] -= bool(giver)
        self._reindex(source)

    def free_a_tube(self) -> bool:
        """Empty a one-colour tube into others, if they have room for it."""
        self._meter.spend(_TUBE_WORK * len(self._tubes))
        for colour, topped in self._topped.items():
            if colour and len(topped) > 1 and (plain := [index for index in topped if not self._borders[index]]):
                least = min(plain, key=lambda index: (len(self._tubes[index]), index))
                if sum(map(self._room, topped)) >= self._capacity:
                    self.clear(least)
                    return True
        return False
