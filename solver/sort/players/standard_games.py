"""The games of `games.py`, tap for tap, many times faster on a small level under the standard rules.

All that a player asks about a tube is looked up by its code. Sets of tubes are bits, so the legal moves are read off
and not searched for. A move is imagined by making it and taking it back.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....core.players.audience import MOST_FORESIGHT, Player
from ....core.players.simulation import Games
from ....core.runtime.kernels import fixed_types, helper, kernel, lowest_bit, subroutine
from ....core.sort.level import SortLevel
from ....core.sort.rule_kernel import is_complete, room_in
from ...search.budget import Budget, Meter
from ...search.states import Numbers
from ..special.encoding import CodedLevel, Tubes
from ..special.moves import SLICE_WORK
from ..standard.stacks import Stacks, after_giving, after_taking
from .sight import encode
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
from .tastes import Tastes, tastes_of, tidiness
from .thinking import DEAD_END, LOWEST, TAP, WIN, discounted, hash_of, mixed

_MOST_TUBES, _MOST_CAPACITY = 30, 16  # two sets of tubes, with the extra one, share a number
_MEMO = 2**14
_POSITION_WORK = 100

# The columns of `_Board.facts`. _SET is the entry of `_Board.sets` that such a tube is in.
_SET, _FLAGS, _RUN, _ROOM, _TIDY, _HASH = range(6)
# The entries of `_Board.sets`. Each colour's, of the incomplete tubes with it on top, is _COMPLETE plus its number.
_FLAGGED, _EMPTY, _COMPLETE = range(3)
_MIXED = 32  # in `sets[_FLAGGED]`, the mixed tubes start at this bit. Below are those with both units and room
# The columns of `_Board.plies`. The last three are about the move that is being imagined.
_MOVES, _NEXT, _BEST, _POSITION, _GAIN, _GIVER, _TAKER = range(7)


class _Board(NamedTuple):
    stacks: Stacks
    facts: Numbers  # (codes, 6)
    tubes: Tubes
    sets: Numbers
    moves: Numbers  # (plies, pairs of tubes): source << 5 | target
    plies: Numbers  # (plies, 7)
    memo: Numbers  # as in a `Mind`
    work: Numbers  # (1,): that the meter has yet to be told of


@fixed_types
@kernel
def _describe(coded: CodedLevel, tastes: Tastes, facts: Numbers) -> None:
    for code in range(len(facts)):
        room, is_mixed = room_in(coded, code), coded.is_mixed(code)
        facts[code, _SET] = _COMPLETE + (0 if is_complete(coded, code) else coded.top(code)) if code else _EMPTY
        facts[code, _FLAGS] = (1 if code and room > 0 else 0) | (1 << _MIXED if is_mixed else 0)
        facts[code, _RUN], facts[code, _ROOM] = coded.top_run(code), room
        facts[code, _TIDY], facts[code, _HASH] = tidiness(coded, tastes, code), mixed(code)


@helper
def _toggle(board: _Board, index: int, code: int) -> None:
    board.sets[board.facts[code, _SET]] ^= 1 << index
    board.sets[_FLAGGED] ^= board.facts[code, _FLAGS] << index


@helper
def _put(board: _Board, index: int, code: int) -> None:
    _toggle(board, index, board.tubes[index])
    _toggle(board, index, code)
    board.tubes[index] = code


@helper
def _is_won(board: _Board) -> bool:
    """No tube is mixed or partly filled."""
    return board.sets[_FLAGGED] == 0


@helper
def _targets(board: _Board) -> int:
    """Of the empty tubes, only the first."""
    empty = board.sets[_EMPTY]
    return board.sets[_FLAGGED] & (1 << _MIXED) - 1 | empty & -empty


@helper
def _sources(board: _Board, target: int) -> int:
    """Without those whose pour would be idle."""
    taker = board.tubes[target]
    return board.sets[board.facts[taker, _SET]] ^ 1 << target if taker else board.sets[_FLAGGED] >> _MIXED


@helper
def _list_moves(board: _Board, ply: int) -> int:
    """In the order of `thinking.list_moves`."""
    found, targets = 0, _targets(board)
    board.work[0] += _POSITION_WORK
    while targets:
        target, targets = lowest_bit(targets), targets & targets - 1
        sources = _sources(board, target)
        while sources:
            board.moves[ply, found] = lowest_bit(sources) << 5 | target
            found, sources = found + 1, sources & sources - 1
    return found


@helper
def _carried(board: _Board, giver: int, taker: int) -> tuple[int, int, int, int]:
    """Both tubes after a move, what it gains, and what it adds to the hash."""
    facts, stacks = board.facts, board.stacks
    units = min(facts[giver, _RUN], facts[taker, _ROOM])
    gave, took = after_giving(stacks, giver, units), after_taking(stacks, giver, taker, units)
    tidier = facts[gave, _TIDY] + facts[took, _TIDY] - facts[giver, _TIDY] - facts[taker, _TIDY]
    change = facts[gave, _HASH] + facts[took, _HASH] - facts[giver, _HASH] - facts[taker, _HASH]
    return gave, took, tidier - TAP * (1 if stacks.whole_runs else units), change


@helper
def _best_gain(board: _Board) -> int:
    """Of one move, or LOWEST."""
    best, targets = LOWEST, _targets(board)
    board.work[0] += _POSITION_WORK
    while targets:
        target, targets = lowest_bit(targets), targets & targets - 1
        sources = _sources(board, target)
        while sources:
            best = max(best, _carried(board, board.tubes[lowest_bit(sources)], board.tubes[target])[2])
            sources &= sources - 1
    return best


@subroutine
def _think(board: _Board, hashed: int, foresight: int) -> int:
    """`thinking.outlook` of the position on the board, which is ply 1 and is not in the memo."""
    plies, memo, ply, entering = board.plies, board.memo, 1, True
    plies[ply, _POSITION], value = hashed, 0
    while True:
        if entering:
            last = ply + 1 == foresight
            plies[ply, _NEXT], plies[ply, _BEST] = 0, _best_gain(board) if last else LOWEST
            plies[ply, _MOVES] = 0 if last else _list_moves(board, ply)
        entering = False
        while not entering and plies[ply, _NEXT] < plies[ply, _MOVES]:
            move = board.moves[ply, plies[ply, _NEXT]]
            plies[ply, _NEXT] += 1
            giver, taker = board.tubes[move >> 5], board.tubes[move & 31]
            gave, took, gain, change = _carried(board, giver, taker)
            stamp = plies[ply, _POSITION] + change + foresight - ply - 1
            if memo[stamp & _MEMO - 1, 0] == stamp:
                plies[ply, _BEST] = max(plies[ply, _BEST], gain + memo[stamp & _MEMO - 1, 1])
                continue
            plies[ply, _GAIN], plies[ply, _GIVER], plies[ply, _TAKER] = gain, giver, taker
            plies[ply + 1, _POSITION] = plies[ply, _POSITION] + change
            _put(board, move >> 5, gave)
            _put(board, move & 31, took)
            ply, entering = ply + 1, True
        if entering:
            continue
        best, stamp = plies[ply, _BEST], plies[ply, _POSITION] + foresight - ply
        value = discounted(best if best > LOWEST else WIN if _is_won(board) else DEAD_END)
        memo[stamp & _MEMO - 1, 0], memo[stamp & _MEMO - 1, 1] = stamp, value
        if ply == 1:
            return value
        ply -= 1
        move = board.moves[ply, plies[ply, _NEXT] - 1]
        _put(board, move >> 5, plies[ply, _GIVER])
        _put(board, move & 31, plies[ply, _TAKER])
        plies[ply, _BEST] = max(plies[ply, _BEST], plies[ply, _GAIN] + value)


@helper
def _choose(board: _Board, table: Table, hashed: int) -> int:
    """A move as `_Board.moves` has them, or -1."""
    moves, chosen, best = _list_moves(board, 0), -1, LOWEST
    foresight = foresight_among(table, moves) if moves > 1 else 1
    for entry in range(moves):
        move = board.moves[0, entry]
        giver, taker = board.tubes[move >> 5], board.tubes[move & 31]
        gave, took, value, change = _carried(board, giver, taker)
        visits, stamp = visits_to(table, hashed + change), hashed + change + foresight - 1
        if visits >= MOST_VISITS:
            continue
        value += whim(table, visits)
        if foresight > 1 and board.memo[stamp & _MEMO - 1, 0] == stamp:
            value += board.memo[stamp & _MEMO - 1, 1]
        elif foresight > 1:
            _put(board, move >> 5, gave)
            _put(board, move & 31, took)
            value += _think(board, hashed + change, foresight)
            _put(board, move >> 5, giver)
            _put(board, move & 31, taker)
        chosen, best = move if value > best else chosen, max(value, best)
    return chosen


@helper
def _play_until_stuck(board: _Board, table: Table) -> None:
    """Or until the game is won."""
    tubes, facts, tidy = board.tubes[: table.cursor[COUNT]], board.facts, 0
    for entry in range(len(board.sets)):
        board.sets[entry] = 0
    for index in range(len(tubes)):
        _toggle(board, index, tubes[index])
        tidy += facts[tubes[index], _TIDY]
    hashed = hash_of(tubes, 0)
    while not _is_won(board):
        move = _choose(board, table, hashed) if note_view(table, hashed, tidy) else -1
        if move < 0:
            return
        source, target = move >> 5, move & 31
        gave, took, gain, change = _carried(board, tubes[source], tubes[target])
        units = facts[tubes[target], _ROOM] - facts[took, _ROOM]
        taps, each = (1, units) if board.stacks.whole_runs else (units, 1)
        for _ in range(taps):
            note_tap(table, source, target, each)
        _put(board, source, gave)
        _put(board, target, took)
        hashed, tidy = hashed + change, tidy + gain + TAP * taps


@fixed_types
@kernel
def _play(board: _Board, table: Table) -> None:
    board.work[0] = 0
    while table.cursor[GAME] < len(table.results) and board.work[0] < SLICE_WORK:
        if table.cursor[COUNT] == 0:
            for index in range(len(table.start)):
                board.tubes[index] = table.start[index]
            begin_game(table)
        board.work[0] += _POSITION_WORK
        _play_until_stuck(board, table)
        if _is_won(board):
            note_win(table)
        else:
            note_stuck(table, True)


def fits(level: SortLevel) -> bool:
    return len(level.tubes) <= _MOST_TUBES and level.capacity <= _MOST_CAPACITY and level.standard


@lru_cache(maxsize=8)  # each group of an audience asks in turn, and none changes it
def _encoded(level: SortLevel) -> tuple[CodedLevel, Tubes]:
    return encode(level, Meter(Budget()))[:2]


def play_standard_games(level: SortLevel, player: Player, games: int, seed: int, meter: Meter) -> Games:
    """For a position that `fits`."""
    coded, start = _encoded(level)
    stacks, table = coded.stacks, table_for(level, start, player, games, seed)
    board = _Board(
        stacks,
        facts=np.empty((len(stacks.table) << stacks.bits, 6), np.int64),
        tubes=table.tubes,
        sets=np.empty(_COMPLETE + stacks.colours + 1, np.int64),
        moves=np.empty((MOST_FORESIGHT, len(start) ** 2), np.int64),
        plies=np.empty((MOST_FORESIGHT, 7), np.int64),
        memo=np.zeros((_MEMO if player.foresight > 1 else 1, 2), np.int64),
        work=np.zeros(1, np.int64),
    )
    _describe(coded, tastes_of(player, coded, start), board.facts)
    while table.cursor[GAME] < games:
        _play(board, table)
        meter.spend(int(board.work[0]))
        meter.check()
    return games_of(table)
