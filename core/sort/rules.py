"""Play on `SortLevel` values: `rule_kernel` decides, and this adds custom rules and the words for a refusal.

It runs as plain Python, so play never waits for a compiler.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..colour.palette import MAX_COLOUR
from ..game.editing import Spot
from ..game.parts import Tap
from ..game.rules import PlayState
from ..runtime.errors import IllegalMove, RulesFailed
from ..runtime.words import count
from . import profiles
from . import rule_kernel as kernel
from .level import MAX_CAPACITY, MAX_TUBES, Move, SortLevel, Tube, run_on_top
from .rule_board import COLUMNS, Board


def pourable(giver: Sequence[int], taker: Sequence[int], capacity: int, whole_runs: bool) -> int:
    """How many units the standard rules carry between two different tubes; 0 if they refuse."""
    if not giver:
        return 0
    room = capacity - len(taker)
    run = run_on_top(giver, room) if whole_runs else 1
    quantity = kernel.standard_pour(giver[-1], run, taker[-1] if taker else 0, room)
    return quantity if quantity > 0 else 0


def out_of_moves(level: SortLevel) -> str:
    """Why no move at all is legal any more; else empty."""
    if (index := kernel.exploded(level, level.tubes, 0)) >= 0:
        return f"the bomb in tube {index + 1} has gone off"
    return "the move limit is reached" if level.move_limit is not None and level.move_limit <= 0 else ""


def judge(level: SortLevel, source: int, target: int) -> tuple[int, str]:
    """How many units a move carries; if none, why. Raises RulesFailed."""
    for index in (source, target):
        if not 0 <= index < len(level.tubes):
            return 0, f"there is no tube {index + 1}"
    return (0, why) if (why := out_of_moves(level)) else _judge_pour(level, source, target, None)


def _judge_pour(level: SortLevel, source: int, target: int, board: Board | None) -> tuple[int, str]:
    """`board` saves building the level's."""
    quantity = kernel.pour_size(level, level.tubes, source, target)
    if quantity <= 0:
        return 0, _words(quantity, level, source, target)
    if level.profile is None:
        return quantity, ""
    return profiles.limit(level.profile, board or board_of(level), source, target, quantity)


def _words(refusal: int, level: SortLevel, source: int, target: int) -> str:
    giver, taker = level.tubes[source], level.tubes[target]
    return kernel.REFUSALS[refusal].format(source=source + 1, target=target + 1, giver=giver, taker=taker)


def board_of(level: SortLevel) -> Board:
    data, units = [len(level.tubes)], []
    for tube in level.tubes:
        held, start = len(tube.units), 1 + COLUMNS * len(level.tubes) + len(units)
        room, run = level.capacity_of(tube) - held, level.top_run(tube)
        data += start, held, room, run, int(run == held and level.is_complete(tube)), tube.tag
        units += tube.units
    return Board(data + units)


def settled(level: SortLevel) -> SortLevel:
    """With the tops revealed, their keys collected, and the gates that are due opened."""
    if level.standard:
        return level
    tubes = list(level.tubes)
    kernel.settle(level, tubes)
    return level.with_tubes(tubes)


def play(level: SortLevel, moves: Sequence[Move]) -> SortLevel:
    made, level = _play_standard(level, moves) if level.standard else (0, level)
    for number, (source, target, quantity) in enumerate(moves[made:], made + 1):
        carried, why = judge(level, source, target)
        if carried == 0 or carried != quantity:
            why = why or f"tube {source + 1} pours {count(carried, 'unit')} into tube {target + 1}, not {quantity}"
            raise IllegalMove(f"move {number}: {why}" if len(moves) > 1 else why)
        tubes = list(level.tubes)
        if kernel.make_move(level, tubes, source, target, quantity, 0):
            tubes = [tube.a_move_later() for tube in tubes]  # a position has no clock: its tubes count down
        level = level.with_tubes(tubes)
        if level.move_limit is not None:
            level = replace(level, move_limit=level.move_limit - 1)
    return level


def _play_standard(level: SortLevel, moves: Sequence[Move]) -> tuple[int, SortLevel]:
    """As many of the moves as are legal, without building the positions between them."""
    made, tubes = _poured(level, moves)
    pairs = zip(level.tubes, map(tuple, tubes), strict=True)
    return made, level.with_tubes([tube if units == tube.units else tube.holding(units) for tube, units in pairs])


def sorts_unaided(level: SortLevel, moves: Sequence[Move]) -> bool:
    """Whether a standard level's units are valid, and the moves sort them with no extra tube.

    Tubes that end full of one colour show that each colour fills whole tubes, and that the draft has no gap.
    """
    capacity = level.capacity
    if not 1 <= capacity <= MAX_CAPACITY or [tube for tube in level.tubes if len(tube.units) > capacity]:
        return False
    made, tubes = _poured(level, moves)
    faulty = [
        units for units in tubes if units and not (units.count(units[0]) == capacity and 0 < units[0] <= MAX_COLOUR)
    ]
    return made == len(moves) and not faulty


