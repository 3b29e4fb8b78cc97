"""A standard position that is changed in place, with its exact key and the counts that the search reads.

The key counts the tubes of each code, in a field for each, so it loses tube order without sorting. One-colour tubes of
a single unit need no field, since they hold whatever the others leave of their colour. The codes of a stack that
only one tube has share a field, which holds the length of its run. Sets of tubes are bit masks.

A tube's *contents* are all that the search asks about its code, packed in one number. Whatever indexes an array is cut
out of such a number with a mask, which spares numba's test for a negative index.
"""

from typing import NamedTuple

import numpy as np

from ....core.runtime.kernels import helper, lowest_bit, wide
from ...search.states import WORD_BITS, Numbers
from .known import LOW_BITS
from .stacks import COLOUR, FILLS, FLOOR, UNDER, Stacks

MOST_WORDS = 32  # of a key

# Where each part of the contents begins. The run is lowest, and _ENTRY is the code's place in `Position.codes`.
_ROOM, _TOP, _WORD, _MIXED, _ROOMY, _ENTRY = 8, 16, 24, 30, 31, 32
_ENTRIES = 2**24 - 1
# A code's entries: its contents, those without its top run, and what it adds to its word of the key and to the hash
_CONTENTS, _BELOW, _ONE, _HASH, _STRIDE = range(5)

# The parts of `Position.state`, which is one array so that the search needs few registers. First, by tube:
TUBE = 0  # its contents
_BOTTOM = 64  # the length of its bottom run, while it has a border
# By colour:
TOPPED = 128  # the tubes that it is the top of; for colour 0, the empty ones
_BASED = 192  # the tubes that started with a border over a bottom run of it
COVERED = 256  # its longest bottom run that still lies under a border, or 0
SPARE = 320  # as `borders.py` defines it
FILLED = 384  # the tubes that it will fill
MORE = 448  # its bottom runs, less those tubes
# Two sets of tubes:
WITH_ROOM, BORDERED = 512, 513


class Position(NamedTuple):
    state: Numbers
    codes: Numbers  # (4 * codes,)
    key: Numbers


def blank_position(codes: int) -> Position:
    """The key must be cut to its words."""
    return Position(*(np.zeros(size, np.int64) for size in (BORDERED + 1, _STRIDE * codes, MOST_WORDS)))


@helper
def run_of(contents: int) -> int:
    return contents & 255


@helper
def room_of(contents: int) -> int:
    return contents >> _ROOM & 255


@helper
def top_of(contents: int) -> int:
    return contents >> _TOP & 63


@helper
def is_mixed(contents: int) -> int:
    return contents >> _MIXED & 1


@helper
def after_pour(position: Position, bits: int, giver: int, taker: int, quantity: int) -> tuple[int, int]:
    """The contents of both tubes."""
    gave = (giver >> _ENTRY) + (_BELOW if quantity == run_of(giver) else -_STRIDE * quantity)
    took = taker >> _ENTRY if run_of(taker) else _STRIDE * ((top_of(giver) << bits) - 1)
    return position.codes[gave & _ENTRIES], position.codes[took + _STRIDE * quantity & _ENTRIES]


@helper
def update_key(position: Position, old: int, new: int) -> None:
    """Change the key as if one tube's contents changed."""
    position.key[old >> _WORD & 31] -= position.codes[(old >> _ENTRY & _ENTRIES) + _ONE]
    position.key[new >> _WORD & 31] += position.codes[(new >> _ENTRY & _ENTRIES) + _ONE]


@helper
def hash_of(position: Position, contents: int) -> int:
    """A position's hash is the sum of its tubes', less that of the start."""
    return position.codes[(contents >> _ENTRY & _ENTRIES) + _HASH]


@helper
def _exchange(state: Numbers, tube: int, before: int, after: int, sign: int) -> None:
    """Change a tube's contents (+1) or change them back (-1), and so the sets that it is in."""
    state[TUBE + tube] = after if sign > 0 else before
    state[TOPPED + top_of(before)] ^= 1 << tube
    state[TOPPED + top_of(after)] ^= 1 << tube
    state[WITH_ROOM] ^= ((before ^ after) >> _ROOMY & 1) << tube
    state[BORDERED] ^= is_mixed(before ^ after) << tube


@helper
def change(state: Numbers, source: int, target: int, contents: tuple[int, int, int, int], sign: int) -> None:
    """Make a pour (+1) or take it back (-1), but for the key. The contents are both tubes' before it, then after."""
    giver, taker, gave, took = contents
    _exchange(state, source, giver, gave, sign)
    _exchange(state, target, taker, took, sign)
    colour, below = top_of(giver), top_of(gave)
    state[MORE + colour] += sign * ((run_of(taker) == 0) - (run_of(gave) == 0))
    state[SPARE + colour] -= sign * (is_mixed(giver) & (below != colour)) * (room_of(giver) + run_of(giver))
    if is_mixed(giver ^ gave):  # its last border goes
        state[SPARE + below] -= sign * run_of(gave)
        longest, covered = 0, state[_BASED + below] & state[BORDERED]
        while covered:
            longest, covered = max(longest, state[_BOTTOM + lowest_bit(covered)]), covered & covered - 1
        state[COVERED + below] = longest


