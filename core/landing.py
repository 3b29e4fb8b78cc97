"""Where a batch of generated levels goes in a pack that may have been edited in the meantime."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .curve import Aim, Curve, Slot, make_tier
from .game import AnyGame
from .pack import Level, Pack, derive_id


class Berth(NamedTuple):
    slot: Slot
    row: int  # where the new level is expected to stand
    old: Level | None  # the level that it replaces


@dataclass(frozen=True)
class Batch:
    berths: tuple[Berth, ...]
    curve: Curve | None = None  # becomes the pack's; None for a re-roll, whose levels keep their identity
    surplus: tuple[Level, ...] = ()  # past the end of the curve, to be removed

    @property
    def leaving(self) -> list[Level]:
        return [*(berth.old for berth in self.berths if berth.old), *self.surplus]


def replacing(pack: Pack, curve: Curve) -> Batch:
    """The pack becomes the curve. Pinned levels stay, each taking the slot that it stands in."""
    olds = (*pack.levels[: curve.length], *[None] * (curve.length - len(pack.levels)))
    berths = (Berth(curve.slot(row), row, old) for row, old in enumerate(olds) if not (old and old.pinned))
    surplus = (level for level in pack.levels[curve.length :] if not level.pinned)
    return Batch(tuple(berths), replace(curve, start=0), tuple(surplus))


def appending(pack: Pack, curve: Curve) -> Batch:
    start = len(pack.levels)
    berths = (Berth(slot, start + index, None) for index, slot in enumerate(curve.slots()))
    return Batch(tuple(berths), replace(curve, start=start))


def re_rolling(game: AnyGame, pack: Pack, rows: Sequence[int], scores: Sequence[float | None]) -> Batch:
    """Off the pack's curve, a level is re-rolled in its own shape and at its own score, if it has one."""
    berths = []
    for row, score in zip(rows, scores, strict=True):
        old, slot = pack.levels[row], pack.curve and pack.curve.slot_at(row)
        if slot is None:
            tier = make_tier(game.tier_knobs, {**game.tier_like(old.puzzle), "levels": 1}, row)
            slot = Slot(tier, 0, tier.window if score is None else Aim(score, 2.0), score is not None)
        berths += [] if old.pinned else [Berth(slot, row, old)]
    return Batch(tuple(berths))


def land(pack: Pack, batch: Batch, made: Sequence[Level | None]) -> tuple[Pack, int]:
    """The pack with the levels made so far, and how many were left out to protect newer work.

    A level that was edited, pinned or deleted while the batch ran stays as the designer left it.
    """
    swaps: dict[str, Level | None] = {}
    added, spared = [], 0
    for berth, new in zip(batch.berths, made, strict=False):
        if new is None:
            continue
        if berth.old is None:
            added.append(new)
        elif pack.find(berth.old.id) != berth.old:
            spared += 1
        else:
            swaps[berth.old.id] = new if batch.curve else _re_rolled(berth.old, new)
    if len(made) == len(batch.berths) and any(made):
        swaps |= {old.id: None for old in batch.surplus if pack.find(old.id) == old}
    taken = pack.rows.keys() - swaps.keys()

    def placed(level: Level) -> Level:
        unique = replace(level, id=derive_id(taken, level.id)) if level.id in taken else level
        taken.add(unique.id)
        return unique

    levels = [(new := swaps[old.id]) and placed(new) if old.id in swaps else old for old in pack.levels]
    return replace(pack, levels=(*filter(None, levels), *map(placed, added))), spared


def _re_rolled(old: Level, new: Level) -> Level:
    changed = old.with_puzzle(new.puzzle)
    return replace(changed, solution=new.solution, difficulty=new.difficulty, origin=new.origin)
