"""Looking a few moves ahead on a view. A move here carries a whole run, also where that takes a tap for each ball."""

from typing import NamedTuple

from ....core.runtime.kernels import helper, subroutine
from ....core.sort.rule_kernel import exploded, is_complete, may_take
from ...search.states import Numbers, copy
from ..special.encoding import CodedLevel, Tubes
from ..special.moves import PAIR_WORK, carries, is_won, make, show
from .tastes import STEP, Tastes, tidiness

WIN, DEAD_END = 20 * STEP, -5 * STEP
TAP = 5  # what a move costs
_POSITION_WORK = 150
LOWEST = -(2**60)
_MASK = 2**31 - 1

# The columns of `Mind.plies`
_MOVES, _NEXT, _BEST, _GAIN, _CLOCK, _HASH = range(6)
PLY_COLUMNS = 6


class Mind(NamedTuple):
    """Row 0 of each table is for the position in play, and the others for those that the player imagines."""

    tastes: Tastes
    unseen: int  # the first colour that stands for a hidden unit
    boards: Numbers  # (plies, tubes)
    moves: Numbers  # (plies, pairs of tubes): source * tubes + target
    plies: Numbers  # (plies, PLY_COLUMNS)
    memo: Numbers  # (a power of two, 2): a position's hash plus the moves thought through, and its outlook
    tops: Numbers  # (tubes,): scratch


@helper
def mixed(number: int) -> int:
    """No product passes 63 bits, so that plain Python agrees."""
    low = ((number ^ number >> 31) & _MASK) * 0x5BD1E995 + 0x1B873593
    high = ((low ^ low >> 29) & _MASK) * 0x27D4EB2F
    return (high ^ high >> 23 ^ low << 1) & 2**52 - 1


@helper
def hash_of(tubes: Tubes, clock: int) -> int:
    """The same for any order of the tubes. A rare clash only misleads one player."""
    total = mixed(~clock)
    for index in range(len(tubes)):
        total += mixed(tubes[index])
    return total


@helper
def is_idle(coded: CodedLevel, giver: int, taker: int) -> bool:
    """Whether a pour only swaps two like tubes, or breaks up a complete one."""
    if coded.is_mixed(giver) or giver >> coded.shift != taker >> coded.shift or coded.limit or coded.win:
        return False
    return coded.height(taker) == 0 or is_complete(coded, giver)


@subroutine
def list_moves(coded: CodedLevel, mind: Mind, tubes: Tubes, ply: int, idle: bool) -> int:
    """Fill in a row of `mind.moves`, and give their number. Of the plain empty tubes, only the first is a target."""
    count, found, tops, spare = len(tubes), 0, mind.tops, False
    if coded.limit:
        show(coded, tubes)
    for index in range(count):
        tops[index] = coded.top(tubes[index])
    for target in range(count):
        taker, top = tubes[target], tops[target]
        if top >= mind.unseen or not may_take(coded, taker) or (spare and taker == 0):
            continue
        spare = spare or (taker == 0 and not coded.limit)
        coded.charge(PAIR_WORK * count)
        for source in range(count):
            fits = tops[source] == top if top else tops[source] < mind.unseen
            if fits and carries(coded, tubes, source, target) and (idle or not is_idle(coded, tubes[source], taker)):
                mind.moves[ply, found] = source * count + target
                found += 1
    return found


@helper
def next_tap(coded: CodedLevel, tubes: Tubes, source: int, target: int, clock: int) -> int:
    """How many units the next tap of a pair carries; 0 if it is illegal."""
    if coded.limit:
        show(coded, tubes)
    return 0 if exploded(coded, tubes, clock) >= 0 else carries(coded, tubes, source, target)


@subroutine
def imagine(coded: CodedLevel, mind: Mind, count: int, ply: int, move: int) -> int:
    """Put the position after a move in the next ply. Gives what the move gains."""
    now, child, clock = mind.boards[ply][:count], mind.boards[ply + 1][:count], mind.plies[ply, _CLOCK]
    source, target, gain = move // count, move % count, 0
    hashed = mind.plies[ply, _HASH] - mixed(~clock)
    copy(now, child)
    coded.charge(_POSITION_WORK + 2 * count)
    left = coded.top_run(now[source])
    while left > 0:
        quantity = next_tap(coded, child, source, target, clock)
        if quantity == 0:
            break
        clock, left, gain = make(coded, child, source, target, quantity, clock), left - quantity, gain - TAP
    for index in range(count):
        if child[index] != now[index]:
            gain += tidiness(coded, mind.tastes, child[index]) - tidiness(coded, mind.tastes, now[index])
            hashed += mixed(child[index]) - mixed(now[index])
    mind.plies[ply + 1, _CLOCK], mind.plies[ply + 1, _HASH] = clock, hashed + mixed(~clock)
    return gain


@helper
def begin(mind: Mind, count: int, clock: int) -> None:
    """Once row 0 of `mind.boards` holds the view."""
    mind.plies[0, _CLOCK], mind.plies[0, _HASH] = clock, hash_of(mind.boards[0][:count], clock)


@helper
def imagined_hash(mind: Mind, ply: int) -> int:
    return mind.plies[ply, _HASH]


@helper
def _without_moves(coded: CodedLevel, mind: Mind, tubes: Tubes, clock: int) -> int:
    """A unit that is yet to be revealed may offer a way on, and so may waiting."""
    if is_won(coded, tubes):
        return WIN
    if exploded(coded, tubes, clock) >= 0:
        return DEAD_END
    for index in range(len(tubes)):
        if coded.top(tubes[index]) >= mind.unseen and may_take(coded, tubes[index]):
            return 0
    return DEAD_END


@helper
def discounted(gain: int) -> int:
    """Each later move counts for a quarter less, so that nothing is gained by putting a good one off."""
    return 3 * gain >> 2


@subroutine
def outlook(coded: CodedLevel, mind: Mind, count: int, foresight: int) -> int:
    """The most that can be gained from the position in ply 1, by a player who thinks through this many moves in all."""
    plies, ply, entering, value = mind.plies, 1, True, 0
    while True:
        stamp = plies[ply, _HASH] + foresight - ply
        slot, tubes, clock = stamp & len(mind.memo) - 1, mind.boards[ply][:count], plies[ply, _CLOCK]
        if entering and ply == foresight:
            value = DEAD_END if exploded(coded, tubes, clock) >= 0 and not is_won(coded, tubes) else 0
        elif entering and mind.memo[slot, 0] == stamp:
            value = mind.memo[slot, 1]
        else:
            if entering:
                over = exploded(coded, tubes, clock) >= 0 or is_won(coded, tubes)
                plies[ply, _MOVES] = 0 if over else list_moves(coded, mind, tubes, ply, False)
                plies[ply, _NEXT], plies[ply, _BEST] = 0, LOWEST
            elif plies[ply, _GAIN] + value > plies[ply, _BEST]:
                plies[ply, _BEST] = plies[ply, _GAIN] + value
            if plies[ply, _NEXT] < plies[ply, _MOVES]:
                plies[ply, _GAIN] = imagine(coded, mind, count, ply, mind.moves[ply, plies[ply, _NEXT]])
                plies[ply, _NEXT] += 1
                ply, entering = ply + 1, True
                continue
            value = discounted(plies[ply, _BEST] if plies[ply, _MOVES] else _without_moves(coded, mind, tubes, clock))
            mind.memo[slot, 0], mind.memo[slot, 1] = stamp, value
        if ply == 1:
            return value
        ply, entering = ply - 1, False
