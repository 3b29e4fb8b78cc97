"""What is wrong with a sort level, worst first."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice

from ..colour.palette import MAX_COLOUR, Palette
from ..game.editing import Problem, Severity, Spot, Tally
from ..runtime.words import count, numbered
from .arrangement import overlaps, places_of
from .blockers import feasibility, registry
from .blockers.base import MAX_NUMBER, all_slots
from .gaps import gapped
from .level import GAP, MAX_CAPACITY, SortLevel

CLOSE_GAPS = "close-gaps"  # a command's key

_MOST_SPOTS = 500  # marked for one problem
_MOST_OVERLAPS = 8


def tallies(level: SortLevel) -> dict[int, Tally]:
    """A count just over a whole number of tubes reads as "5 of 4", and one just under as "7 of 8"."""
    capacity, own_sizes = max(1, level.capacity), sorted(feasibility.sizes(level))

    def nearest(have: int) -> int:
        usual = max(1, (2 * have + capacity - 1) // (2 * capacity)) * capacity
        return have if have in own_sizes else usual

    return {colour: Tally(have, nearest(have)) for colour, have in sorted(level.counts().items())}


def find_problems(level: SortLevel, palette: Palette) -> list[Problem]:
    counts, standard = level.counts(), level.standard
    gaps = [*_gaps(level)]
    if found := [*_out_of_range(level, counts), *(() if standard else registry.errors(level))]:
        return sorted([*found, *gaps], key=lambda problem: problem.severity.value)
    if gaps:  # the other warnings are about play
        return [*gaps, *_wrong_amounts(level, counts, palette)]
    special = () if standard else (each for blocker in registry.BLOCKERS for each in blocker.warnings(level, palette))
    return [*_wrong_amounts(level, counts, palette), *_warnings(level, counts), *special, *_overlaps(level)]


def _out_of_range(level: SortLevel, counts: Counter[int]) -> Iterator[Problem]:
    if not 1 <= level.capacity <= MAX_CAPACITY:
        yield Problem(Severity.INVALID, f"the capacity is {level.capacity}; it must be 1 to {MAX_CAPACITY:,}")
    if level.boosters < 0:
        yield Problem(Severity.INVALID, f"the number of extra tubes is {level.boosters}; it can't be negative")
    if level.move_limit is not None and not 1 <= level.move_limit <= MAX_NUMBER:
        yield Problem(Severity.INVALID, f"the move limit is {level.move_limit}; it must be 1 to {MAX_NUMBER:,}")
    if level.half_placed:
        loose = [index for index in range(len(level.tubes)) if not any(level.places[index : index + 1])]
        tubes = numbered("tube", [index + 1 for index in loose])
        text = f'the layout has no place ("at") for {tubes}; either every tube has one, or none'
        yield Problem(Severity.INVALID, text, tuple(Spot(index, 0) for index in loose[:_MOST_SPOTS]))
    for column, tube in enumerate(level.tubes if level.profile else ()):
        if abs(tube.tag) >= 2**63:
            text = f"tube {column + 1} has a tag too large for rules to read"
            yield Problem(Severity.INVALID, text, (Spot(column, 0),))
    strays = {colour for colour in counts if not 1 <= colour <= MAX_COLOUR}
    for colour, spots in _spots_of(level, strays).items():
        text = f"tube {spots[0].column + 1} holds colour id {colour}; ids run from 1 to {MAX_COLOUR:,}"
        yield Problem(Severity.INVALID, text, spots)


def _gaps(level: SortLevel) -> Iterator[Problem]:
    """As one problem, since a board that is painted colour by colour has them in most tubes."""
    if not (columns := gapped(level)):
        return
    spots, tubes = _spots_of(level, {GAP})[GAP], numbered("tube", [column + 1 for column in columns])
    if all(GAP not in level.tubes[column].units[: len(level.tubes[column].filled)] for column in columns):
        text = f"{tubes} {'ends' if len(columns) == 1 else 'end'} in 0, which is no colour"  # only a file has that
    elif len(columns) == 1:
        text = f"{tubes} has {'a gap' if len(spots) == 1 else 'gaps'} under its top unit"
    else:
        text = f"{tubes} have gaps under their top units"
    yield Problem(Severity.INVALID, text, spots, remedy=CLOSE_GAPS)


def _wrong_amounts(level: SortLevel, counts: Counter[int], palette: Palette) -> Iterator[Problem]:
    own_capacities = False
    for column, tube in enumerate(level.tubes):
        own_capacities |= tube.capacity is not None
        if len(tube.units) > (capacity := level.capacity_of(tube)):
            text = f"tube {column + 1} is overfull: it holds {len(tube.units)}, with room for {capacity}"
            excess = tuple(Spot(column, slot) for slot in range(capacity, len(tube.units))[:_MOST_SPOTS])
            yield Problem(Severity.INVALID, text, excess)
    if any(have % level.capacity for have in counts.values()) and not level.own_win:
        amounts = tallies(level)
        for colour, spots in _spots_of(level, feasibility.misfits(level)).items():
            have, want = amounts[colour]
            amount = f"{have} of {want}" if have < want else f"{have}, which is {have - want} too many"
            severity = Severity.WARNING if own_capacities else Severity.INVALID
            yield Problem(severity, f"{palette[colour].label} has {amount}", spots, serious=True)


def _warnings(level: SortLevel, counts: Counter[int]) -> Iterator[Problem]:
    if len(counts) > len(level.tubes) and not level.own_win:
        text = f"{count(len(counts), 'colour')}, but only {count(len(level.tubes), 'tube')} to finish them in"
        yield Problem(Severity.WARNING, text)
    if not counts:
        yield Problem(Severity.WARNING, "the level is empty: paint or type its units")
    if stars := level.stars:
        if not 1 <= stars.three <= stars.two:
            text = f"three stars take {stars.three:,} moves and two take {stars.two:,}; they should rise from 1"
            yield Problem(Severity.WARNING, text, serious=True)
        elif level.move_limit is not None and stars.three > level.move_limit:
            yield Problem(Severity.WARNING, "every win within the move limit earns three stars")


def _overlaps(level: SortLevel) -> Iterator[Problem]:
    if not level.places:
        return
    tubes = len(level.tubes)
    for pair in islice(overlaps(level, [*places_of(level), *level.extra_places]), _MOST_OVERLAPS):
        one, other = (f"tube {i + 1}" if i < tubes else f"extra tube {i + 1 - tubes}" for i in pair)
        spots = tuple(spot for index in pair if index < tubes for spot in all_slots(level, index))
        yield Problem(Severity.WARNING, f"{one} overlaps {other}", spots, serious=True)


def spots_of(level: SortLevel, colours: Container[int]) -> tuple[Spot, ...]:
    """Their units. A colour that only a tube names is shown by that tube's bottom slot."""
    found = _spots_of(level, {colour for colour in level.counts() if colour in colours})
    spots = [spot for each in found.values() for spot in each]
    for column, tube in enumerate(level.tubes):
        named = registry.named_colours(tube)
        spots += [Spot(column, 0) for colour in named if colour and colour in colours and colour not in found]
    return tuple(spots)


def _spots_of(level: SortLevel, colours: set[int]) -> dict[int, tuple[Spot, ...]]:
    spots: dict[int, list[Spot]] = {colour: [] for colour in sorted(colours)}
    for column, tube in enumerate(level.tubes if colours else ()):
        for slot, unit in enumerate(tube.units):
            if unit in spots and len(spots[unit]) < _MOST_SPOTS:
                spots[unit].append(Spot(column, slot))
    return {colour: tuple(found) for colour, found in spots.items()}
