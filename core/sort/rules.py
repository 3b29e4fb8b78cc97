"""The rules of play, special tubes and profiles included. Play, hints and the check of every plan all come here.

They are plain Python, so play never waits for a compiler.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..game.editing import Spot
from ..game.parts import Tap
from ..game.rules import PlayState
from ..runtime.errors import IllegalMove, RulesFailed
from ..runtime.words import count
from . import profiles
from .blockers.gates import Trigger
from .level import MAX_TUBES, Mode, Move, SortLevel, Tube
from .rule_board import COLUMNS, Board

_STRIDE = 64  # units of a tall tube that are compared at once


def pourable(giver: Sequence[int], taker: Sequence[int], capacity: int, whole_runs: bool) -> int:
    """How many units the standard rules carry between two different tubes; 0 if they refuse."""
    height, room = len(giver), capacity - len(taker)
    if height == 0 or room <= 0 or (len(taker) > 0 and taker[-1] != giver[-1]):
        return 0
    quantity = 1
    if whole_runs and room > _STRIDE:
        most = min(room, height) - _STRIDE
        while quantity <= most and giver[-quantity - _STRIDE : -quantity].count(giver[-1]) == _STRIDE:
            quantity += _STRIDE
    while whole_runs and quantity < room and quantity < height and giver[-1 - quantity] == giver[-1]:
        quantity += 1
    return quantity


def judge(level: SortLevel, source: int, target: int, board: Board | None = None) -> tuple[int, str]:
    """How many units a move carries; if none, why. `board` saves building the level's. Raises RulesFailed."""
    for index in (source, target):
        if not 0 <= index < len(level.tubes):
            return 0, f"there is no tube {index + 1}"
    giver, taker = level.tubes[source], level.tubes[target]
    if source == target:
        return 0, f"tube {source + 1} can't pour into itself"
    if why := _why_not_lifted(giver, source):
        return 0, why
    if taker.gate and taker.gate.blocks_in:
        return 0, f"tube {target + 1} {taker.gate.words}"
    if taker.accepts not in (None, giver.units[-1]):
        return 0, f"tube {target + 1} takes only colour {taker.accepts}"
    if len(taker.units) >= level.capacity_of(taker):
        return 0, f"tube {target + 1} is full"
    seen = giver.units[max(giver.hidden) + 1 :] if giver.hidden and level.hidden_stops else giver.units
    quantity = pourable(seen, taker.units, level.capacity_of(taker), level.mode is Mode.RUN)
    if quantity == 0:
        return 0, f"the tops of tubes {source + 1} and {target + 1} differ"
    if level.profile is None:
        return quantity, ""
    return profiles.limit(level.profile, board or board_of(level), source, target, quantity)


def _why_not_lifted(tube: Tube, index: int) -> str:
    if tube.gate and tube.gate.blocks_out:
        return f"tube {index + 1} {tube.gate.words}"
    return "" if tube.units else f"tube {index + 1} is empty"


def board_of(level: SortLevel) -> Board:
    sheet, units = [len(level.tubes)], []
    for tube in level.tubes:
        held, start = len(tube.units), 1 + COLUMNS * len(level.tubes) + len(units)
        run = pourable(tube.units, (), held, True)
        sheet += start, held, level.capacity_of(tube) - held, run, int(level.is_complete(tube)), tube.tag
        units += tube.units
    return Board(sheet + units)


def settled(level: SortLevel, moves: int = 0) -> SortLevel:
    """After this many more moves: with the tops revealed, their keys collected, and the gates that are due opened."""
    if not [tube for tube in level.tubes if tube.gate or tube.hidden or tube.keys]:
        return level
    tubes, collected = list(level.tubes), set[int]()
    for index, tube in enumerate(tubes):
        top = len(tube.units) - 1
        if (tube.hidden and max(tube.hidden) >= top) or (tube.keys and max(key.slot for key in tube.keys) >= top):
            collected.update(key.number for key in tube.keys if key.slot >= top)
            hidden = tuple(slot for slot in tube.hidden if slot < top)
            tubes[index] = replace(tube, hidden=hidden, keys=tuple(key for key in tube.keys if key.slot < top))
    waiting = [(index, tube.gate) for index, tube in enumerate(tubes) if tube.gate and tube.gate.trigger]
    done = [tube.units[0] for tube in tubes if level.is_complete(tube)] if waiting else []
    for index, gate in waiting:
        match gate.trigger:
            case Trigger.COMPLETED:
                due = len(done) >= gate.number
            case Trigger.COLOUR:
                due = gate.number in done
            case Trigger.KEY:
                due = gate.number in collected
            case _:
                due = moves >= gate.number
        if due or (moves and gate.trigger is Trigger.MOVES):
            tubes[index] = replace(tubes[index], gate=None if due else replace(gate, number=gate.number - moves))
    return level.with_tubes(tubes)


