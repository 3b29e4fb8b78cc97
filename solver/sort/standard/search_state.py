"""A standard position that is changed in place, with its exact key and the counts that the search reads.

The key counts the tubes of each code, in a field for each, so it loses tube order without sorting. One-colour tubes of
a single unit need no field, since they hold whatever the others leave of their colour. The codes of a stack that
only one tube has share a field, which holds the length of its run. Sets of tubes are bit masks.

Whatever indexes an array is stored unsigned, which spares numba's test for a negative index.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, wide
from ...search.states import WORD_BITS
from .stacks import COLOUR, FILLS, FLOOR, UNDER, Stacks

# The columns of `Position.facts`. BELOW is the code without the top run, and _WORD is where its field is in the key.
TOP, RUN, ROOM, MIXED, BELOW, _WORD = range(6)
# The columns of `Position.colours`. Column BOTTOMS + n counts the bottom runs of n units, and BOTTOMS all of them.
TOPPED = 0  # the tubes that it is the top of; for colour 0, the empty ones
COVERED = 1  # how many of its bottom runs lie under a border
SPARE = 2  # as `borders.py` defines it
BOTTOMS = 3
# The entries of `Position.sets`
WITH_ROOM, BORDERED = 0, 1


class Position(NamedTuple):
    codes: NDArray[np.uint32]  # (tubes,)
    facts: NDArray[np.uint32]  # (codes, 6)
    ones: NDArray[np.int64]  # (codes,): what a tube with this code adds to its word of the key
    key: NDArray[np.int64]
    colours: NDArray[np.int64]  # (colours + 1, BOTTOMS + capacity + 1)
    sets: NDArray[np.int64]  # (2,)


def blank_position(tubes: int, capacity: int, codes: int) -> Position:
    """With room for this many of each. The key must be cut to its words."""
    facts, colours = np.empty((codes, 6), np.uint32), np.empty((tubes + 1, BOTTOMS + capacity + 1), np.int64)
    ones, key = np.empty((2, codes), np.int64)
    return Position(np.empty(tubes, np.uint32), facts, ones, key, colours, np.empty(2, np.int64))


@helper
def surplus(stacks: Stacks, position: Position, colour: int) -> int:
    """The moves that take away a colour's bottom runs beyond the tubes that it will fill. The longest stay."""
    leaving = position.colours[colour, BOTTOMS] - stacks.table[colour, FILLS]
    if leaving <= 0 or stacks.whole_runs:
        return leaving if leaving > 0 else 0
    units, length = 0, 1
    while leaving > position.colours[colour, BOTTOMS + length]:
        units += length * position.colours[colour, BOTTOMS + length]
        leaving -= position.colours[colour, BOTTOMS + length]
        length += 1
    return units + length * leaving


@helper
def count_bottom(position: Position, colour: int, units: int, sign: int) -> None:
    # Without a branch, since this is in the search's innermost loop.
    position.colours[colour, BOTTOMS] += sign * (units > 0)
    position.colours[colour, BOTTOMS + max(units, 1)] += sign * (units > 0)


@helper
def update_key(position: Position, old: int, new: int) -> None:
    """Change the key as if one tube's code changed."""
    position.key[position.facts[old, _WORD]] -= position.ones[old]
    position.key[position.facts[new, _WORD]] += position.ones[new]


@helper
def set_code(position: Position, tube: int, code: int) -> None:
    """Change a tube's code, and the sets that it is in."""
    facts, old, bit = position.facts, position.codes[tube], 1 << tube
    position.colours[facts[old, TOP], TOPPED] &= ~bit
    position.colours[facts[code, TOP], TOPPED] |= bit
    position.sets[WITH_ROOM] = position.sets[WITH_ROOM] & ~bit | wide(facts[code, ROOM] > 0) << tube
    position.sets[BORDERED] = position.sets[BORDERED] & ~bit | wide(facts[code, MIXED]) << tube
    position.codes[tube] = code


