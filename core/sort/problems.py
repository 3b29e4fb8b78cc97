"""What is wrong with a sort level, worst first."""

from collections import Counter
from collections.abc import Iterator

from ..editing import Problem, Severity, Spot, Tally
from ..palette import MAX_COLOUR, Palette
from ..words import count
from .level import MAX_CAPACITY, SortLevel

_MOST_SPOTS = 500  # marked for one problem


def tallies(level: SortLevel) -> dict[int, Tally]:
    """A count just over a whole number of tubes reads as "5 of 4", and one just under as "7 of 8"."""
    capacity = max(1, level.capacity)
    return {
        colour: Tally(have, max(1, (2 * have + capacity - 1) // (2 * capacity)) * capacity)
        for colour, have in sorted(level.counts().items())
    }


def find_problems(level: SortLevel, palette: Palette) -> list[Problem]:
    counts = level.counts()
    if found := list(_out_of_range(level, counts)):
        return found
    for column, tube in enumerate(level.tubes):
        if keys := tube.special_keys:
            text = f'tube {column + 1} is a special tube ("{keys[0]}"), whose rules this version lacks'
            found.append(Problem(Severity.UNSUPPORTED, text, (Spot(column, 0),)))
    return [*_wrong_amounts(level, counts, palette), *found, *_warnings(level, counts)]


def _out_of_range(level: SortLevel, counts: Counter[int]) -> Iterator[Problem]:
    if not 1 <= level.capacity <= MAX_CAPACITY:
        yield Problem(Severity.INVALID, f"the capacity is {level.capacity}; it must be 1 to {MAX_CAPACITY:,}")
    if level.boosters < 0:
        yield Problem(Severity.INVALID, f"the number of extra tubes is {level.boosters}; it can't be negative")
    strays = {colour for colour in counts if not 1 <= colour <= MAX_COLOUR}
    for colour, spots in _spots_of(level, strays).items():
        text = f"tube {spots[0].column + 1} holds colour id {colour}; ids run from 1 to {MAX_COLOUR:,}"
        yield Problem(Severity.INVALID, text, spots)


def _wrong_amounts(level: SortLevel, counts: Counter[int], palette: Palette) -> Iterator[Problem]:
    own_capacities = False
    for column, tube in enumerate(level.tubes):
        if "capacity" in tube.special_keys:
            own_capacities = True
        elif len(tube.units) > level.capacity:
            text = f"tube {column + 1} is overfull: it holds {len(tube.units)}, with room for {level.capacity}"
            excess = tuple(Spot(column, slot) for slot in range(level.capacity, len(tube.units))[:_MOST_SPOTS])
            yield Problem(Severity.INVALID, text, excess)
    miscounted = {colour for colour, have in counts.items() if have % level.capacity}
    if miscounted and not own_capacities:
        amounts = tallies(level)
        for colour, spots in _spots_of(level, miscounted).items():
            have, want = amounts[colour]
            amount = f"{have} of {want}" if have < want else f"{have}, which is {have - want} too many"
            yield Problem(Severity.INVALID, f"{palette[colour].label} has {amount}", spots)


def _warnings(level: SortLevel, counts: Counter[int]) -> Iterator[Problem]:
    if len(counts) > len(level.tubes):
        text = f"{count(len(counts), 'colour')}, but only {count(len(level.tubes), 'tube')} to finish them in"
        yield Problem(Severity.WARNING, text)
    if not counts:
        yield Problem(Severity.WARNING, "the level is empty: pick a colour and click in a tube")


def _spots_of(level: SortLevel, colours: set[int]) -> dict[int, tuple[Spot, ...]]:
    spots: dict[int, list[Spot]] = {colour: [] for colour in sorted(colours)}
    for column, tube in enumerate(level.tubes if colours else ()):
        for slot, unit in enumerate(tube.units):
            if unit in spots and len(spots[unit]) < _MOST_SPOTS:
                spots[unit].append(Spot(column, slot))
    return {colour: tuple(found) for colour, found in spots.items()}
