"""The colour check: which of a level's colours look alike to someone."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from ..game.interface import AnyGame
from ..runtime.words import count
from .palette import MAX_COLOUR, Palette, Swatch
from .vision import Vision, gap, normal_distance

ADVISED_DISTANCE = 10.0  # CIEDE2000
SAME_DISTANCE = 5.0  # closer than this, colours in tubes that stand apart read as one
MOST_COLOURS = 128  # every pair is measured
TOO_MANY = f"more than {MOST_COLOURS} colours are too many to compare"


class Clash(NamedTuple):
    distance: float
    colours: tuple[int, int]  # ids, the lower first
    vision: Vision  # in which they are closest


def colours_of(game: AnyGame, puzzle: Any) -> tuple[int, ...]:
    """The ids that a player sees, on units and on tubes, in rising order. An invalid id is no colour."""
    ids = game.colours.used(puzzle) if game.colours else ()
    return tuple(sorted(colour for colour in ids if 1 <= colour <= MAX_COLOUR))


def clashes(colours: Sequence[int], palette: Palette, least: float = ADVISED_DISTANCE) -> tuple[Clash, ...] | None:
    """The pairs closer than `least`, the closest first. None for too many colours."""
    if len(colours) > MOST_COLOURS:
        return None
    return _clashes(tuple((colour, palette[colour].colour) for colour in colours), least)


@lru_cache(maxsize=1024)
def _clashes(colours: tuple[tuple[int, str], ...], least: float) -> tuple[Clash, ...]:
    gaps = (((one, other), gap(first, second)) for (one, first), (other, second) in combinations(colours, 2))
    return tuple(sorted(Clash(each.distance, pair, each.vision) for pair, each in gaps if each.distance < least))


def rounded(distance: float, places: int = 1) -> float:
    """Round down, so that a distance just under a limit is never shown as equal to it."""
    return math.floor(distance * 10**places) / 10**places


def in_words(found: Sequence[Clash], palette: Palette) -> str:
    """Describe the closest pair, as a clause."""
    distance, (one, other), vision = found[0]
    who = "" if vision is Vision.NORMAL else f" with {vision}"
    more = f"; {count(len(found) - 1, 'more pair')}" if len(found) > 1 else ""
    return f"{palette[one].label} and {palette[other].label} look alike{who} ({rounded(distance)}{more})"


def colour_faults(game: AnyGame, puzzle: Any, palette: Palette, least: float | None = None) -> list[str]:
    """For the release gate. Without `least`, only colours that nobody can tell apart fail, and 0 fails none.

    With it, so does a level that can't be measured.
    """
    colours = colours_of(game, puzzle)
    if least is None:
        return _indistinguishable(colours, palette)
    found = clashes(colours, palette, least) if least else ()
    if found is None:
        return [TOO_MANY]
    return [in_words(found, palette)] if found else []


def _indistinguishable(colours: Sequence[int], palette: Palette) -> list[str]:
    """Describe a pair that looks the same in normal vision. Balls with different art never do."""
    by_art: dict[object, list[Swatch]] = {}
    for swatch in map(palette.__getitem__, colours):
        by_art.setdefault((swatch.image, swatch.mesh), []).append(swatch)
    for swatches in by_art.values():
        if pair := _closest_pair(tuple(swatch.colour for swatch in swatches)):
            one, other = (swatches[index] for index in pair)
            return [f"{one.label} ({one.colour}) and {other.label} ({other.colour}) can't be told apart"]
    return []


@lru_cache(maxsize=1024)
def _closest_pair(colours: tuple[str, ...]) -> tuple[int, int] | None:
    """The closest pair's indexes, if under `SAME_DISTANCE`. Of too many colours, only neighbours are measured."""
    order = sorted(range(len(colours)), key=colours.__getitem__)
    pairs = combinations(order, 2) if len(colours) <= MOST_COLOURS else pairwise(order)
    measured = ((normal_distance(colours[a], colours[b]), a, b) for a, b in pairs)
    distance, one, other = min(measured, default=(math.inf, 0, 0))
    return (min(one, other), max(one, other)) if distance < SAME_DISTANCE else None


def encode_clashes(found: Sequence[Clash] | None) -> list[dict[str, Any]] | None:
    if found is None:
        return None
    return [{"colors": list(c.colours), "distance": rounded(c.distance, 2), "vision": c.vision.value} for c in found]
