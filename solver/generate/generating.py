"""Generating distinct levels for many slots, the same way on any number of threads, or one quick shuffle."""

import time
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...core.curve.demands import advice_for
from ...core.curve.difficulty import Weights
from ...core.curve.model import Measure, Slot
from ...core.curve.targets import judged
from ...core.formats.json.curve_file import encode_settings, tidy
from ...core.game.fairness import MIN_FAIRNESS
from ...core.game.interface import AnyGame
from ...core.game.registry import game_of
from ...core.pack.batch_insert import Batch, insert
from ...core.pack.duplicates import Seen
from ...core.pack.model import Level, Pack, derive_id
from ...core.pack.plan_labels import with_plan_labels
from ...core.pack.stored_players import with_simulation
from ...core.pack.stored_results import GENERATED_BOARD, board_hash, stored_difficulty
from ...core.players.audience import USUAL_AUDIENCE, Audience
from ...core.runtime.rng import Rng
from ...core.runtime.words import numbered
from ..analysis import solve
from ..registry import strategy_of
from ..search.budget import Budget, Watcher, unwatched
from ..search.threads import in_order
from .candidates import Candidate, SearchResult
from .planned_search import PlannedSearch
from .shared_plans import SharedPlans

_MORE_NODES = "raise the solver's budget (maxNodes) or use smaller boards"
_SHUFFLE_BUDGET = Budget(nodes=100_000, ms=200, weight=3)
_SHUFFLE_SECONDS = 1.5
_BUNCH_SECONDS = 0.1


@dataclass(frozen=True)
class GenerationRequest:
    game: AnyGame
    slots: Sequence[Slot]
    seed: int
    weights: Weights
    beside: Sequence[Level] = ()  # levels whose puzzles and ids the new ones must not repeat
    audience: Audience = USUAL_AUDIENCE
    pack: Pack | None = (
        None  # whose palette, style and game files the boards must suit, with the curve that they are of
    )


def request_for(game: AnyGame, pack: Pack, batch: Batch, seed: int) -> GenerationRequest:
    """A new level is taken to stand in its place along the curve; one that is re-rolled stays in its row."""
    rows = (pack.rows[each.old.id] if each.old and not batch.curve else each.place for each in batch.placements)
    slots = [placement.slot._replace(row=row) for placement, row in zip(batch.placements, rows, strict=True)]
    target = replace(pack, curve=batch.curve or pack.curve)
    return GenerationRequest(game, slots, seed, pack.weights, batch.beside, pack.audience, target)


class SlotResult(NamedTuple):
    level: Level | None  # None if the slot stays empty
    trouble: str = ""  # what fell short, and which knob to turn


def generate(
    request: GenerationRequest, jobs: int, watch: Watcher = unwatched, pool: Executor | None = None
) -> Generator[SlotResult, None, None]:
    """One result for each slot, in order.

    Slots are searched side by side, each knowing nothing of the others. Duplicates are then resolved here,
    in order: the later slot searches again, passing over every puzzle before it.
    """
    game, strategy = request.game, strategy_of(request.game)
    search = PlannedSearch(game, request.weights, request.seed, request.audience, request.pack)
    seen: Seen[bool] = Seen()
    for level in request.beside:
        watch(0.0)
        for board in level.boards:
            seen.add(game, strategy.plain(board.puzzle), True)
    ids = {level.id for level in request.beside}
    used_up: set[Hashable] = set()
    plans = SharedPlans(game, search, seen, request.beside)

    with closing(in_order(search.find, request.slots, jobs, pool, watch)) as results:
        for slot, result in zip(request.slots, results if pool else _in_bunches(results), strict=True):
            if result.best and seen.add(game, strategy.plain(result.best.puzzle), True):
                kind, result = (id(slot.tier), strategy.size(slot)), SearchResult(None, used_up=True)
                if kind not in used_up:
                    result = search.find(slot, watch, lambda p: bool(seen.find(game, strategy.plain(p))))
                if result.best:
                    seen.add(game, strategy.plain(result.best.puzzle), True)
                elif result.used_up:
                    used_up.add(kind)
            result = plans.resolved(slot, result, watch)
            trouble = _trouble(request, slot, result)
            yield SlotResult(result.best and _level(request, slot, result.best, trouble, ids), trouble)


def _in_bunches(results: Iterable[SearchResult]) -> Iterator[SearchResult]:
    """Quick results wait for a few more, since work of one kind in a row stays in the processor's caches.

    That is not for the editor, which brings its own pool, and keeps all that was made before a cancel.
    """
    bunch, began = list[SearchResult](), time.monotonic()
    for result in results:
        bunch.append(result)
        if time.monotonic() - began > _BUNCH_SECONDS:
            yield from bunch
            bunch, began = [], time.monotonic()
    yield from bunch


