"""The rules of a level that a game format has no place for."""

from collections.abc import Iterator
from typing import Any

from ...formats.json.models import show
from ...pack.model import Level, Pack
from ..blockers.gates import Gate
from ..importers.game_format import GameFormat, decode_format
from ..level import Mode, SortLevel, Tube

_HIDING = ("hiddenFlags", "hiddenBytes", "shownFlags", "hidden", "hiddenCount")


def unheld(saved: dict[str, Any], pack: Pack, level: Level) -> list[str]:
    """Each as it would follow "can't hold". Raises FileError."""
    form, puzzle = decode_format(saved, "The pack's game format"), level.puzzle
    special = (tube for tube in puzzle.tubes if tube.special or tube.tag)
    found = (*_of_the_level(form, pack, puzzle), *(what for tube in special for what in _of_a_tube(form, puzzle, tube)))
    return list(dict.fromkeys(found))


def _of_the_level(form: GameFormat, pack: Pack, puzzle: SortLevel) -> Iterator[str]:
    """Extra tubes, and a mode that all levels share, are the game's own affair unless its files have them."""
    if pack.profile and "ruleProfile" not in form.fields and not form.is_ours:
        yield f"the rule profile {show(pack.profile)}"
    shown = form.capacity_varies or form.slots_are_capacity or form.holds("tubeCapacity")
    if form.capacity not in (0, puzzle.capacity) and not form.holds("capacity") and not shown:
        yield f"a capacity other than {form.capacity}"
    if (
        puzzle.mode != form.mode
        and not form.holds("mode")
        and any(each.puzzle.mode == form.mode for each in pack.levels)
    ):
        yield "balls among water levels" if puzzle.mode is Mode.SINGLE else "water among ball levels"
    if not puzzle.hidden_stops and not form.holds("hiddenStopsPour") and any(tube.hidden for tube in puzzle.tubes):
        yield "a pour that goes on through hidden units"
    if any(len(word) > 1 and word.isalpha() for word in form.colors):
        new = (pack.palette[colour] for colour in sorted(puzzle.counts()) if colour not in form.colors.values())
        yield from (f"{swatch.label} until the palette names it as the game does" for swatch in new if not swatch.name)
    if form.empty and not form.holds("empty"):
        empty = [not tube.units and not tube.special for tube in puzzle.tubes]
        if empty[-form.empty :] != [True] * form.empty if "empty" in form.overrule else not any(empty):
            yield f"a board without the empty tubes that the game adds at its end ({form.empty})"


def _of_a_tube(form: GameFormat, puzzle: SortLevel, tube: Tube) -> Iterator[str]:
    if tube.hidden and not form.hidden_marker:
        roles = [role for role in _HIDING if role in form.fields]
        if not roles:
            yield "hidden units"
        elif roles == ["hiddenCount"] and sorted(tube.hidden) != list(range(len(tube.hidden))):
            yield "a hidden unit above one that shows"
    if tube.capacity not in (None, puzzle.capacity) and not (form.slots_are_capacity or form.holds("tubeCapacity")):
        yield "a tube with its own capacity"
    if tube.accepts is not None and not form.holds("accepts"):
        yield "a tube that takes one colour"
    if tube.keys and not (form.holds("keys") or form.holds("keyNumbers")):
        yield "keys"
    if tube.tag and not form.holds("tag"):
        yield "tags"
    if tube.gate and not form.holds("gate") and not _is_named(form, tube.gate):
        yield f"a gate of the kind {show(tube.gate.kind.label)}"


def _is_named(form: GameFormat, gate: Gate) -> bool:
    return form.holds(gate.kind.key) and gate.blocks is gate.kind.blocks
