"""The standard rules. Play, hints and the check of every solver's plan all come here.

`pourable` and `is_complete` use only integers, `len` and indexing, so that they run as they are on
tuples and lists, and compile on array slices. Play never waits for a compiler.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..editing import Spot
from ..errors import IllegalMove
from ..game import Standing, Tap
from ..words import count
from .level import MAX_TUBES, Mode, Move, SortLevel, Tube


def pourable(giver: Sequence[int], taker: Sequence[int], capacity: int, whole_runs: bool) -> int:
    """How many units a move between two different tubes carries; 0 if it is illegal."""
    height, room = len(giver), capacity - len(taker)
    if height == 0 or room <= 0 or (len(taker) > 0 and taker[-1] != giver[-1]):
        return 0
    quantity = 1
    while whole_runs and quantity < room and quantity < height and giver[-1 - quantity] == giver[-1]:
        quantity += 1
    return quantity


def is_complete(tube: Sequence[int], capacity: int) -> bool:
    slot = 0
    while slot < len(tube) and tube[slot] == tube[0]:
        slot += 1
    return slot == capacity == len(tube)


def play(level: SortLevel, moves: Sequence[Move]) -> SortLevel:
    tubes = [list(tube.units) for tube in level.tubes]
    whole_runs = level.mode is Mode.RUN
    for number, move in enumerate(moves, 1):
        source, target, quantity = move
        exists = source != target and 0 <= source < len(tubes) and 0 <= target < len(tubes)
        carried = pourable(tubes[source], tubes[target], level.capacity, whole_runs) if exists else 0
        if carried == 0 or carried != quantity:
            why = _refusal(tubes, move, level.capacity, carried)
            raise IllegalMove(f"move {number}: {why}" if len(moves) > 1 else why)
        tubes[target] += tubes[source][-quantity:]
        del tubes[source][-quantity:]
    after = tuple(tube.holding(tuple(units)) for tube, units in zip(level.tubes, tubes, strict=True))
    return SortLevel(level.capacity, level.mode, after, level.boosters)


def _refusal(tubes: Sequence[Sequence[int]], move: Move, capacity: int, carried: int) -> str:
    source, target, quantity = move
    for tube in (source, target):
        if not 0 <= tube < len(tubes):
            return f"there is no tube {tube + 1}"
    if source == target:
        return f"tube {source + 1} can't pour into itself"
    if not tubes[source]:
        return f"tube {source + 1} is empty"
    if len(tubes[target]) >= capacity:
        return f"tube {target + 1} is full"
    if carried == 0:
        return f"the tops of tubes {source + 1} and {target + 1} differ"
    return f"tube {source + 1} pours {count(carried, 'unit')} into tube {target + 1}, not {quantity}"


def standing(level: SortLevel) -> Standing:
    tubes = [tube.units for tube in level.tubes]
    if all(not units or is_complete(units, level.capacity) for units in tubes):
        return Standing.WON
    for target, taker in enumerate(tubes):
        if len(taker) < level.capacity:
            for source, giver in enumerate(tubes):
                if source != target and pourable(giver, taker, level.capacity, False):
                    return Standing.PLAYING
    return Standing.STUCK


def tap(level: SortLevel, held: Spot | None, spot: Spot) -> Tap[Move]:
    """A second tap pours if it can; otherwise a tube with something in it becomes the selection."""
    tapped = level.tubes[spot.column].units
    if held is not None:
        if held.column == spot.column:
            return Tap()
        giver = level.tubes[held.column].units
        if quantity := pourable(giver, tapped, level.capacity, level.mode is Mode.RUN):
            return Tap(move=Move(held.column, spot.column, quantity))
    return Tap(held=spot) if tapped else Tap(held=held, refusal=f"tube {spot.column + 1} is empty")


def boosters_left(level: SortLevel) -> int:
    return min(level.boosters, MAX_TUBES)  # a tube for every colour always wins, so more add nothing


def boost(level: SortLevel, boosters: int) -> SortLevel:
    if boosters == 0:
        return level
    if boosters > level.boosters:
        raise IllegalMove("no extra tube is left")
    return replace(level, tubes=level.tubes + (Tube(),) * boosters, boosters=level.boosters - boosters)


def boosters_for(level: SortLevel, moves: Sequence[Move]) -> int:
    """Extra tubes take the next indexes, so the highest index tells how many were added."""
    highest = max((max(move.source, move.target) for move in moves), default=-1)
    return max(0, min(highest + 1 - len(level.tubes), boosters_left(level)))