def _trouble(request: GenerationRequest, slot: Slot, result: SearchResult) -> str:
    """A game's advice speaks of scores, which run the other way."""
    trouble = _trouble_in_scores(request, slot, result)
    if slot.measure is Measure.SCORE:
        return trouble
    return trouble.replace("aim higher", "ask for a lower pass rate").replace("aim lower", "ask for a higher pass rate")


def _trouble_in_scores(request: GenerationRequest, slot: Slot, result: SearchResult) -> str:
    def advise(slot: Slot, gap: float | None) -> str:
        return advice_for(slot, gap, strategy_of(request.game).advice(slot, gap))

    if result.best is None:
        cause = "every board found is already in the pack" if result.used_up else "no winnable board was found"
        cause = "no new board was found that teaches it" if slot.role.teaches else cause
        return f"{cause}; {_MORE_NODES if result.out_of_budget else advise(slot, None)}"
    if result.unfair and not result.unfair.games:
        return f"its fairness is unknown; {_MORE_NODES}"
    fairer = strategy_of(request.game).fairness_advice(slot) if result.unfair else ""
    if result.unfair and slot.tier.settings.get(MIN_FAIRNESS.key):
        return f"not fair enough; {fairer}, or ask for less (minFairness)"
    if gap := judged(slot.aim, result.best.score, result.best.estimate).gap:
        return f"{'unfair, and ' if result.unfair else ''}too {'easy' if gap > 0 else 'hard'}; {advise(slot, gap)}"
    if result.unfair:
        return f"unfair; {fairer}, or set a minimum to search for (minFairness)"
    if result.shared:
        return "its solution is another level's too; ask for fewer levels (levels), or for longer solutions"
    return "" if result.best.verdict.shortest else f"its solution is not proved shortest; {_MORE_NODES}"


def _level(request: GenerationRequest, slot: Slot, best: Candidate, trouble: str, ids: set[str]) -> Level:
    game = request.game
    origin: dict[str, Any] = {"seed": request.seed, "stream": slot.tier.stream, "slot": slot.place}
    if slot.aim.par:
        origin["par"] = slot.aim.par
    elif slot.measure is Measure.PASS_RATE:
        origin |= tidy({"passRate": round(slot.aim.centre / 100, 10), "tolerance": slot.aim.reach})
    elif slot.targeted:
        origin |= tidy({"target": slot.aim.centre, "tolerance": slot.aim.reach})
    origin["tier"] = encode_settings(game, slot.tier)
    ids.add(level_id := derive_id(ids, game.key, origin))
    origin[GENERATED_BOARD] = board_hash(game, best.puzzle)
    if trouble:
        origin["flag"] = trouble
    if name := strategy_of(game).name(best.puzzle):
        origin["name"] = name
    difficulty = stored_difficulty(game, best.puzzle, best.difficulty, request.weights, slot.tier.settings["playouts"])
    level = Level(level_id, best.puzzle, name, solution=best.verdict.plan, difficulty=difficulty, origin=origin)
    level = with_plan_labels(level, slot.labels) if slot.labels else level
    return with_simulation(game, level, request.audience, best.estimate.simulation) if best.estimate else level


def insert_results(pack: Pack, batch: Batch, filled: Sequence[SlotResult]) -> tuple[Pack, list[SlotResult]]:
    """The pack with a batch inserted, and what became of each slot."""
    inserted = insert(pack, batch, [each.level for each in filled], strategy_of(game_of(pack)).plain)
    left_out = dict.fromkeys(inserted.spared, SlotResult(None, "changed meanwhile, so left as you have it"))
    repeated = SlotResult(None, "not filled, because the new board is already in the pack")
    left_out |= dict.fromkeys(inserted.repeats, repeated)
    return inserted.pack, [left_out.get(index, each) for index, each in enumerate(filled)]


def troubles(slots: Iterable[tuple[int, SlotResult]]) -> list[str]:
    """A sentence for each kind of trouble, naming the slots that had it."""
    numbers: dict[str, list[int]] = {}
    for number, filled in slots:
        if filled.trouble:
            numbers.setdefault(filled.trouble, []).append(number)
    return [f"{numbered('Slot', found)}: {trouble}." for trouble, found in numbers.items()]


def shuffle_winnable(game: AnyGame, like: Any, knobs: Mapping[str, Any], seed: int, watch: Watcher) -> Any:
    """The first shuffle that wins with no booster; when time runs out, the best one seen."""
    rng, deadline = Rng(seed), time.monotonic() + _SHUFFLE_SECONDS
    best, best_rank = None, (False, -float("inf"))
    while True:
        puzzle = game.editing.shuffle(like, knobs, rng)
        verdict = solve(game, puzzle, _SHUFFLE_BUDGET, watch)
        if (rank := (verdict.solvable, -verdict.boosters)) > best_rank:
            best, best_rank = puzzle, rank
        if best_rank == (True, 0) or time.monotonic() > deadline:
            return best