@helper
def longest_run(state: Numbers, tubes: int, longest: int) -> int:
    """Of the top runs of these tubes, and one more."""
    while tubes:
        longest, tubes = max(longest, run_of(state[TUBE + lowest_bit(tubes)])), tubes & tubes - 1
    return longest


@helper
def last_to_stay(state: Numbers, colour: int, plain: int, other: int) -> int:
    """A colour's longest bottom runs stay, one for each tube that it fills. This is the last one's length, or 0.

    It counts the bottom runs under borders, those of the one-colour tubes `plain`, and one of the length `other`.
    """
    if state[FILLED + colour] == 1:
        return longest_run(state, plain, max(state[COVERED + colour], other))
    length = longer = 0
    while length == 0 or longer >= state[FILLED + colour]:
        length += 1
        longer, tubes = wide(other >= length), plain | state[_BASED + colour] & state[BORDERED]
        while tubes:
            tube, tubes = lowest_bit(tubes), tubes & tubes - 1
            longer += (run_of(state[TUBE + tube]) if plain >> tube & 1 else state[_BOTTOM + tube]) >= length
    return length - 1


@helper
def assign_key_fields(stacks: Stacks, position: Position, start: Numbers) -> int:
    """Fill in the codes' entries, giving each a field wide enough to count its tubes. Returns the words of a key.

    A stack's first _ONE begins by counting the tubes that have it somewhere in them.
    """
    codes, apart = position.codes, _STRIDE << stacks.bits
    for stack in range(len(stacks.table)):
        codes[apart * stack + _ONE] = 0
    for tube in range(len(start)):
        stack = start[tube] >> stacks.bits
        while stack > stacks.colours:
            codes[apart * stack + _ONE] += 1
            stack = stacks.table[stack, UNDER] >> stacks.bits
    word = shift = width = 0
    codes[_CONTENTS] = stacks.capacity << _ROOM | 1 << _ROOMY
    for stack in range(1, len(stacks.table)):
        tubes, units = codes[apart * stack + _ONE], stacks.table[stack, FILLS] * stacks.capacity
        room, mixed = stacks.capacity - stacks.table[stack, FLOOR], wide(stack > stacks.colours)
        for run in range(1, room + 1):
            most = tubes if mixed else units // run if run > 1 else 0
            if tubes == 1:  # one field for all its codes, made for the first
                most = room if run == 1 else 0
            if most:
                shift, width = shift + width, 0
            while most >> width:
                width += 1
            if shift + width > WORD_BITS:
                word, shift = word + 1, 0
            entry = apart * stack + _STRIDE * (run - 1)
            contents = run | room - run << _ROOM | stacks.table[stack, COLOUR] << _TOP | word % MOST_WORDS << _WORD
            codes[entry + _CONTENTS] = contents | mixed << _MIXED | wide(run < room) << _ROOMY | entry << _ENTRY
            codes[entry + _BELOW] = codes[_STRIDE * stacks.table[stack, UNDER]]
            codes[entry + _ONE] = (run if tubes == 1 else min(most, 1)) << shift
            scrambled = entry
            for _ in range(3):
                scrambled = (scrambled ^ scrambled >> 15) * 0x2C1B3C6D & LOW_BITS
            codes[entry + _HASH] = scrambled
    return word + 1


@helper
def init_position(stacks: Stacks, position: Position, start: Numbers) -> int:
    """Fill in the rest, for a key that fits.

    It gives the lower bound: a move for all that lies above bottom runs, and for the bottom runs that can't stay.
    """
    bound, state, codes = 0, position.state, position.codes
    for index in range(len(state)):
        state[index] = 0
    for word in range(len(position.key)):
        position.key[word] = 0
    for tube in range(len(start)):
        contents = wide(codes[_STRIDE * start[tube]])
        update_key(position, 0, contents)
        state[TOPPED] |= 1 << tube
        _exchange(state, tube, 0, contents, 1)
        while is_mixed(contents):
            bound += 1 if stacks.whole_runs else run_of(contents)
            state[SPARE + top_of(contents)] += room_of(contents) + run_of(contents)
            contents = wide(codes[(contents >> _ENTRY) + _BELOW])
        colour, state[_BOTTOM + tube] = top_of(contents), run_of(contents)
        state[MORE + colour] += 1
        if state[BORDERED] >> tube:
            state[_BASED + colour] |= 1 << tube
            state[SPARE + colour] += run_of(contents)
            state[COVERED + colour] = max(state[COVERED + colour], run_of(contents))
    for colour in range(1, stacks.colours + 1):
        fills, plain = stacks.table[colour, FILLS], state[TOPPED + colour] & ~state[BORDERED]
        state[FILLED + colour] = fills
        state[SPARE + colour] -= stacks.capacity
        state[MORE + colour] -= fills
        if stacks.whole_runs:
            bound += max(0, state[MORE + colour])
        else:  # each bottom run counts up to the length of the last that stays, and then those that stay come off
            last, tubes = last_to_stay(state, colour, plain, 0), plain | state[_BASED + colour]
            while tubes:
                bound, tubes = bound + min(last, state[_BOTTOM + lowest_bit(tubes)]), tubes & tubes - 1
            bound -= fills * last
    return bound
