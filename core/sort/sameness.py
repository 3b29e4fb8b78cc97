"""Whether two levels are the same puzzle up to tube order and the names of colours and keys.

Under a profile, order and colour names count unless it promises not to read them.

This is graph isomorphism, done the usual way. Colours get marks that depend only on where they stand,
refined until they tell no more colours apart. Marks are hashes and only guide the search: a match
counts once the renamed tubes are equal.
"""

from collections import Counter
from collections.abc import Hashable, Iterator

from .blockers.registry import blockers_on
from .level import GAP, SortLevel, Tube

_Tubes = list[tuple[int, tuple[int, ...]]]  # (a number for the tube's attributes, the names in it)
_Marks = dict[int, int]

_FIRST_TUBE_NAME = -(2**32)  # the tubes that watch or are watched have names too, below those of the keys
_WATCHING = -1  # the attributes' number of a stand-in tube, which holds the names of a watcher and of one watched


def fingerprint(level: SortLevel) -> Hashable:
    tubes = _tubes(level)
    return _rules(level), len(tubes), _signature(_refine(tubes, {}))


def signature(position: SortLevel) -> Hashable:
    """Among the positions of one level. It loses the order of the tubes, unless a rule reads it."""
    if position.standard:
        return position.boosters, *sorted([tube.units for tube in position.tubes])
    if position.profile and position.profile.reads_positions:
        return position.boosters, position.move_limit, position.tubes
    named = {*position.goal, *(index for tube in position.tubes if tube.gate for index in tube.gate.watched)}
    tubes = [(tube, index) if index in named else tube for index, tube in enumerate(position.tubes)]
    return position.boosters, position.move_limit, frozenset(Counter(tubes).items())


def same_puzzle(one: SortLevel, other: SortLevel) -> bool:
    """Of two starting positions. Boosters, the layout, the move limit and stars don't count: the board is the same."""
    if _rules(one) != _rules(other):
        return False
    if (one.tubes, one.goal, one.hidden_stops) == (other.tubes, other.goal, other.hidden_stops):
        return True  # matching a large, regular board can take minutes
    numbering: dict[Hashable, int] = {}
    unmatched: dict[Hashable, list[_Tubes]] = {}
    for part in _parts(_tubes(other, numbering)):
        unmatched.setdefault(_signature(_refine(part, {})), []).append(part)
    for part in _parts(_tubes(one, numbering)):
        alike = unmatched.get(_signature(_refine(part, {})), [])
        twin = next((candidate for candidate in alike if _match(part, candidate)), None)
        if twin is None:
            return False
        alike.remove(twin)
    return not any(unmatched.values())


def _rules(level: SortLevel) -> Hashable:
    return level.capacity, level.mode, level.profile


def _tubes(level: SortLevel, numbering: dict[Hashable, int] | None = None) -> _Tubes:
    """With a `numbering`, equal numbers mean equal attributes; without, attributes are left out."""
    watching = [(i, other) for i, tube in enumerate(level.tubes) if tube.gate for other in tube.gate.watched]
    named: dict[int, tuple[int, ...]] = {index: (_FIRST_TUBE_NAME - index,) for pair in watching for index in pair}
    found: _Tubes = [(_WATCHING, named[watcher] + named[watched]) for watcher, watched in watching]
    if numbering is None:
        names = [_split(level, tube)[1] if tube.special else tube.units for tube in level.tubes]
        return found + [(0, each + named.get(index, ())) for index, each in enumerate(names)]
    goal = set(level.goal)
    for index, tube in enumerate(level.tubes):
        shape, names = _split(level, tube)
        shape = shape, index in goal
        if level.profile:
            shape = shape, index * level.profile.reads_positions, names * level.profile.reads_colors
        found.append((numbering.setdefault(shape, len(numbering)), names + named.get(index, ())))
    return found


def _split(level: SortLevel, tube: Tube) -> tuple[Hashable, tuple[int, ...]]:
    """What no renaming changes, and the colours and keys that the tube names. Keys count down from -1."""
    shapes, names = [], tube.units
    for blocker in blockers_on(tube):
        shape, more = blocker.identity(level, tube)
        if shape is not None:
            shapes.append((blocker, shape))
        names += tuple(more)
    return (tube.tag, len(tube.units), GAP in tube.units and tuple(tube.filled), *shapes), names


def _parts(tubes: _Tubes) -> Iterator[_Tubes]:
    """Groups of tubes linked by shared colours. Matching them one by one avoids trying their orders."""
    holders: dict[int, list[int]] = {}
    for index, (_, units) in enumerate(tubes):
        for colour in set(units):
            holders.setdefault(colour, []).append(index)
    left = set(range(len(tubes)))
    while left:
        part = [left.pop()]
        for index in part:
            for colour in set(tubes[index][1]):
                linked = left.intersection(holders.pop(colour, ()))
                left -= linked
                part += linked
        yield [tubes[index] for index in part]


def _refine(tubes: _Tubes, marks: _Marks) -> _Marks:
    marks = {unit: marks.get(unit, 0) for _, units in tubes for unit in units}
    while True:
        places: dict[int, list[tuple[int, int]]] = {colour: [] for colour in marks}
        for kind, units in tubes:
            look = hash((kind, *map(marks.__getitem__, units)))
            for slot, unit in enumerate(units):
                places[unit].append((look, slot))
        finer = {colour: hash((marks[colour], *sorted(found))) for colour, found in places.items()}
        if len(set(finer.values())) <= len(set(marks.values())):
            return finer
        marks = finer


def _signature(marks: _Marks) -> Hashable:
    return hash(tuple(sorted(marks.values())))


def _match(one: _Tubes, other: _Tubes) -> bool:
    trials: list[tuple[_Marks, _Marks]] = [({}, {})]
    while trials:
        ours, theirs = trials.pop()
        ours, theirs = _refine(one, ours), _refine(other, theirs)
        sizes = Counter(ours.values())
        if sizes != Counter(theirs.values()):
            continue
        tied = next((colour for colour, mark in ours.items() if sizes[mark] > 1), None)
        if tied is None:
            named = {mark: colour for colour, mark in theirs.items()}
            if sorted((kind, tuple(named[ours[u]] for u in units)) for kind, units in one) == sorted(other):
                return True
            continue
        singled_out = hash((ours[tied], len(sizes)))
        for colour, mark in theirs.items():
            if mark == ours[tied]:
                trials.append((ours | {tied: singled_out}, theirs | {colour: singled_out}))
    return False
