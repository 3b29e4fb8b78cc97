"""The chance that the random player wins a standard board.

Its game is lost as soon as the border table says so, and won as soon as no border is left, since nothing can go wrong
after that.
"""

import numpy as np

from ....core.runtime.kernels import fixed_types, helper, kernel, wide
from ...rating.win_chance import (
    CHANCE,
    INDEX,
    SIZE,
    Distribution,
    WinChance,
    add_win,
    end_round,
    win_chance,
)
from ...search.budget import Meter, Sampling
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, Arena, Numbers, States, clear, pack, slot_of
from ..standard.borders import Walk, begin, new_walk, probe
from ..standard.stacks import Stacks, key_shape
from .known_positions import (
    CHOICES,
    FATE,
    FIRST_MOVE,
    FRESH_TABLE,
    LOST,
    OPEN,
    PASSES,
    UNJUDGED,
    UNLISTED,
    WON,
    Forgetting,
    Known,
    at,
    blank_known,
    number_of,
    share_out,
)
from .random_moves import Board, blank_board, list_moves, take_up

_MOVES_PER_UNIT = 200  # whoever has not won after this many moves for each unit on the board has lost

SLICE = 2_000_000  # of the kernel's work between looks at the meter: a few milliseconds
_TUBE_WORK = 4  # the kernel counts the tubes that it reads
_MEMO_FULL, _KNOWN_FULL = 4, 5  # outcomes, beside those in `states`

# The entries of `_play`'s cursor: whether it has begun, whether the round's moves are all made, whether a probe of the
# border table is under way, and what the kernel left of its slice, which one long step can take far below 0
_BEGUN, _SIFTING, _PROBING, _WORK_LEFT = range(4)

_MOST_IDLE = 16
_idle: dict[tuple[int, ...], tuple[Board, Known]] = {}  # by their shape. A thread takes out those that it uses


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
        stack = at(board.codes[tube] >> stacks.bits)
        walk.key[at(walk.counters[stack, 0] * (wide(stack) > stacks.colours))] += walk.counters[stack, 1]
    state = memo.slots[slot_of(memo, walk.key)] - 1
    return PAUSED if state < 0 else FOUND if memo.notes[state, 0] else EXHAUSTED  # its one note: it can be won


@helper
def _judge(stacks: Stacks, board: Board, known: Known, walk: Walk, memo: States, position: int, resumed: bool) -> int:
    """Note a position's fate and give FOUND, or else `probe`'s reason to stop."""
    tubes, notes, outcome = len(board.tops), known.positions.notes[at(position)], PAUSED
    if not resumed:
        take_up(stacks, board, known.positions.keys, position)
        if board.codes[tubes - 1] >> stacks.bits <= stacks.colours:
            notes[FATE] = WON
            return FOUND
        # With a tube to spare the test is slow and seldom fails. A lost game gets tight soon enough.
        outcome = _recalled(stacks, board, walk, memo) if _is_tight(stacks, board) else FOUND
        if outcome == PAUSED:
            begin(stacks, walk, board.codes[:tubes])
    if outcome == PAUSED:
        outcome = probe(stacks, walk, memo, 2000 + 4 * tubes)
    if outcome < FOUND:
        return outcome
    notes[FATE] = OPEN if outcome == FOUND else LOST
    return FOUND


@helper
def _spread(stacks: Stacks, board: Board, games: Distribution, known: Known, cursor: Numbers) -> int:
    """Make the round's moves. Gives FOUND once they are all made."""
    index, work, outcome, notes = games.cursor[INDEX], cursor[_WORK_LEFT], PAUSED, known.positions.notes
    while index < games.cursor[SIZE] and work > 0:
        position = games.keys[at(index), 0]
        listed = notes[at(position), FIRST_MOVE] != UNLISTED or list_moves(stacks, board, known, position)
        cramped = games.reached.size[0] + notes[at(position), CHOICES] > len(games.notes)
        if cramped or not listed:
            outcome = FULL if cramped else _KNOWN_FULL
            break
        share_out(known, games, position, games.chances[at(index)])
        index, work = index + 1, work - notes[at(position), PASSES] * len(board.tops)
    games.cursor[INDEX], cursor[_WORK_LEFT] = index, work
    return FOUND if index == games.cursor[SIZE] else outcome


