"""Gaps, which let a draft be painted in any order. A level that has one is invalid."""

from collections.abc import Mapping
from dataclasses import replace

from .level import GAP, SortLevel, Tube


def with_slots(tube: Tube, colours: Mapping[int, int]) -> Tube:
    """With these colours in these slots, and nothing moved. An emptied slot loses its hiding, keys and bombs."""
    units = [*tube.units, *[GAP] * (max(colours, default=-1) + 1 - len(tube.units))]
    for slot, colour in colours.items():
        units[slot] = colour
    while units and units[-1] == GAP:
        units.pop()
    emptied = {slot for slot, colour in colours.items() if colour == GAP}
    return replace(
        tube,
        hidden=tuple(slot for slot in tube.hidden if slot not in emptied),
        keys=tuple(key for key in tube.keys if key.slot not in emptied),
        bombs=tuple(bomb for bomb in tube.bombs if bomb.slot not in emptied),
    ).holding(tuple(units))


def unit_at(tube: Tube, slot: int) -> int:
    return tube.units[slot] if 0 <= slot < len(tube.units) else GAP


def gapped(level: SortLevel) -> list[int]:
    """The tubes that have a gap."""
    return [index for index, tube in enumerate(level.tubes) if GAP in tube.units]


def closed(level: SortLevel) -> SortLevel:
    """Every unit drops as far as it can, and takes its hiding, keys and bombs along."""
    return level.with_tubes([tube.keeping(tube.filled) if GAP in tube.units else tube for tube in level.tubes])
