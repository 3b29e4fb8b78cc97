"""Playing Aequor: moves, winning and points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..game.editing import Spot
from ..game.rules import PlayState
from ..runtime.errors import IllegalMove
from . import flow
from .flow import from_well, to_well
from .level import Chamber, Move, SeedState, ToolKind


class Fall(NamedTuple):
    """Where one measure starts and comes to rest, and the chamber after it."""

    source: Spot  # in a jar's case, its column at the chamber's height
    rest: Spot  # in column -1 or `width` and row -1, if a shaft takes it
    after: Chamber


def settled(chamber: Chamber) -> Chamber:
    flow.settle(well := to_well(chamber), 0)
    return from_well(chamber, well)


def is_won(chamber: Chamber) -> bool:
    return bool(chamber.seeds) and all(chamber.seed_state(seed) is SeedState.OPEN for seed in chamber.seeds)


def play_state(chamber: Chamber) -> PlayState:
    if is_won(chamber):
        return PlayState.WON
    can_cut = chamber.left(ToolKind.CHISEL) > 0 and any(chamber.stone)
    return PlayState.PLAYING if can_cut or chamber.left(ToolKind.JAR) > 0 else PlayState.STUCK


def refusal(chamber: Chamber, move: Move) -> str:
    """Why a move is illegal; empty if it is not."""
    if not 0 <= move.column < chamber.width:
        return f"column {move.column + 1} is outside the chamber, which has {chamber.width}"
    if is_won(chamber):
        return "the chamber is already won"
    if chamber.left(move.tool) < 1:
        return f"no {move.tool.word} is left"
    return "there is no stone to cut" if move.tool is ToolKind.CHISEL and not chamber.stone[move.column] else ""


def _spent_after(chamber: Chamber, move: Move) -> tuple[int, int]:
    if why := refusal(chamber, move):
        raise IllegalMove(why)
    jars, chisels = chamber.spent
    return (jars + 1, chisels) if move.tool is ToolKind.JAR else (jars, chisels + 1)


def play(chamber: Chamber, moves: Sequence[Move]) -> Chamber:
    well = to_well(chamber)
    for move in moves:
        spent = _spent_after(chamber, move)
        (flow.jar if move.tool is ToolKind.JAR else flow.chisel)(well, move.column)
        chamber = from_well(chamber, well, spent)
    return chamber


def before_water_moves(chamber: Chamber, move: Move) -> Chamber:
    """The chamber with the tool spent and any stone cut, but before any measure has moved."""
    spent, well = _spent_after(chamber, move), to_well(chamber)
    if move.tool is ToolKind.CHISEL:
        flow.cut(well, move.column)
    return from_well(chamber, well, spent)


def falls(chamber: Chamber, move: Move) -> Iterator[Fall]:
    """Each measure that moves, in order, from `before_water_moves` to the move's end.

    In a settling, every measure is lifted out and dropped again. Those that come back to their own cell are left
    out here, and those that have yet to be dropped stay in each `after`, on top of their columns.
    """
    now = before_water_moves(chamber, move)
    well, waiting = to_well(now), [0] * now.width
    if move.tool is ToolKind.JAR:
        sources = [Spot(move.column, now.height)] * flow.JAR
    else:
        tops, waiting, well[flow.TOP] = now.tops, list(now.water), well[flow.STONE]
        sources = [Spot(c, row) for row in range(max(tops)) for c in range(now.width) if now.stone[c] <= row < tops[c]]
    for source in sources:
        if move.tool is ToolKind.CHISEL:
            waiting[source.column] -= 1
        column = int(flow.drop(well, source.column))
        rest = Spot(column, int(well[flow.TOP, column]) - 1 if 0 <= column < now.width else -1)
        if rest != source:
            placed = from_well(now, well).water
            yield Fall(source, rest, replace(now, water=tuple(map(int.__add__, placed, waiting))))


def ticks(chamber: Chamber, move: Move) -> list[Chamber]:
    cut = [before_water_moves(chamber, move)] if move.tool is ToolKind.CHISEL else []
    return [*cut, *(fall.after for fall in falls(chamber, move))]


def points(chamber: Chamber, seconds: float) -> int:
    """The points for winning this chamber in this many seconds."""
    return 1000 + 250 * sum(map(chamber.left, ToolKind)) + max(0, 600 - 2 * int(seconds))
