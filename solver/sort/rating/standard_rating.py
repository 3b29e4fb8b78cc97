"""The facts behind a standard level's score, measured with the extra tubes that it needs.

The random player picks any legal move, except two kinds that never look useful. Its game is lost as soon as the border
table says so, and won as soon as no border is left, since nothing can go wrong after that.
"""

from typing import Any

import numpy as np

from ....core.game.verdict import Verdict
from ....core.runtime.kernels import brief_kernel, helper, kernel
from ....core.sort.level import SortLevel
from ...rating.win_chance import CHANCE, INDEX, SIZE, Distribution, WinChance, add_win, end_round, win_chance
from ...search.budget import Meter, Sampling
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, Arena, Numbers, States, pack, slot_of
from ...strategy import with_common_facts
from ..standard.borders import Walk, begin, new_walk, probe
from ..standard.solving import with_empty
from ..standard.stacks import Stacks, carried, encode, key_shape, pour, room_in
from .random_moves import FRESH_TABLE, Board, blank_board, spread, take_up

_MOVES_PER_UNIT = 200  # whoever has not won after this many moves for each unit on the board has lost

_TUBE_WORK = 4  # the kernel counts the tubes that it reads
_MEMO_FULL = 4  # an outcome, beside those in `states`
# The entries of `_play`'s cursor: whether the round's moves are all made, whether a probe of the border table is under
# way, and what the kernel left of its slice, which one long step can take far below 0
_SIFTING, _PROBING, _WORK_LEFT = range(3)


@helper
def picked(stacks: Stacks, giver: int, taker: int) -> int:
    """Like `carried`, but 0 from a complete tube, and from a one-colour tube into an empty one."""
    if giver >> stacks.bits <= stacks.colours and (taker == 0 or room_in(stacks, giver) == 0):
        return 0
    return carried(stacks, giver, taker)


@brief_kernel
def _count_choices(stacks: Stacks, codes: Numbers, plan: Numbers) -> tuple[int, int]:
    """Play `plan` out on `codes`, adding up the choices before each move. Equal tubes make one choice.

    It also gives how many passes over the tubes that took.
    """
    total = passes = 0
    for step in range(len(plan)):
        for target in range(len(codes)):
            taker = codes[target]
            if room_in(stacks, taker) == 0 or _seen_before(codes, target, -1):
                continue
            passes += 4
            for source in range(len(codes)):
                if source != target and picked(stacks, codes[source], taker):
                    total += not _seen_before(codes, source, target)
                    passes += 1
        pour(stacks, codes, plan[step, 0], plan[step, 1], plan[step, 2])
    return total, passes


@helper
def _seen_before(codes: Numbers, tube: int, ignored: int) -> bool:
    earlier = 0
    while earlier < tube and (codes[earlier] != codes[tube] or earlier == ignored):
        earlier += 1
    return earlier < tube


@helper
def _is_tight(stacks: Stacks, board: Board) -> bool:
    """As `borders.is_tight`: no tube is empty, and no colour has a tube's worth of room that it could free one with."""
    tight = board.codes[0] > 0
    for tube in range(len(board.tops) * tight):
        board.sums[board.tops[tube]] += board.rooms[tube]
    for tube in range(len(board.tops) * tight):
        tight &= (board.codes[tube] >> stacks.bits > stacks.colours) | (board.sums[board.tops[tube]] < stacks.capacity)
    return tight


@helper
def _recalled(stacks: Stacks, board: Board, walk: Walk, memo: States) -> int:
    """What `probe` would give, if the memo has this table of borders; or else PAUSED."""
    for word in range(len(walk.key)):
        walk.key[word] = 0
    for tube in range(len(board.tops)):
        stack = board.codes[tube] >> stacks.bits
        walk.key[walk.counters[stack, 0] * (stack > stacks.colours)] += walk.counters[stack, 1]
    state = memo.slots[slot_of(memo, walk.key)] - 1
    return PAUSED if state < 0 else FOUND if memo.notes[state, 0] else EXHAUSTED


