"""The games of `games.py`, tap for tap, many times faster on a level that fits `standard_board.py`.

A move is imagined by making it and taking it back.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....core.players.audience import MOST_FORESIGHT, Player
from ....core.players.simulation import Games
from ....core.runtime.kernels import fixed_types, helper, kernel, lowest_bit, subroutine, wide
from ....core.sort.level import SortLevel
from ...search.budget import Budget, Meter
from ...search.states import Numbers
from ..special.encoding import CodedLevel, Tubes
from ..special.moves import SLICE_WORK
from .sight import encode
from .standard_board import (
    Board,
    add_tube,
    board_for,
    carry,
    clear,
    is_won,
    put,
    sources,
    targets,
    tubes_of,
    units_carried,
)
from .table import (
    COUNT,
    GAME,
    MOST_VISITS,
    Table,
    begin_game,
    foresight_among,
    games_of,
    note_stuck,
    note_tap,
    note_view,
    note_win,
    table_for,
    visits_to,
    whim,
)
from .tastes import tastes_of
from .thinking import DEAD_END, LOWEST, TAP, WIN, discounted, hash_of, mixed

_MEMO = 2**14
_POSITION_WORK = 100

# The columns of `_Mind.plies`. The last three are about the move that is being imagined.
_MOVES, _NEXT, _BEST, _HASH, _GAIN, _GIVER, _TAKER = range(7)


class _Mind(NamedTuple):
    moves: Numbers  # (plies, pairs of tubes)
    plies: Numbers  # (plies, 7)
    memo: Numbers  # as in a `thinking.Mind`
    work: Numbers  # (1,): that the meter has yet to be told of


@helper
def _list_moves(board: Board, mind: _Mind, ply: int) -> int:
    """In the order of `thinking.list_moves`."""
    found, takers = 0, targets(board)
    mind.work[0] += _POSITION_WORK
    while takers:
        target, takers = lowest_bit(takers), takers & takers - 1
        givers = sources(board, target)
        while givers:
            mind.moves[ply, found] = lowest_bit(givers) << 5 | target
            found, givers = found + 1, givers & givers - 1
    return found


@helper
def _best_gain(board: Board, mind: _Mind) -> int:
    """Of one move, or LOWEST."""
    best, takers = LOWEST, targets(board)
    mind.work[0] += _POSITION_WORK
    while takers:
        target, takers = lowest_bit(takers), takers & takers - 1
        givers, taker = sources(board, target), wide(board.tubes[target])
        while givers:
            best = max(best, carry(board, wide(board.tubes[lowest_bit(givers)]), taker)[2])
            givers &= givers - 1
    return best


@subroutine
def _think(board: Board, mind: _Mind, hashed: int, foresight: int) -> int:
    """`thinking.outlook` of the position on the board, which is ply 1 and is not in the memo."""
    plies, memo, ply, entering = mind.plies, mind.memo, 1, True
    plies[ply, _HASH] = hashed
    while True:
        if entering:
            last = ply + 1 == foresight
            plies[ply, _NEXT], plies[ply, _BEST] = 0, _best_gain(board, mind) if last else LOWEST
            plies[ply, _MOVES] = 0 if last else _list_moves(board, mind, ply)
        entering = False
        while not entering and plies[ply, _NEXT] < plies[ply, _MOVES]:
            move = mind.moves[ply, plies[ply, _NEXT]]
            plies[ply, _NEXT] += 1
            giver, taker = tubes_of(board, move)
            gave, took, gain, change = carry(board, giver, taker)
            stamp = plies[ply, _HASH] + change + foresight - ply - 1
            if memo[stamp & _MEMO - 1, 0] == stamp:
                plies[ply, _BEST] = max(plies[ply, _BEST], gain + memo[stamp & _MEMO - 1, 1])
                continue
            plies[ply, _GAIN], plies[ply, _GIVER], plies[ply, _TAKER] = gain, giver, taker
            plies[ply + 1, _HASH] = plies[ply, _HASH] + change
            put(board, move, gave, took)
            ply, entering = ply + 1, True
        if entering:
            continue
        best, stamp = plies[ply, _BEST], plies[ply, _HASH] + foresight - ply
        value = discounted(best if best > LOWEST else WIN if is_won(board) else DEAD_END)
        memo[stamp & _MEMO - 1, 0], memo[stamp & _MEMO - 1, 1] = stamp, value
        if ply == 1:
            return value
        ply -= 1
        put(board, mind.moves[ply, plies[ply, _NEXT] - 1], plies[ply, _GIVER], plies[ply, _TAKER])
        plies[ply, _BEST] = max(plies[ply, _BEST], plies[ply, _GAIN] + value)


@helper
def _choose(board: Board, mind: _Mind, table: Table, hashed: int) -> int:
    """A move, or -1."""
    moves, chosen, best = _list_moves(board, mind, 0), -1, LOWEST
    foresight = foresight_among(table, moves) if moves > 1 else 1
    for entry in range(moves):
        move = mind.moves[0, entry]
        giver, taker = tubes_of(board, move)
        gave, took, value, change = carry(board, giver, taker)
        visits, stamp = visits_to(table, hashed + change), hashed + change + foresight - 1
        if visits >= MOST_VISITS:
            continue
        value += whim(table, visits)
        if foresight > 1 and mind.memo[stamp & _MEMO - 1, 0] == stamp:
            value += mind.memo[stamp & _MEMO - 1, 1]
        elif foresight > 1:
            put(board, move, gave, took)
            value += _think(board, mind, hashed + change, foresight)
            put(board, move, giver, taker)
        chosen, best = move if value > best else chosen, max(value, best)
    return chosen


@helper
def _play_game(board: Board, mind: _Mind, table: Table) -> None:
    begin_game(table)
    clear(board)
    count, hashed, tidy = 0, hash_of(table.start[:0], 0), 0  # only changes of tidiness matter
    while table.cursor[COUNT]:
        while count < table.cursor[COUNT]:
            add_tube(board, count)
            count, hashed = count + 1, hashed + mixed(table.start[count])
        if is_won(board):
            note_win(table)
            return
        move = _choose(board, mind, table, hashed) if note_view(table, hashed, tidy) else -1
        if move < 0:
            note_stuck(table, True)
            continue
        giver, taker = tubes_of(board, move)
        units, (gave, took, gain, change) = units_carried(giver, taker), carry(board, giver, taker)
        taps, each = (1, units) if board.whole_runs else (units, 1)
        for _ in range(taps):
            note_tap(table, move >> 5, move & 31, each)
        put(board, move, gave, took)
        hashed, tidy = hashed + change, tidy + gain + TAP * taps


@fixed_types
@kernel
def _play(board: Board, mind: _Mind, table: Table) -> None:
    mind.work[0] = 0
    while table.cursor[GAME] < len(table.results) and mind.work[0] < SLICE_WORK:
        mind.work[0] += _POSITION_WORK
        _play_game(board, mind, table)


@lru_cache(maxsize=8)  # each group of an audience asks in turn, and none changes it
def _encoded(level: SortLevel) -> tuple[CodedLevel, Tubes]:
    return encode(level, Meter(Budget()))[:2]


def play_standard_games(level: SortLevel, player: Player, games: int, seed: int, meter: Meter) -> Games:
    coded, start = _encoded(level)
    board, table = (
        board_for(coded, start, tastes_of(player, coded, start)),
        table_for(level, start, player, games, seed),
    )
    mind = _Mind(
        moves=np.empty((MOST_FORESIGHT, len(start) ** 2), np.int64),
        plies=np.empty((MOST_FORESIGHT, 7), np.int64),
        memo=np.zeros((_MEMO if player.foresight > 1 else 1, 2), np.int64),
        work=np.zeros(1, np.int64),
    )
    while table.cursor[GAME] < games:
        _play(board, mind, table)
        meter.spend(int(mind.work[0]))
        meter.check()
    return games_of(table)
