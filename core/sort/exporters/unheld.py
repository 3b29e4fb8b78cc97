"""The rules of a level that a game format has no place for."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any

from ...formats.json.models import show
from ...pack.model import Level, Pack
from ..blockers.gates import POUR_IN_ONLY, Gate
from ..blockers.goals import is_target
from ..blockers.groups import with_groups
from ..gaps import gapped
from ..importers.game_format import GameFormat, decode_format
from ..importers.named_gates import columns_for, gates_from, is_said_by
from ..level import Mode, SortLevel, Tube
from .rule_fields import places_in_game

_HIDING = ("hiddenFlags", "hiddenBytes", "shownFlags", "hidden", "hiddenCount")


def unheld(saved: dict[str, Any], pack: Pack, level: Level) -> list[str]:
    """Each as it would follow "can't hold". Raises FileError."""
    form, puzzle = decode_format(saved, "The pack's game format"), level.puzzle
    targets = {index for index in puzzle.goal if is_target(puzzle, index)} if form.holds("target") else set[int]()
    found = [*_of_the_level(form, pack, puzzle)]
    if set(puzzle.goal) - targets and not (form.holds("goal") or form.holds("goalFlags")):
        found.append("a goal other than a target" if form.holds("target") else "a goal")
    for index, tube in enumerate(puzzle.tubes):
        if tube.special or tube.tag:
            found += _of_a_tube(form, puzzle, _beyond_a_target(puzzle, tube) if index in targets else tube)
    if not form.holds("gate") and any(tube.gate for tube in puzzle.tubes):
        found += _of_the_gates(form, pack, puzzle, targets)
    return list(dict.fromkeys(found))


def left_out(saved: dict[str, Any], level: Level) -> list[str]:
    """What the format has no place for, and no verdict needs. Raises FileError."""
    form, puzzle = decode_format(saved, "The pack's game format"), level.puzzle
    lacking = {
        "layouts": puzzle.places and not form.holds_layout,
        "the places of extra tubes": puzzle.extra_places and not form.holds("extraAt"),
        "stars": puzzle.stars and not form.holds_stars,
    }
    return [what for what, is_lacking in lacking.items() if is_lacking]


def _of_the_level(form: GameFormat, pack: Pack, puzzle: SortLevel) -> Iterator[str]:
    """Extra tubes, and a mode that all levels share, are the game's own affair unless its files have them."""
    if pack.profile and "ruleProfile" not in form.fields and not form.is_ours:
        yield f"the rule profile {show(pack.profile)}"
    if gapped(puzzle):
        yield "a tube with a gap"
    if puzzle.move_limit is not None and not form.holds("moveLimit"):
        yield "a move limit"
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


def _beyond_a_target(puzzle: SortLevel, tube: Tube) -> Tube:
    """A target's field says its colour, and that it has room for all of that."""
    size = puzzle.capacity_of(tube)
    return replace(tube, accepts=None, capacity=None if size == puzzle.counts()[tube.accepts or 0] else size)


def _of_a_tube(form: GameFormat, puzzle: SortLevel, tube: Tube) -> Iterator[str]:
    if tube.unread:
        yield "a tube whose special keys make no sense"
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
    if tube.bombs and not (form.holds("bombs") or form.holds("bombMoves")):
        yield "bombs"


def _of_the_gates(form: GameFormat, pack: Pack, puzzle: SortLevel, targets: Container[int]) -> Iterator[str]:
    places = places_in_game(form, pack, puzzle)
    read = gates_from(columns_for(form, puzzle, places), places)
    for index, tube in enumerate(with_groups(puzzle).tubes):
        found = POUR_IN_ONLY.gate() if index in targets else read.get(index)
        if tube.gate and not is_said_by(form, tube.gate, found):
            yield _what_is_lost(tube.gate, found)


def _what_is_lost(gate: Gate, read: Gate | None) -> str:
    kind = f"a gate of the kind {show(gate.kind.label)}"
    if read is None or read.blocks is not gate.blocks or gate.unknown:
        return kind
    if gate.passes != read.passes:
        return f"{kind} that lets a colour through"
    if set(gate.watched) != set(read.watched):
        return f"{kind} that watches other tubes than the game's would"
    if gate.number != read.number:
        return f"{kind} that waits for {gate.number}, where the game's would wait for {read.number}"
    return f"{kind} that {'covers' if gate.covers else 'does not cover'} its tube"
