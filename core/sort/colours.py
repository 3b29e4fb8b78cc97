"""The colour ids that a level mentions, on its units and on its special tubes."""

from collections.abc import Mapping
from dataclasses import replace

from .blockers.registry import named_colours, with_named_colours
from .level import SortLevel


def used(level: SortLevel) -> set[int]:
    return set[int]().union(*(tube.units for tube in level.tubes), *map(named_colours, level.tubes))


def recoloured(level: SortLevel, ids: Mapping[int, int]) -> SortLevel:
    tubes = [replace(tube, units=tuple(ids[unit] for unit in tube.units)) for tube in level.tubes]
    return level.with_tubes([with_named_colours(tube, ids) for tube in tubes])