@helper
def _sift(stacks: Stacks, board: Board, games: Distribution, walk: Walk, memo: States, resumed: bool) -> int:
    """EXHAUSTED if the reached position is lost or won, FOUND if play goes on, or else `probe`'s reason to stop."""
    index, tubes = games.cursor[INDEX], len(board.tops)
    if not resumed:
        take_up(stacks, board, games.reached.keys, index)
        if board.codes[tubes - 1] >> stacks.bits <= stacks.colours:
            add_win(games, games.notes[index, CHANCE])
            return EXHAUSTED
        # With a tube to spare the test is slow and seldom fails. A lost game gets tight soon enough.
        outcome = _recalled(stacks, board, walk, memo) if _is_tight(stacks, board) else FOUND
        if outcome != PAUSED:
            return outcome
        begin(stacks, walk, board.codes[:tubes])
    return probe(stacks, walk, memo, 2000 + 4 * tubes)


@kernel
def _play(
    stacks: Stacks, board: Board, games: Distribution, walk: Walk, memo: States, cursor: Numbers, work: int
) -> int:
    """Each round makes every move, and then sifts the won and the lost out of the positions reached."""
    tubes = len(board.tops)
    while work > 0:
        index = games.cursor[INDEX]
        if not cursor[_SIFTING]:
            if index == games.cursor[SIZE]:
                games.cursor[INDEX], cursor[_SIFTING] = 0, 1
                continue
            passes = spread(stacks, board, games, index)
            if passes < 0:
                return FULL
            work -= passes * tubes
        elif index == games.reached.size[0]:
            outcome, cursor[_SIFTING] = end_round(games), 0
            if outcome != PAUSED:
                return outcome
            work -= len(games.notes) // 8
            continue
        elif games.notes[index, FRESH_TABLE]:
            outcome = _sift(stacks, board, games, walk, memo, cursor[_PROBING] > 0)
            cursor[_PROBING] = outcome < FOUND
            if outcome == FULL:
                return _MEMO_FULL
            if outcome == PAUSED:
                work -= 2000 + 4 * tubes
                continue
            games.notes[index, CHANCE] *= outcome == FOUND
            work -= 4 * tubes + len(walk.trail)
        games.cursor[INDEX] = index + 1
    cursor[_WORK_LEFT] = work
    return PAUSED


def _win_chance(stacks: Stacks, codes: Numbers, sampling: Sampling, meter: Meter) -> WinChance:
    """For a position that can be won."""
    walk = new_walk(stacks, codes)
    if len(walk.trail) == 1:  # no border
        return WinChance(1.0, exact=True)
    width, words = key_shape(stacks, len(codes))
    board, cursor = blank_board(len(codes), stacks.colours, width, words), np.zeros(3, np.int64)
    pack(np.sort(codes), width, board.key)
    memo = Arena(len(walk.key), 1, meter)

    def step(games: Distribution) -> tuple[int, int]:
        outcome = _play(stacks, board, games, walk, memo.states, cursor, 2 * SLICE)
        memo.finished(FULL if outcome == _MEMO_FULL else FOUND)
        return outcome, _TUBE_WORK * (2 * SLICE - int(cursor[_WORK_LEFT])) if outcome == PAUSED else 0

    rounds = _MOVES_PER_UNIT * stacks.capacity * len(codes)
    return win_chance(board.key, rounds, sampling, Arena(words, 4, meter), step)


def rate(level: SortLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    stacks, codes = encode(level)
    codes = with_empty(codes, verdict.boosters)
    odds = _win_chance(stacks, codes, sampling, meter)
    plan, playing, choices = np.array(verdict.plan, np.int64), codes.copy(), 0
    step = max(1, 1_000_000 // max(1, len(codes)) ** 2)
    for start in range(0, len(plan), step):
        more, passes = _count_choices(stacks, playing, plan[start : start + step])
        choices += more
        meter.spend(passes * len(codes) // 2)
        meter.check()
    return facts_of(verdict, choices, odds)


def facts_of(verdict: Verdict, choices: int, odds: WinChance) -> dict[str, Any]:
    """`choices` adds up the moves that the player could pick from before each move of the plan."""
    own = {
        "branchingFactor": round(choices / max(1, len(verdict.plan)), 2),
        "trapRate": round(1 - odds.chance, 4),
        "boosterRequired": verdict.boosters > 0,
    }
    return with_common_facts(own, verdict, odds.chance, exact=odds.exact)
