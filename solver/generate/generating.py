"""Filling many slots with distinct levels, the same way on any number of threads."""

from collections.abc import Generator, Hashable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...core.curve.difficulty import Weights
from ...core.curve.model import Slot
from ...core.formats.json.curve_file import encode_settings, tidy
from ...core.game.interface import AnyGame
from ...core.game.registry import game_of
from ...core.pack.batch_insert import Batch, insert
from ...core.pack.duplicates import Seen
from ...core.pack.model import Level, Pack, derive_id
from ...core.pack.stored_results import GENERATED_BOARD, board_hash, stored_difficulty
from ...core.runtime.words import numbered
from ..registry import strategy_of
from ..search.budget import Watcher, unwatched
from ..search.threads import in_order
from .local_search import Candidate, Climber, Finding

_MORE_NODES = "raise the solver's budget (maxNodes) or use smaller boards"


@dataclass(frozen=True)
class Order:
    game: AnyGame
    slots: Sequence[Slot]
    seed: int
    weights: Weights
    beside: Sequence[Level] = ()  # levels whose puzzles and ids the new ones must not repeat


class Made(NamedTuple):
    level: Level | None  # None if the slot stays empty
    trouble: str = ""  # what fell short, and which knob to turn


def generate(
    order: Order, jobs: int, watch: Watcher = unwatched, pool: Executor | None = None
) -> Generator[Made, None, None]:
    """One result for each slot, in order.

    Slots are searched side by side, each knowing nothing of the others. Duplicates are then settled here,
    in order: the later slot searches again, passing over every puzzle before it.
    """
    game, strategy = order.game, strategy_of(order.game)
    climber = Climber(game, order.weights, order.seed)
    seen: Seen[bool] = Seen()
    for level in order.beside:
        watch(0.0)
        seen.add(game, strategy.plain(level.puzzle), True)
    ids = {level.id for level in order.beside}
    used_up: set[Hashable] = set()

    with closing(in_order(climber.find, order.slots, jobs, pool, watch)) as findings:
        for slot, finding in zip(order.slots, findings, strict=True):
            if finding.best and seen.add(game, strategy.plain(finding.best.puzzle), True):
                kind, finding = (id(slot.tier), strategy.size(slot)), Finding(None, used_up=True)
                if kind not in used_up:
                    finding = climber.find(slot, watch, lambda p: bool(seen.find(game, strategy.plain(p))))
                if finding.best:
                    seen.add(game, strategy.plain(finding.best.puzzle), True)
                elif finding.used_up:
                    used_up.add(kind)
            trouble = _trouble(order, slot, finding)
            yield Made(finding.best and _level(order, slot, finding.best, trouble, ids), trouble)


def _trouble(order: Order, slot: Slot, finding: Finding) -> str:
    advise = strategy_of(order.game).advice
    if finding.best is None:
        cause = "every board found is already in the pack" if finding.used_up else "no winnable board was found"
        return f"{cause}; {_MORE_NODES if finding.out_of_budget else advise(slot, None)}"
    if finding.unfair and not finding.unfair.games:
        return f"its fairness is unknown; {_MORE_NODES}"
    if finding.unfair:
        return f"not fair enough; {strategy_of(order.game).fairness_advice(slot)}, or ask for less (minFairness)"
    if gap := slot.aim.gap(finding.best.score):
        return f"too {'easy' if gap > 0 else 'hard'}; {advise(slot, gap)}"
    return "" if finding.best.verdict.shortest else f"its solution is not proved shortest; {_MORE_NODES}"


def _level(order: Order, slot: Slot, best: Candidate, trouble: str, ids: set[str]) -> Level:
    origin: dict[str, Any] = {"seed": order.seed, "stream": slot.tier.stream, "slot": slot.place}
    if slot.targeted:
        origin |= tidy({"target": slot.aim.centre, "tolerance": slot.aim.reach})
    origin["tier"] = encode_settings(order.game, slot.tier)
    ids.add(level_id := derive_id(ids, order.game.key, origin))
    origin[GENERATED_BOARD] = board_hash(order.game, best.puzzle)
    if trouble:
        origin["flag"] = trouble
    if name := strategy_of(order.game).name(best.puzzle):
        origin["name"] = name
    difficulty = stored_difficulty(
        order.game, best.puzzle, best.difficulty, order.weights, slot.tier.settings["playouts"]
    )
    return Level(level_id, best.puzzle, name, solution=best.verdict.plan, difficulty=difficulty, origin=origin)


def settle(pack: Pack, batch: Batch, made: Sequence[Made]) -> tuple[Pack, list[Made]]:
    """The pack with a batch landed in it, and what became of each slot."""
    landed = insert(pack, batch, [each.level for each in made], strategy_of(game_of(pack)).plain)
    left_out = dict.fromkeys(landed.spared, Made(None, "changed meanwhile, so left as you have it"))
    left_out |= dict.fromkeys(landed.repeats, Made(None, "not filled, because the new board is already in the pack"))
    return landed.pack, [left_out.get(index, each) for index, each in enumerate(made)]


def troubles(slots: Iterable[tuple[int, Made]]) -> list[str]:
    """A sentence for each kind of trouble, naming the slots that had it."""
    numbers: dict[str, list[int]] = {}
    for number, made in slots:
        if made.trouble:
            numbers.setdefault(made.trouble, []).append(number)
    return [f"{numbered('Slot', found)}: {trouble}." for trouble, found in numbers.items()]
