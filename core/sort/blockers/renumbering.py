"""Adding, removing, reordering and placing tubes, so that whatever names a tube by its number still means that tube.

Plaster is the exception: it watches whichever tubes stand beside it afterwards.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..arrangement import free_places, heights_in_rows, neighbours, places_of
from ..level import Place, SortLevel, Tube
from .gates import PLASTER, Gate


def with_order(level: SortLevel, order: Sequence[int], *, places_stay: bool = False) -> SortLevel:
    """With only these tubes, in this order. Each takes its place along, unless the places are to stay as they are."""
    numbers, gone = {old: new for new, old in enumerate(order)}, set(range(len(level.tubes))).difference(order)

    def renumbered(indexes: Sequence[int]) -> tuple[int, ...]:
        return tuple(numbers.get(index, index) for index in indexes if index not in gone)

    def followed(gate: Gate) -> Gate:
        watched = renumbered(gate.watched)
        lost = len(watched) < len(gate.watched)
        return replace(gate, watched=watched, number=min(gate.number, max(1, len(watched))) if lost else gate.number)

    tubes = [level.tubes[old] for old in order]
    tubes = [replace(tube, gate=followed(tube.gate)) if tube.gate and tube.gate.watched else tube for tube in tubes]
    places = level.places if places_stay or not level.places else tuple(level.places[old] for old in order)
    after = replace(level, tubes=tuple(tubes), goal=renumbered(level.goal), places=places if any(places) else ())
    return _watching_neighbours(after, [numbers[index] for index in _plasters(level) if index in numbers])


def with_added(level: SortLevel, *tubes: Tube) -> SortLevel:
    """As the last tubes, in free places."""
    taken, heights = [place for place in level.places if place], heights_in_rows(level)
    places = (*level.places, *free_places([*taken, *level.extra_places], len(tubes), heights)) if level.places else ()
    return _watching_neighbours(replace(level, tubes=(*level.tubes, *tubes), places=places), _plasters(level))


def with_places(level: SortLevel, places: Sequence[Place]) -> SortLevel:
    """With no places, the level has no layout of its own, and so no marks for extra tubes."""
    after = replace(level, places=tuple(places), extra_places=level.extra_places if places else ())
    return _watching_neighbours(after, _plasters(level))


def with_stored_places(level: SortLevel) -> SortLevel:
    """The arrangement that it has now, as its own. A blocker that depends on who stands where needs that."""
    return replace(level, places=places_of(level))


def _plasters(level: SortLevel) -> list[int]:
    """The tubes that watch just their neighbours. A file may have others, which go on watching the same tubes."""
    gates = {index: tube.gate for index, tube in enumerate(level.tubes) if tube.gate and tube.gate.kind is PLASTER}
    places = places_of(level) if gates else ()
    return [index for index, gate in gates.items() if tuple(sorted(gate.watched)) == neighbours(places, index)]


def _watching_neighbours(level: SortLevel, plasters: Sequence[int]) -> SortLevel:
    if not plasters:
        return level
    tubes, places = list(level.tubes), places_of(level)
    for index in plasters:
        gate, watched = tubes[index].gate, neighbours(places, index)
        if gate and set(gate.watched) != set(watched):
            tubes[index] = replace(tubes[index], gate=replace(gate, watched=watched))
    return level.with_tubes(tubes)
