"""Some plan for a level that can be won, with no search: its borders go in the order that the border table found."""

from collections.abc import Callable, Sequence

from ...core.sort.level import Mode, Move, SortLevel
from ...core.sort.rules import pourable


def any_plan(level: SortLevel, order: Sequence[int], now_and_then: Callable[[], None]) -> tuple[Move, ...]:
    """`order` has a tube for each border. The level must already have the extra tubes that it needs."""
    board = _Board(level)
    for tube in order:
        board.clear(tube)
        now_and_then()
    while board.free_a_tube():
        now_and_then()
    return tuple(board.moves)


class _Board:
    def __init__(self, level: SortLevel) -> None:
        self._capacity, self._whole_runs = level.capacity, level.mode is Mode.RUN
        self._tubes = [list(tube.units) for tube in level.tubes]
        self._borders = [sum(map(int.__ne__, tube.units, tube.units[1:])) for tube in level.tubes]
        self._topped: dict[int, set[int]] = {0: set()}  # by colour; 0 for the empty tubes
        self.moves: list[Move] = []
        for index in range(len(self._tubes)):
            self._file(index)

    def _file(self, index: int) -> None:
        self._topped.setdefault(self._tubes[index][-1] if self._tubes[index] else 0, set()).add(index)

    def _room(self, index: int) -> int:
        return self._capacity - len(self._tubes[index])

    def clear(self, source: int) -> None:
        """Pour away a tube's top run. The border table vouches that if this takes an empty tube, one can be freed."""
        giver, colour = self._tubes[source], self._tubes[source][-1]
        self._topped[colour].remove(source)
        while giver and giver[-1] == colour:
            takers = [index for index in self._topped[colour] if self._room(index)]
            if not (takers or self._topped[0]):
                self.free_a_tube()
            target = min(
                takers or self._topped[0], key=lambda index: (self._borders[index] > 0, self._room(index), index)
            )
            self._topped[0].discard(target)
            self._topped[colour].add(target)
            while giver and (quantity := pourable(giver, self._tubes[target], self._capacity, self._whole_runs)):
                self._tubes[target] += giver[-quantity:]
                del giver[-quantity:]
                self.moves.append(Move(source, target, quantity))
        self._borders[source] -= bool(giver)
        self._file(source)

    def free_a_tube(self) -> bool:
        """Empty a one-colour tube into others, if they have room for it."""
        for colour, topped in self._topped.items():
            if colour and len(topped) > 1 and (plain := [index for index in topped if not self._borders[index]]):
                least = min(plain, key=lambda index: (len(self._tubes[index]), index))
                if sum(map(self._room, topped)) >= self._capacity:
                    self.clear(least)
                    return True
        return False