@helper
def _sift(
    stacks: Stacks, board: Board, games: Distribution, known: Known, walk: Walk, memo: States, cursor: Numbers
) -> int:
    """Take the won and the lost out of the positions reached. Gives FOUND once that is done."""
    index, work, tubes, notes = games.cursor[INDEX], cursor[_WORK_LEFT], len(board.tops), known.positions.notes
    outcome = PAUSED
    while index < games.reached.size[0] and work > 0:
        position, fresh = games.reached.keys[at(index), 0], games.notes[at(index), FRESH_TABLE] > 0
        if notes[at(position), FATE] - fresh < UNJUDGED:
            judged = _judge(stacks, board, known, walk, memo, position, cursor[_PROBING] > 0)
            cursor[_PROBING] = judged != FOUND
            if judged == FULL:
                outcome = _MEMO_FULL
                break
            if judged == PAUSED:
                work -= 2000 + 4 * tubes
                continue
        fate, chance = notes[at(position), FATE] * fresh, games.notes[at(index), CHANCE]
        add_win(games, chance * (fate == WON))
        games.notes[at(index), CHANCE] = chance * (fate <= OPEN)
        index, work = index + 1, work - (4 * tubes + len(walk.trail)) * fresh
    games.cursor[INDEX], cursor[_WORK_LEFT] = index, work
    return FOUND if index == games.reached.size[0] else outcome


@fixed_types
@kernel
def _play(
    stacks: Stacks, board: Board, games: Distribution, known: Known, walk: Walk, memo: States, cursor: Numbers
) -> int:
    """Each round makes every move, and then sifts the positions reached. It starts from the board's codes."""
    if not cursor[_BEGUN]:
        clear(known.positions)
        pack(board.codes[: len(board.tops)], board.width, board.key)
        games.keys[0, 0], known.listed[0], cursor[_BEGUN] = number_of(known, board.key), 0, 1
    while cursor[_WORK_LEFT] > 0:
        if not cursor[_SIFTING]:
            outcome = _spread(stacks, board, games, known, cursor)
            if outcome != FOUND:
                return outcome
            games.cursor[INDEX], cursor[_SIFTING] = 0, 1
        outcome = _sift(stacks, board, games, known, walk, memo, cursor)
        if outcome != FOUND:
            return outcome
        outcome, cursor[_SIFTING] = end_round(games), 0
        if outcome != PAUSED:
            return outcome
        cursor[_WORK_LEFT] -= len(games.notes) // 8
    return PAUSED


def random_win_chance(stacks: Stacks, codes: Numbers, sampling: Sampling, meter: Meter) -> WinChance:
    """For a position that can be won."""
    walk = new_walk(stacks, codes)
    if len(walk.trail) == 1:  # no border
        return WinChance(1.0, exact=True)
    shape = len(codes), stacks.colours, *key_shape(stacks, len(codes))
    board, known = arrays = _idle.pop(shape, None) or (blank_board(*shape), blank_known(shape[-1]))
    board.codes[: len(codes)], cursor = sorted(codes.tolist()), np.zeros(4, np.int64)
    memo, reached, forgetting = Arena(len(walk.key), 1, meter), Arena(1, 4, meter), None

    def step(games: Distribution) -> tuple[int, int]:
        nonlocal known, forgetting
        cursor[_WORK_LEFT] = SLICE
        while (outcome := _play(stacks, board, games, known, walk, memo.states, cursor)) == _KNOWN_FULL:
            forgetting = forgetting or Forgetting(known, meter)
            known = forgetting.all_but(games, known)
        memo.finished(FULL if outcome == _MEMO_FULL else FOUND)
        return outcome, _TUBE_WORK * (SLICE - int(cursor[_WORK_LEFT])) if outcome == PAUSED else 0

    odds = win_chance(np.zeros(1, np.int64), _MOVES_PER_UNIT * stacks.capacity * len(codes), sampling, reached, step)
    if len(_idle) >= _MOST_IDLE:
        _idle.clear()
    _idle[shape] = arrays
    return odds