@helper
def update_colours(position: Position, giver: int, taker: int, quantity: int, sign: int) -> None:
    """Update the colours' counts for a pour between tubes that had these codes (+1), or for taking it back (-1)."""
    facts, colour = position.facts, wide(position.facts[giver, TOP])
    given, taken = wide(facts[giver, RUN]), wide(facts[taker, RUN])
    if not facts[taker, MIXED]:
        count_bottom(position, colour, taken, -sign)
        count_bottom(position, colour, taken + quantity, sign)
    if not facts[giver, MIXED]:
        count_bottom(position, colour, given, -sign)
        count_bottom(position, colour, given - quantity, sign)
    elif quantity == given:  # a border goes
        below = wide(facts[giver, BELOW])
        position.colours[colour, SPARE] -= sign * (facts[giver, ROOM] + quantity)
        if not facts[below, MIXED]:
            position.colours[facts[below, TOP], SPARE] -= sign * facts[below, RUN]
            position.colours[facts[below, TOP], COVERED] -= sign


@helper
def assign_key_fields(stacks: Stacks, position: Position, codes: NDArray[np.int64]) -> int:
    """Fill in the facts, giving each code a field wide enough to count its tubes. Returns the words of a key.

    `ones` first counts the tubes that have each bordered stack somewhere in them.
    """
    facts, ones = position.facts, position.ones
    for stack in range(len(stacks.table)):
        ones[stack << stacks.bits] = 0
    for tube in range(len(codes)):
        stack = codes[tube] >> stacks.bits
        while stack > stacks.colours:
            ones[stack << stacks.bits] += 1
            stack = stacks.table[stack, UNDER] >> stacks.bits
    word = shift = width = 0
    for column in range(facts.shape[1]):
        facts[0, column] = stacks.capacity * (column == ROOM)
    for stack in range(1, len(stacks.table)):
        tubes, units = ones[stack << stacks.bits], stacks.table[stack, FILLS] * stacks.capacity
        room, mixed = stacks.capacity - stacks.table[stack, FLOOR], stack > stacks.colours
        for run in range(1, room + 1):
            most = tubes + units // run if mixed or run > 1 else 0
            if tubes == 1:  # one field for all its codes, made for the first
                most = room if run == 1 else 0
            if most:
                shift, width = shift + width, 0
            while most >> width:
                width += 1
            if shift + width > WORD_BITS:
                word, shift = word + 1, 0
            code = stack << stacks.bits | run - 1
            facts[code, TOP], facts[code, RUN], facts[code, ROOM] = stacks.table[stack, COLOUR], run, room - run
            facts[code, MIXED], facts[code, BELOW], facts[code, _WORD] = mixed, stacks.table[stack, UNDER], word
            ones[code] = (run if tubes == 1 else min(most, 1)) << shift
    return word + 1


@helper
def init_position(stacks: Stacks, position: Position, codes: NDArray[np.int64], words: int) -> int:
    """Fill in the rest. Gives the lower bound: all that lies above bottom runs, plus each `surplus`."""
    bound, facts, colours = 0, position.facts, position.colours
    for colour in range(stacks.colours + 1):
        for column in range(colours.shape[1]):
            colours[colour, column] = 0
    for word in range(words):
        position.key[word] = 0
    position.sets[WITH_ROOM] = position.sets[BORDERED] = 0
    for tube in range(len(codes)):
        code, position.codes[tube] = codes[tube], 0
        update_key(position, wide(0), code)
        set_code(position, tube, code)
        while facts[code, MIXED]:
            bound += 1 if stacks.whole_runs else facts[code, RUN]
            colours[facts[code, TOP], SPARE] += wide(facts[code, ROOM]) + facts[code, RUN]
            code = wide(facts[code, BELOW])
        colour, units, covered = wide(facts[code, TOP]), wide(facts[code, RUN]), code != codes[tube]
        count_bottom(position, colour, units, wide(1))
        colours[colour, COVERED] += covered
        colours[colour, SPARE] += covered * units
    for colour in range(1, stacks.colours + 1):
        colours[colour, SPARE] -= stacks.capacity
        bound += surplus(stacks, position, colour)
    return bound