def play(level: SortLevel, moves: Sequence[Move]) -> SortLevel:
    made, level = _play_standard(level, moves) if level.standard else (0, level)
    for number, (source, target, quantity) in enumerate(moves[made:], made + 1):
        carried, why = judge(level, source, target)
        if carried == 0 or carried != quantity:
            why = why or f"tube {source + 1} pours {count(carried, 'unit')} into tube {target + 1}, not {quantity}"
            raise IllegalMove(f"move {number}: {why}" if len(moves) > 1 else why)
        tubes, giver, taker = list(level.tubes), level.tubes[source], level.tubes[target]
        tubes[source] = replace(giver, units=giver.units[:-quantity])  # with its keys, for `settled` to collect
        tubes[target] = taker.holding(taker.units + giver.units[-quantity:])
        level = settled(level.with_tubes(tubes), moves=1)
    return level


def _play_standard(level: SortLevel, moves: Sequence[Move]) -> tuple[int, SortLevel]:
    """As many of the moves as are legal, without building the positions between them."""
    tubes, made = [list(tube.units) for tube in level.tubes], 0
    capacity, whole_runs = level.capacity, level.mode is Mode.RUN
    for source, target, quantity in moves:
        if source == target or not (0 <= source < len(tubes) and 0 <= target < len(tubes)):
            break
        giver, taker = tubes[source], tubes[target]
        if not 0 < quantity == pourable(giver, taker, capacity, whole_runs):
            break
        taker += giver[-quantity:]
        del giver[-quantity:]
        made += 1
    pairs = zip(level.tubes, map(tuple, tubes), strict=True)
    return made, level.with_tubes([tube if units == tube.units else tube.holding(units) for tube, units in pairs])


def play_state(level: SortLevel) -> PlayState:
    """Raises RulesFailed."""
    if level.profile and level.profile.win:
        if profiles.is_won(level.profile, board_of(level)):
            return PlayState.WON
    elif all(not tube.units or level.is_complete(tube) for tube in level.tubes):
        return PlayState.WON
    return PlayState.PLAYING if next(legal_moves(level), None) else PlayState.STUCK


def legal_moves(level: SortLevel) -> Iterator[Move]:
    """By source, then by target. Raises RulesFailed."""
    board, takers = board_of(level) if level.profile else None, dict[int | None, list[int]]()  # by top
    for target, taker in enumerate(level.tubes):
        if len(taker.units) < level.capacity_of(taker):
            takers.setdefault(taker.units[-1] if taker.units else None, []).append(target)
    for source, giver in enumerate(level.tubes):
        for target in sorted(takers.get(giver.units[-1], []) + takers.get(None, [])) if giver.units else ():
            if source != target and (quantity := judge(level, source, target, board)[0]):
                yield Move(source, target, quantity)


def tap(level: SortLevel, held: Spot | None, spot: Spot) -> Tap[Move]:
    """A second tap pours if it can. If the tops and the room rule that out, it lifts the other tube instead."""
    tapped = level.tubes[spot.column]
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
        if _why_not_lifted(tapped, spot.column):
            return Tap(held=held, refusal=why)
        if fits:  # the player may have meant to lift it, which the next tap now does
            return Tap(refusal=why)
    why = _why_not_lifted(tapped, spot.column)
    return Tap(refusal=why) if why else Tap(held=spot)


def news(before: SortLevel, after: SortLevel) -> str:
    """What a move has opened, collected and revealed."""
    told = []
    for index, (old, new) in enumerate(zip(before.tubes, after.tubes, strict=False), 1):
        if len(new.hidden) < len(old.hidden) and len(new.units) - 1 in old.hidden:
            told.append(f"tube {index} shows colour {new.units[-1]}")
        elif len(new.hidden) < len(old.hidden):
            told.append(f"hidden units came out of tube {index}")
        told += [f"key {key.number} is collected" for key in old.keys if key not in new.keys]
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
