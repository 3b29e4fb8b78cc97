"""The facts behind a standard level's score, measured with the extra tubes that it needs.

The random player picks any legal move, except two kinds that never look useful. Its game is lost as soon as the border
table says so, and won as soon as no border is left, since nothing can go wrong after that.
"""

from typing import Any, NamedTuple

import numpy as np

from ....core.game.verdict import Verdict
from ....core.runtime.kernels import brief_kernel, helper, kernel
from ....core.sort.level import SortLevel
from ...rating.win_chance import CHANCE, INDEX, SIZE, Distribution, WinChance, add_win, end_round, successor, win_chance
from ...search.budget import Meter, Sampling
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, SLICE, Arena, Numbers, States, copy, pack, unpack
from ...strategy import with_common_facts
from ..standard.borders import Walk, begin, is_tight, is_unbordered, new_walk, probe
from ..standard.solving import with_empty
from ..standard.stacks import Stacks, carried, encode, key_shape, pour, room_in, run_length, sort_codes

_MOVES_PER_UNIT = 200  # whoever has not won after this many moves for each unit on the board has lost

_TUBE_WORK = 4  # the kernel counts the tubes that it reads
_MEMO_FULL = 4  # an outcome, beside those in `states`
_FRESH_TABLE = 1  # a reached position's second note: a border has just gone, so it may be won or lost
_NOW, _CHILD, _TAKERS = range(3)  # the rows of `_Scratch.codes`
# The entries of `_Scratch.cursor`: whether the round's moves are all made, whether a probe of the border table is under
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


class _Scratch(NamedTuple):
    codes: Numbers  # (3, tubes)
    key: Numbers
    width: int  # of a code in a key
    cursor: Numbers


@helper
def _choices(stacks: Stacks, scratch: _Scratch) -> tuple[int, int]:
    """List the tubes with room. Gives their number, and the number of the player's choices."""
    now, takers, choices = scratch.codes[_NOW], 0, 0
    for target in range(len(now)):
        if room_in(stacks, now[target]):
            scratch.codes[_TAKERS, takers] = target
            takers += 1
            for source in range(len(now)):
                choices += source != target and picked(stacks, now[source], now[target]) > 0
    return takers, choices


@helper
def _reach(stacks: Stacks, scratch: _Scratch, games: Distribution, source: int, target: int, quantity: int) -> int:
    """The number of the position after this move."""
    now, child, known = scratch.codes[_NOW], scratch.codes[_CHILD], games.reached.size[0]
    copy(now, child)
    pour(stacks, child, source, target, quantity)
    sort_codes(child, len(child))
    pack(child, scratch.width, scratch.key)
    state = successor(games, scratch.key)
    if state == known:
        crossed = now[source] >> stacks.bits > stacks.colours and quantity == run_length(stacks, now[source])
        games.notes[state, _FRESH_TABLE] = crossed
    return state


@helper
def _spread(stacks: Stacks, scratch: _Scratch, games: Distribution, index: int) -> int:
    """Share one position's chance among its moves. Gives its passes over the tubes, or -1 for lack of room."""
    now = scratch.codes[_NOW]
    unpack(games.keys[index], scratch.width, now)
    takers, choices = _choices(stacks, scratch)
    if games.reached.size[0] + choices > len(games.notes):
        return -1
    passes = 2 + 2 * takers
    for source in range(len(now)):
        state = taker = -1
        for entry in range(takers):
            target = scratch.codes[_TAKERS, entry]
            quantity = picked(stacks, now[source], now[target]) if source != target else 0
            if quantity:
                if now[target] != taker:
                    state, taker = _reach(stacks, scratch, games, source, target, quantity), now[target]
                    passes += 3
                games.notes[state, CHANCE] += games.chances[index] / choices
    return passes


@kernel
def _play(stacks: Stacks, scratch: _Scratch, games: Distribution, walk: Walk, memo: States, work: int) -> int:
    """Each round makes every move, and then sifts the won and the lost out of the positions reached."""
    cursor, now = scratch.cursor, scratch.codes[_NOW]
    while work > 0:
        index = games.cursor[INDEX]
        if not cursor[_SIFTING]:
            if index == games.cursor[SIZE]:
                games.cursor[INDEX], cursor[_SIFTING] = 0, 1
                continue
            passes = _spread(stacks, scratch, games, index)
            if passes < 0:
                return FULL
            work -= passes * len(now)
        elif index == games.reached.size[0]:
            outcome, cursor[_SIFTING] = end_round(games), 0
            if outcome != PAUSED:
                return outcome
            work -= len(games.notes) // 8
            continue
        elif games.notes[index, _FRESH_TABLE]:
            if not cursor[_PROBING]:
                unpack(games.reached.keys[index], scratch.width, now)
                begin(stacks, walk, now)
            if is_unbordered(walk) and not cursor[_PROBING]:
                add_win(games, games.notes[index, CHANCE])
                games.notes[index, CHANCE] = 0.0
            # With a tube to spare the test is slow and seldom fails. A lost game gets tight soon enough.
            elif cursor[_PROBING] or is_tight(walk):
                outcome = probe(stacks, walk, memo, 2000 + 4 * len(now))
                cursor[_PROBING] = outcome < FOUND
                if outcome == FULL:
                    return _MEMO_FULL
                if outcome == PAUSED:
                    work -= 2000 + 4 * len(now)
                    continue
                if outcome == EXHAUSTED:
                    games.notes[index, CHANCE] = 0.0
            work -= 4 * len(now) + len(walk.trail)
        games.cursor[INDEX] = index + 1
    cursor[_WORK_LEFT] = work
    return PAUSED


def _win_chance(stacks: Stacks, codes: Numbers, sampling: Sampling, meter: Meter) -> WinChance:
    """For a position that can be won."""
    walk = new_walk(stacks, codes)
    if len(walk.trail) == 1:  # no border
        return WinChance(1.0, exact=True)
    width, words = key_shape(stacks, len(codes))
    scratch = _Scratch(np.empty((3, len(codes)), np.int64), np.empty(words, np.int64), width, np.zeros(3, np.int64))
    pack(np.sort(codes), width, scratch.key)
    memo = Arena(len(walk.key), 1, meter)

    def step(games: Distribution) -> tuple[int, int]:
        outcome = _play(stacks, scratch, games, walk, memo.states, 2 * SLICE)
        memo.finished(FULL if outcome == _MEMO_FULL else FOUND)
        return outcome, _TUBE_WORK * (2 * SLICE - int(scratch.cursor[_WORK_LEFT])) if outcome == PAUSED else 0

    rounds = _MOVES_PER_UNIT * stacks.capacity * len(codes)
    return win_chance(scratch.key, rounds, sampling, Arena(words, 4, meter), step)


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
