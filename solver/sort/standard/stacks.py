"""Tubes as single numbers, whatever the capacity and the ids.

A pour never puts a unit on another colour, so every tube that can arise is either of one colour or the
bottom part of a starting tube with a longer or shorter top run. A *stack* names such a tube apart from
the length of that run. A tube's *code* is `stack << bits | length - 1`, and 0 for an empty tube.
Equal tubes have equal codes, so a list of codes is an exact key.

Stack 0 is the empty tube, stacks 1 to `colours` are the one-colour tubes, and the rest have a border.
"""

from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper
from ....core.sort.level import Mode, SortLevel
from ...search.states import key_words

# The columns of `Stacks.table`
COLOUR = 0  # of the top run, renumbered from 1
FLOOR = 1  # how many units lie under the top run
UNDER = 2  # the code of the tube without its top run
BOTTOM = 3  # with a border: the code of the bottom run alone
BORDERS = 4
FILLS = 5  # with no border: the most tubes that the colour can fill in the end


class Stacks(NamedTuple):
    table: NDArray[np.int64]  # (stacks, 6)
    colours: int
    capacity: int
    bits: int
    whole_runs: bool


def encode(level: SortLevel, tallest: int = 0) -> tuple[Stacks, NDArray[np.int64]]:
    """The stacks of a valid level, and the code of each of its tubes. `tallest` is any larger capacity."""
    counts: Counter[int] = level.counts()
    numbers = {colour: number for number, colour in enumerate(counts, 1)}
    bits = (max(level.capacity, tallest) - 1).bit_length()
    rows = [(0, 0, 0, 0, 0, 0)]
    rows += [(number, 0, 0, 0, 0, counts[colour] // level.capacity or 1) for colour, number in numbers.items()]
    bordered: dict[tuple[int, int], int] = {}
    codes = []
    for tube in level.tubes:
        code = bottom = borders = below = 0
        for floor, unit in enumerate(tube.units):
            if unit == below:
                code += 1
            elif floor:
                colour, bottom, borders = numbers[unit], bottom or code, borders + 1
                if (stack := bordered.setdefault((code, colour), len(rows))) == len(rows):
                    rows.append((colour, floor, code, bottom, borders, 0))
                code = stack << bits
            else:
                code = numbers[unit] << bits
            below = unit
        codes.append(code)
    table = np.fromiter(chain.from_iterable(rows), np.int64, 6 * len(rows)).reshape(-1, 6)
    stacks = Stacks(table, len(numbers), level.capacity, bits, level.mode is Mode.RUN)
    return stacks, np.array(codes, np.int64)


@helper
def run_length(stacks: Stacks, code: int) -> int:
    return (code & (1 << stacks.bits) - 1) + 1 if code else 0


@helper
def height_of(stacks: Stacks, code: int) -> int:
    return stacks.table[code >> stacks.bits, FLOOR] + run_length(stacks, code)


@helper
def room_in(stacks: Stacks, code: int) -> int:
    return stacks.capacity - height_of(stacks, code)


@helper
def carried(stacks: Stacks, giver: int, taker: int) -> int:
    """How many units a pour between two different tubes carries; 0 if it is illegal."""
    if taker and stacks.table[giver >> stacks.bits, COLOUR] != stacks.table[taker >> stacks.bits, COLOUR]:
        return 0
    length, room = run_length(stacks, giver), room_in(stacks, taker)
    most = room if stacks.whole_runs or room == 0 else 1
    return length if length < most else most


@helper
def after_giving(stacks: Stacks, giver: int, quantity: int) -> int:
    return giver - quantity if quantity < run_length(stacks, giver) else stacks.table[giver >> stacks.bits, UNDER]


@helper
def after_taking(stacks: Stacks, giver: int, taker: int, quantity: int) -> int:
    return taker + quantity if taker else stacks.table[giver >> stacks.bits, COLOUR] << stacks.bits | quantity - 1


@helper
def pour(stacks: Stacks, codes: NDArray[np.int64], source: int, target: int, quantity: int) -> None:
    giver = codes[source]
    codes[source] = after_giving(stacks, giver, quantity)
    codes[target] = after_taking(stacks, giver, codes[target], quantity)


@helper
def sort_codes(codes: NDArray[np.int64], count: int) -> int:
    """An insertion sort of the first `count`: one move leaves sorted codes nearly sorted. Gives how many it shifted."""
    shifted = 0
    for index in range(1, count):
        code, place = codes[index], index
        while place and codes[place - 1] > code:
            codes[place] = codes[place - 1]
            place -= 1
        codes[place] = code
        shifted += index - place
    return shifted


def key_shape(stacks: Stacks, tubes: int, more: int = 0) -> tuple[int, int]:
    """The bits in one code, with `more` above it, and the words in one key."""
    width = max(1, (len(stacks.table) - 1).bit_length() + stacks.bits) + more
    return width, key_words(tubes, width)
