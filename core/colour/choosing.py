"""Choosing a level's colours from a palette, so that they are easy to tell apart and differ from its neighbours'."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, count, islice, repeat
from typing import NamedTuple

from ..runtime.rng import Rng
from .clashes import ADVISED_DISTANCE, MOST_COLOURS, rounded
from .palette import Palette
from .vision import gap

_DRAWS = 40  # for each distance that is asked for
_EASING = 0.85  # of that distance, where no draw keeps it


class Turn(NamedTuple):
    """What keeps neighbours apart: each has its lead colour, and leaves out that of the next."""

    lead: int
    left_out: tuple[int, ...] = ()  # the first matters most


def turn_of(ring: Sequence[int], stream: int, place: int, levels: int) -> Turn:
    """For a slot of a tier. It knows no other tier, so every tier starts on one colour, which its last slot leaves out.

    A tier of one level can't do both, and goes by its stream.
    """

    def later(number: int) -> int:
        return ring[1 + number % (len(ring) - 1)] if len(ring) > 1 else ring[0]

    lead = later(stream) if levels == 1 else later(place - 1) if place else ring[0]
    left_out = (later(place),) if place + 1 < levels else (ring[0], later(stream + 1))
    return Turn(lead, tuple(colour for colour in left_out if colour != lead))


def chosen(palette: Palette, pool: Sequence[int], wanted: int, turn: Turn, rng: Rng) -> tuple[int, ...]:
    """This many ids, rising, from the pool as far as it goes.

    They are as far apart in every colour vision as the ids from 1 up, where a draw finds such a set for the turn. They
    never look alike unless those do. For that the turn gives way, and in the end the pool.
    """
    first = tuple(range(1, wanted + 1))
    if wanted > MOST_COLOURS:
        return first
    usual = rounded(_closest(palette, first))
    least = min(usual, ADVISED_DISTANCE)
    if wanted >= len(pool):
        every = (*pool, *islice((colour for colour in count(1) if colour not in pool), wanted - len(pool)))
        return tuple(sorted(every)) if _closest(palette, every) >= least else first
    left_out = turn.left_out[: len(pool) - wanted]
    others = [colour for colour in pool if colour != turn.lead and colour not in left_out]
    for start, rest in (([turn.lead], others), ([], [*others, turn.lead]), ([], [*pool])):
        for distance in _eased(usual, least):
            for _ in range(_DRAWS):
                rng.shuffle(rest)
                if len(found := _apart(palette, start, rest, wanted, distance)) == wanted:
                    return tuple(sorted(found))
    return first


def _closest(palette: Palette, colours: Sequence[int]) -> float:
    return _least_gap(*[palette[colour].colour for colour in colours])


@lru_cache(maxsize=2**12)
def _least_gap(*values: str) -> float:
    return min((gap(one, other).distance for one, other in combinations(values, 2)), default=ADVISED_DISTANCE)


def _eased(distance: float, least: float) -> Iterator[float]:
    while distance > least:
        yield distance
        distance *= _EASING
    yield least


def _apart(palette: Palette, start: list[int], rest: Sequence[int], wanted: int, distance: float) -> list[int]:
    """`start`, and in turn each of the rest that keeps this distance from all before it."""
    found = {colour: palette[colour].colour for colour in start}
    for colour in rest:
        if len(found) == wanted:
            break
        value = palette[colour].colour
        if min(map(_least_gap, found.values(), repeat(value)), default=distance) >= distance:
            found[colour] = value
    return [*found]
