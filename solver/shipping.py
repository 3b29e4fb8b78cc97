"""From chosen levels to an export's file, with the solutions and scores that they lack."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..core.difficulty import scored
from ..core.errors import FileError, Refusal
from ..core.formats.atomic import check_writable
from ..core.formats.freight import Export, Results, Shipment
from ..core.game import AnyGame, obstacle
from ..core.games import game_of
from ..core.pack import Level, Pack
from ..core.verdict import Status, Verdict
from ..core.words import numbered
from . import analysis
from .budget import Budget, Sampling, Watcher
from .threads import core_count, in_order

_ANALYSING = 0.9  # its share of an export's progress
_FAULTS = {Status.INVALID: "Invalid", Status.UNSOLVABLE: "Unsolvable", Status.UNKNOWN: "Not proven"}


class Order(NamedTuple):
    shipment: Shipment
    export: Export
    out: Path
    with_results: bool  # where the format leaves that open
    known: Sequence[Verdict | None] = ()  # for each level, or for none


class Parcel(NamedTuple):
    data: bytes
    warnings: list[str]  # sentences about levels that are not fit to ship


def prepare(order: Order, watch: Watcher, pool: Executor | None = None) -> Parcel:
    """The file's contents. Raises FileError, if it can before the long work."""
    shipment, export = order.shipment, order.export
    wanted = export.results is Results.ALWAYS or (export.results is Results.ON_REQUEST and order.with_results)
    first = _ANALYSING * wanted
    try:
        export.check(shipment)
        check_writable(order.out)
        if wanted:
            shipment = _analysed(order, lambda share: watch(first * share), pool)
        data = export.encode(shipment, lambda share: watch(first + (1 - first) * share))
    except Refusal as refusal:
        raise FileError(order.out, f"nothing was exported, because {refusal}") from None
    return Parcel(data, _warnings(shipment))


def _analysed(order: Order, watch: Watcher, pool: Executor | None) -> Shipment:
    pack, found = order.shipment.pack, []
    game, trusting = game_of(pack), order.export.results is not Results.ALWAYS

    def report(_share_of_one: float) -> None:
        watch(len(found) / len(pack.levels))

    def work(item: tuple[Level, Verdict | None], watch_one: Watcher) -> tuple[Level, Verdict | None]:
        level, known = item
        watch_one(0)
        if trusting and known is None and _complete(game, level):
            return level, None
        return _completed(game, pack, level, known, watch_one)

    items = zip(pack.levels, order.known or [None] * len(pack.levels), strict=True)
    with closing(in_order(work, items, core_count(), pool, report)) as results:
        for result in results:
            found.append(result)
    levels = tuple(level for level, _ in found)
    return order.shipment._replace(pack=replace(pack, levels=levels), verdicts=[verdict for _, verdict in found])


def _rated_at(game: AnyGame, level: Level, length: int) -> bool:
    facts = level.difficulty or {}
    return bool(game.parts(facts)) and facts.get("optimalLength") == length


def _complete(game: AnyGame, level: Level) -> bool:
    """Whether its stored solution wins, and its stored score is for that length."""
    plan = analysis.winning_plan(game, level, None)
    return bool(plan) and level.score is not None and _rated_at(game, level, len(plan))


def _completed(game: AnyGame, pack: Pack, level: Level, known: Verdict | None, watch: Watcher) -> tuple[Level, Verdict]:
    verdict = known or analysis.solve(game, level.puzzle, Budget(), watch, pack.palette)
    verdict = analysis.with_stored_proof(game, level, verdict)
    if verdict.solvable and not verdict.facts:
        stored = level.difficulty or {}
        if _rated_at(game, level, len(verdict.plan)) and (stored.get("shortest", True) or not verdict.shortest):
            level = replace(level, difficulty=scored(game, stored, pack.weights))
        else:
            verdict = analysis.rate(game, level.puzzle, verdict, Budget(), Sampling(), watch)
    level = analysis.with_result(game, level, verdict, pack.weights)
    unjudged = verdict.status is Status.UNKNOWN and (obstacle(game, level.puzzle) or analysis.rules_failure(verdict))
    if not (verdict.solvable or unjudged):  # so the stored solution does not win, yet a game would offer it as hints
        level = replace(level, solution=None, kept_in_moves=())
    return level, verdict


def _warnings(shipment: Shipment) -> list[str]:
    judged = list(zip(shipment.numbers, shipment.verdicts, strict=False))
    found = {word: [n for n, v in judged if v and v.status is status] for status, word in _FAULTS.items()}
    return [f"{word}: {numbered('level', numbers)}." for word, numbers in found.items() if numbers]
