"""Boards made by playing backwards from the sorted one, for rules under which no deal of full tubes can be won."""

from ....core.runtime.rng import Rng
from ....core.sort.level import Mode, SortLevel
from ....core.sort.rules import judge

_TRIES = 40  # for each unit and tube


def unpoured(position: SortLevel, rng: Rng) -> SortLevel | None:
    """The most mixed position met on the way, with no finished tube. Its tubes are filled unevenly."""
    best, most, count = None, 0, len(position.tubes)
    for _ in range(min(_TRIES * count * position.capacity, 20_000)):
        source, target = rng.below(count), rng.below(count)
        giver, taker = position.tubes[source], position.tubes[target]
        quantity = 1 if position.mode is Mode.SINGLE else rng.between(1, position.capacity)
        back = taker.units[-quantity:]
        if source == target or back != back[:1] * quantity or not 0 < len(back) <= position.capacity - len(giver.units):
            continue
        before = position.with_tube(source, giver.holding(giver.units + back))
        before = before.with_tube(target, taker.holding(taker.units[:-quantity]))
        if judge(before, source, target)[0] == quantity:
            position = before
            mixed = sum(len(set(tube.units)) > 1 for tube in position.tubes)
            if mixed > most and not any(map(position.is_complete, position.tubes)):
                best, most = position, mixed
    return best
