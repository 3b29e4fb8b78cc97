"""The random player's moves on a standard board, and the positions that they lead to.

A position is its tubes' codes in rising order, so the empty tubes come first and those with a border last. Moves are
made in the order of their givers and then their takers, which every sampled score depends on. The loops over tubes
have next to no branches, since the processor could not predict them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, wide
from ...search.states import WORD_BITS, Numbers
from ..standard.stacks import COLOUR, FLOOR, UNDER, Stacks
from .known_positions import CHOICES, FIRST_MOVE, PASSES, Known, at, number_of

_PAST = 1 << 62  # above every code


class Board(NamedTuple):
    """The position in hand. Whatever indexes an array is unsigned, which spares numba's test for a negative index."""

    codes: Numbers  # (tubes + 2,): the last two are _PAST
    tops: NDArray[np.uint32]  # (tubes,): each tube's top colour
    rooms: Numbers  # (tubes,)
    next_takers: NDArray[np.uint32]  # (tubes,): the next tube with that top colour and with room
    givers: NDArray[np.uint32]  # (tubes,): those that have a move
    first_takers: NDArray[np.uint32]  # (colours + 1,)
    sums: Numbers  # (colours + 1,): some total over the tubes that each colour tops
    key: Numbers
    width: int  # of a code in a key


def blank_board(tubes: int, colours: int, width: int, words: int) -> Board:
    codes, sums, rooms = np.full(tubes + 2, _PAST), np.empty(colours + 1, np.int64), np.empty(tubes, np.int64)
    tops, following, givers, first = np.empty((4, max(tubes, colours + 1)), np.uint32)
    return Board(codes, tops[:tubes], rooms, following, givers, first, sums, np.empty(words, np.int64), width)


@helper
def take_up(stacks: Stacks, board: Board, keys: Numbers, index: int) -> None:
    """Unpack a position, and set its top colours' sums to 0."""
    word = left = bits = 0
    for tube in range(len(board.tops)):
        if left < board.width:
            word, left, bits = word + 1, WORD_BITS, keys[at(index), at(word)]
        code, left, bits = bits & (1 << board.width) - 1, left - board.width, bits >> board.width
        stack = at(code >> stacks.bits)
        height = stacks.table[stack, FLOOR] + (code & (1 << stacks.bits) - 1) + (code > 0)
        board.codes[tube], board.rooms[tube] = code, stacks.capacity - height
        board.tops[tube] = stacks.table[stack, COLOUR]
        board.sums[board.tops[tube]] = 0


@helper
def _link_takers(stacks: Stacks, board: Board) -> tuple[int, int, int, int]:
    """Link each colour's takers and list the givers. Gives the givers, the takers, the empty tubes and the choices."""
    tubes, takers, givers, choices = len(board.tops), 0, 0, 0
    board.sums[0] = 0
    for back in range(tubes):
        tube = at(tubes - 1 - back)
        colour, takes = board.tops[tube], board.rooms[tube] > 0
        board.next_takers[tube] = following = wide(board.first_takers[colour])
        board.first_takers[colour] = following + (wide(tube) - following) * takes
        board.sums[colour] += takes
        takers += takes
    empty = board.sums[0]
    for tube in range(tubes):
        code, takes = board.codes[tube], board.rooms[tube] > 0
        bordered = code >> stacks.bits > stacks.colours
        moves = (board.sums[board.tops[tube]] - takes + empty * bordered) * (bordered | takes & (code > 0))
        board.givers[at(givers)] = tube
        givers, choices = givers + (moves > 0), choices + moves
    return givers, takers, empty, choices


@helper
def _pack_changed(board: Board, one: int, other: int, one_code: int, other_code: int) -> None:
    """The key with two tubes changed. It merges their new codes with the rest, which stay in order."""
    first, second, low, high = min(one, other), max(one, other), min(one_code, other_code), max(one_code, other_code)
    word = shift = bits = last = before = 0
    for place in range(len(board.tops)):
        if shift + board.width > WORD_BITS:
            board.key[at(word)] = bits
            word, shift, bits = word + 1, 0, 0
        kept = board.codes[at(place + (place >= first) + (place + 1 >= second))]
        bits |= min(kept, max(last, low), max(before, high)) << shift
        shift, last, before = shift + board.width, kept, last
    board.key[at(word)] = bits


@helper
def _move(stacks: Stacks, board: Board, known: Known, source: int, target: int) -> int:
    """As `Known.moves` has it."""
    giver, taker = board.codes[at(source)], board.codes[at(target)]
    run, stack = (giver & (1 << stacks.bits) - 1) + 1, giver >> stacks.bits
    quantity = min(run, board.rooms[at(target)] if stacks.whole_runs else 1)
    left = giver - quantity + (stacks.table[at(stack), UNDER] - giver + quantity) * (quantity == run)
    taken = taker + quantity + ((wide(board.tops[at(source)]) << stacks.bits) - 1) * (taker == 0)
    _pack_changed(board, source, target, left, taken)
    return 2 * number_of(known, board.key) + ((stack > stacks.colours) & (quantity == run))


@helper
def list_moves(stacks: Stacks, board: Board, known: Known, position: int) -> bool:
    """False if `known` may lack the room for them."""
    take_up(stacks, board, known.positions.keys, position)
    givers, takers, empty, choices = _link_takers(stacks, board)
    notes = known.positions.notes[at(position)]
    notes[CHOICES] = choices
    if known.positions.size[0] + choices > len(known.positions.keys) or known.listed[0] + choices > len(known.moves):
        return False
    notes[FIRST_MOVE] = listed = known.listed[0]
    passes = 2 + 2 * takers
    for giver in range(givers):
        source = wide(board.givers[giver])
        colour, move, taker = board.tops[at(source)], 0, -1
        empties = empty * (board.codes[at(source)] >> stacks.bits > stacks.colours)
        following = wide(board.first_takers[colour])
        for entry in range(empties + board.sums[colour] - (board.rooms[at(source)] > 0)):
            target = 0
            if entry >= empties:
                target = following + (wide(board.next_takers[at(following)]) - following) * (following == source)
                following = wide(board.next_takers[at(target)])
            if board.codes[at(target)] != taker:
                move, taker = _move(stacks, board, known, source, target), board.codes[at(target)]
                passes += 3
            known.moves[at(listed)] = move
            listed += 1
    notes[PASSES], known.listed[0] = passes, listed
    return True
