"""A small level under the standard rules, in the form that `standard_games.py` plays on.

A tube is one number, its *entry*, and what a move does to it is looked up. Sets of tubes are bits, so the legal moves
are read off and not searched for.
"""

from typing import NamedTuple

import numpy as np

from ....core.runtime.kernels import fixed_types, helper, kernel, subroutine, wide
from ....core.sort.level import SortLevel
from ....core.sort.rule_kernel import is_complete, room_in
from ...search.states import Numbers
from ..special.encoding import CodedLevel, Tubes
from .tastes import Tastes, tidiness
from .thinking import TAP, mixed

_MOST_TUBES, _MOST_CAPACITY = 30, 16  # two sets of tubes, with the extra one, share a number

# Where the parts of an entry begin. Bit 0 is set if it has both units and room, and bit _MIXED if it has two colours.
_RUN, _ROOM, _SET, _MIXED, _EFFECTS = 8, 16, 24, 32, 40
# The items of `Board.sets`. Each colour's, of the incomplete tubes with it on top, is _COMPLETE plus its number.
_FLAGGED, _EMPTY, _COMPLETE = range(3)  # _FLAGGED has the tubes with bit 0, and from _MIXED up the mixed ones
# `Board.effects` has three effects for each code and number of units: on that tube if it gives them, on it if it takes
# them, and on an empty tube that takes them from it. Each is a new entry, a gain, and a change of the hash.
_GIVING, _TAKING, _FILLING, _WIDTH = 0, 3, 6, 9


class Board(NamedTuple):
    effects: Numbers
    start: Numbers  # each tube's entry; the last is the extra one
    tubes: Numbers
    sets: Numbers
    whole_runs: bool


def fits(level: SortLevel) -> bool:
    return len(level.tubes) <= _MOST_TUBES and level.capacity <= _MOST_CAPACITY and level.standard


def board_for(coded: CodedLevel, start: Tubes, tastes: Tastes) -> Board:
    codes = len(coded.stacks.table) << coded.stacks.bits
    effects, sets = (np.empty(size, np.int64) for size in (codes * coded.capacity * _WIDTH, 3 + coded.stacks.colours))
    board = Board(effects, start.copy(), start.copy(), sets, coded.whole_runs)
    _describe(coded, tastes, board, np.empty((codes, 3), np.int64))
    return board


@fixed_types
@kernel
def _describe(coded: CodedLevel, tastes: Tastes, board: Board, facts: Numbers) -> None:
    """Fill in the effects, and turn the start's codes into entries. `facts` gets each code's entry, worth and hash."""
    for code in range(len(facts)):
        room = max(0, room_in(coded, code))  # some codes are of no tube that can arise
        member = _COMPLETE + (0 if is_complete(coded, code) else coded.top(code)) if code else _EMPTY
        flags = (1 if code and room else 0) | (1 << _MIXED if coded.is_mixed(code) else 0)
        sizes = coded.top_run(code) << _RUN | room << _ROOM
        facts[code, 0] = flags | sizes | member << _SET | code * coded.capacity * _WIDTH << _EFFECTS
        facts[code, 1], facts[code, 2] = tidiness(coded, tastes, code), mixed(code)
    for code in range(len(facts)):
        for units in range(1, coded.capacity + 1):
            at = (code * coded.capacity + units - 1) * _WIDTH
            if units <= coded.top_run(code):
                _write_effect(board.effects, at + _GIVING, facts, code, coded.after_giving(code, units))
                _write_effect(board.effects, at + _FILLING, facts, wide(0), coded.after_taking(0, code, units))
                board.effects[at + _GIVING + 1] -= TAP * (1 if coded.whole_runs else units)
            if code and units <= room_in(coded, code):
                _write_effect(board.effects, at + _TAKING, facts, code, coded.after_taking(code, code, units))
    for index in range(len(board.start)):
        board.start[index] = facts[board.start[index], 0]


@subroutine
def _write_effect(effects: Numbers, at: int, facts: Numbers, before: int, after: int) -> None:
    effects[at] = facts[after, 0]
    effects[at + 1], effects[at + 2] = facts[after, 1] - facts[before, 1], facts[after, 2] - facts[before, 2]


@helper
def _toggle(board: Board, index: int, tube: int) -> None:
    board.sets[tube >> _SET & 255] ^= 1 << index
    board.sets[_FLAGGED] ^= (tube & (1 << _MIXED | 1)) << index


@helper
def clear(board: Board) -> None:
    for item in range(len(board.sets)):
        board.sets[item] = 0


@helper
def add_tube(board: Board, index: int) -> None:
    board.tubes[index] = tube = board.start[index]
    _toggle(board, index, tube)


@helper
def tubes_of(board: Board, move: int) -> tuple[int, int]:
    """The giver and the taker. A move is `source << 5 | target`."""
    return board.tubes[move >> 5 & 31], board.tubes[move & 31]


@helper
def put(board: Board, move: int, giver: int, taker: int) -> None:
    """Replace the two tubes of a move, to make it or to take it back."""
    for index, tube in ((move >> 5 & 31, giver), (move & 31, taker)):
        _toggle(board, index, board.tubes[index])
        _toggle(board, index, tube)
        board.tubes[index] = tube


@helper
def is_won(board: Board) -> bool:
    """No tube is mixed or partly filled."""
    return board.sets[_FLAGGED] == 0


@helper
def targets(board: Board) -> int:
    """Of the empty tubes, only the first."""
    empty = board.sets[_EMPTY]
    return board.sets[_FLAGGED] & (1 << _MIXED) - 1 | empty & -empty


@helper
def sources(board: Board, target: int) -> int:
    """Without those whose pour would be idle."""
    taker = wide(board.tubes[target & 31])
    return board.sets[taker >> _SET & 255] ^ 1 << target if taker & 1 else board.sets[_FLAGGED] >> _MIXED


@helper
def units_carried(giver: int, taker: int) -> int:
    return min(giver >> _RUN & 255, taker >> _ROOM & 255)


@helper
def carry(board: Board, giver: int, taker: int) -> tuple[int, int, int, int]:
    """Both tubes after a legal move, what it gains, and what it adds to the hash."""
    effects, row = board.effects, (units_carried(giver, taker) - 1) * _WIDTH
    gives = (giver >> _EFFECTS) + row & 2**24 - 1  # a mask spares the test for a negative index
    takes = ((taker >> _EFFECTS) + row + _TAKING if taker & 1 else gives + _FILLING) & 2**24 - 1
    gain, change = effects[gives + 1] + effects[takes + 1], effects[gives + 2] + effects[takes + 2]
    return effects[gives], effects[takes], gain, change