def _poured(level: SortLevel, moves: Sequence[Move]) -> tuple[int, list[list[int]]]:
    """How many of the moves are legal, and each tube's units after those."""
    tubes, made = [list(tube.units) for tube in level.tubes], 0
    capacity, whole_runs = level.capacity, level.whole_runs
    for source, target, quantity in moves:
        if source == target or not (0 <= source < len(tubes) and 0 <= target < len(tubes)):
            break
        giver, taker = tubes[source], tubes[target]
        if not 0 < quantity == pourable(giver, taker, capacity, whole_runs):
            break
        taker += giver[-quantity:]
        del giver[-quantity:]
        made += 1
    return made, tubes


def is_won(level: SortLevel) -> bool:
    """Raises RulesFailed."""
    if level.profile and level.custom_win:
        return profiles.is_won(level.profile, board_of(level))
    return kernel.is_won(level, level.tubes)


def play_state(level: SortLevel) -> PlayState:
    """Raises RulesFailed."""
    if is_won(level):
        return PlayState.WON
    return PlayState.PLAYING if next(legal_moves(level), None) else PlayState.STUCK


def legal_moves(level: SortLevel) -> Iterator[Move]:
    """By source, then by target. Raises RulesFailed."""
    if out_of_moves(level):
        return
    board, takers = board_of(level) if level.profile else None, dict[int | None, list[int]]()  # by top
    for target, taker in enumerate(level.tubes):
        if len(taker.units) < level.capacity_of(taker):
            takers.setdefault(taker.units[-1] if taker.units else None, []).append(target)
    for source, giver in enumerate(level.tubes):
        for target in sorted(takers.get(giver.units[-1], []) + takers.get(None, [])) if giver.units else ():
            if source != target and (quantity := _judge_pour(level, source, target, board)[0]):
                yield Move(source, target, quantity)


def tap(level: SortLevel, held: Spot | None, spot: Spot) -> Tap[Move]:
    """A second tap pours if it can. If the tops and the room rule that out, it lifts the other tube instead."""
    if why := out_of_moves(level):
        return Tap(refusal=why)
    tapped = level.tubes[spot.column]
    unliftable = kernel.lift_refusal(level, tapped)
    if held is not None:
        if held.column == spot.column:
            return Tap()
        try:
            quantity, why = judge(level, held.column, spot.column)
        except RulesFailed as failure:
            return Tap(refusal=str(failure))
        if quantity:
            return Tap(move=Move(held.column, spot.column, quantity))
        fits = pourable(level.tubes[held.column].units, tapped.units, level.capacity_of(tapped), False)
        if unliftable:
            return Tap(held=held, refusal=why)
        if fits:  # the player may have meant to lift it, which the next tap now does
            return Tap(refusal=why)
    return Tap(refusal=_words(unliftable, level, spot.column, spot.column)) if unliftable else Tap(held=spot)


def news(before: SortLevel, after: SortLevel) -> str:
    """What a move has opened, collected, defused and revealed."""
    told = []
    for index, (old, new) in enumerate(zip(before.tubes, after.tubes, strict=False), 1):
        revealed = len(new.hidden) < len(old.hidden) and not new.covered
        if revealed and len(new.units) - 1 in old.hidden:
            told.append(f"tube {index} shows colour {new.units[-1]}")
        elif revealed:
            told.append(f"hidden units came out of tube {index}")
        told += [f"key {key.number} is collected" for key in old.keys if key not in new.keys]
        told += [f"the bomb in tube {index} is defused"] if len(new.bombs) < len(old.bombs) else []
        told += [f"tube {index} is open"] if old.gate and not new.gate else []
    return "; ".join(told)


def boosters_left(level: SortLevel) -> int:
    return min(level.boosters, MAX_TUBES)  # a tube for every colour always wins, so more add nothing


def boost(level: SortLevel, boosters: int) -> SortLevel:
    if boosters == 0:
        return level
    if boosters > level.boosters:
        raise IllegalMove("no extra tube is left")
    return replace(level, tubes=level.tubes + (Tube(),) * boosters, boosters=level.boosters - boosters)


def boosters_for(level: SortLevel, moves: Sequence[Move]) -> int:
    """Extra tubes take the next indexes, so the highest index tells how many were added."""
    highest = max([source if source > target else target for source, target, _ in moves], default=-1)
    return max(0, min(highest + 1 - len(level.tubes), boosters_left(level)))
