"""The trap map, for `pourwright analyze`."""

from typing import Any, NamedTuple

import click

from ...core.game.boosters import boosters_left, with_boosters
from ...core.game.interface import AnyGame
from ...core.game.traps import Risk, TrapMap, describe_grade, describe_riskiest, mark_record
from ...core.game.verdict import Verdict
from ...solver.search.budget import Budget, Watcher
from ...solver.traps import TrapFinder, route
from .output import say

option = click.option(
    "--traps",
    type=click.Choice(["none", "shares", "moves"]),
    default="shares",
    show_default=True,
    help="Along the solution: how many moves are fatal, or a mark for every move.",
)


class Traps(NamedTuple):
    """For each position of a solution."""

    risks: tuple[Risk, ...] = ()
    maps: tuple[TrapMap, ...] = ()  # if they were asked for


def surveyed(game: AnyGame, puzzle: Any, verdict: Verdict, wanted: str, budget: Budget, watch: Watcher) -> Traps:
    if wanted == "none" or not verdict.plan:
        return Traps()
    start = game.rules.start(puzzle)
    if wanted == "shares":
        return Traps(TrapFinder(game, budget, watch).risks(start, verdict.plan))
    spare, maps = boosters_left(game, start) - verdict.boosters, []
    for position in route(game, start, verdict.plan)[:-1]:
        maps.append(TrapFinder(game, budget, watch).whole_map(with_boosters(game, position, spare)))
    return Traps() if any(found.failure for found in maps) else Traps(tuple(found.risk for found in maps), tuple(maps))


def record(game: AnyGame, traps: Traps) -> dict[str, Any]:
    records: list[dict[str, Any]] = [risk._asdict() for risk in traps.risks]
    for each, found in zip(records, traps.maps, strict=False):
        each["marks"] = [mark_record(game, mark) for mark in found.marks]
    return {"traps": records} if records else {}


def explain(game: AnyGame, traps: Traps) -> None:
    if traps.risks:
        say(f"  {describe_riskiest(game, traps.risks)}")
    for step, found in enumerate(traps.maps):
        say(f"  Before {game.wording.move_noun} {step + 1}:")
        for mark in found.marks:
            say(f"    {game.wording.describe_move(mark.move)} is {describe_grade(game, found, mark)}")
