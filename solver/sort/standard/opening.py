"""All that comes before the search, in one kernel: a level's validity, its codes, the border table and its position."""

from ....core.colour.palette import MAX_COLOUR
from ....core.runtime.kernels import brief_kernel, fixed_types, helper, wide
from ...search.states import EXHAUSTED, FOUND, SLICE, States, clear
from .borders import Walk, assign_counters, begin, probe
from .search_state import MOST_WORDS, assign_key_fields, init_position
from .stacks import BORDERS, BOTTOM, COLOUR, FILLS, FLOOR, UNDER, Stacks
from .workspace import CAPACITY, HEIGHTS, TUBES, WHOLE_RUNS, Arrays

INVALID = 4  # an outcome, beside those in `states`
UNPROVED = -1  # in place of the extra tubes that are known to win


@helper
def _number_colours(arrays: Arrays) -> int:
    """Number the colours from 1, and note the tubes that each fills. Gives their count, or -1 if it is invalid."""
    level, table, names = arrays.level, arrays.table, arrays.names
    capacity, tubes, colours = level[CAPACITY], level[TUBES], 0
    end = HEIGHTS + tubes
    for tube in range(tubes):
        if level[HEIGHTS + tube] > capacity:
            return -1
        end += level[HEIGHTS + tube]
    for place in range(HEIGHTS + tubes, end):
        colour = _number_of(arrays, colours, level[place])
        if colour > colours:
            if colour > tubes or not 1 <= level[place] <= MAX_COLOUR:  # so many colours can't each fill a tube
                return -1
            colours, names[colour], table[colour, FILLS] = colour, level[place], 0
        table[colour, FILLS] += 1
    for colour in range(colours + 1):
        units = table[colour, FILLS] if colour else 0
        if units % capacity:
            return -1
        table[colour, COLOUR], table[colour, FILLS] = colour, units // capacity
        table[colour, FLOOR] = table[colour, UNDER] = table[colour, BOTTOM] = table[colour, BORDERS] = 0
    return colours


@helper
def _number_of(arrays: Arrays, colours: int, name: int) -> int:
    colour = 1
    while colour <= colours and arrays.names[colour] != name:
        colour += 1
    return colour


@helper
def _encode(arrays: Arrays, colours: int, bits: int) -> int:
    """Fill in the table and the codes as `stacks.encode` does. Gives how many stacks there are."""
    level, table, tubes = arrays.level, arrays.table, arrays.level[TUBES]
    stacks, place = colours + 1, HEIGHTS + tubes
    for tube in range(len(arrays.codes)):
        code = bottom = borders = 0
        for floor in range(level[HEIGHTS + tube] if tube < tubes else 0):
            colour, place = _number_of(arrays, colours, wide(level[place])), place + 1
            if floor == 0:
                code = colour << bits
            elif colour == table[code >> bits, COLOUR]:
                code += 1
            else:
                # A stack is numbered after the one under it.
                stack, bottom, borders = max(colours, code >> bits) + 1, bottom if bottom else code, borders + 1
                while stack < stacks and (table[stack, UNDER] != code or table[stack, COLOUR] != colour):
                    stack += 1
                table[stack, COLOUR], table[stack, FLOOR], table[stack, UNDER] = colour, floor, code
                table[stack, BOTTOM], table[stack, BORDERS], table[stack, FILLS] = bottom, borders, 0
                code, stacks = stack << bits, max(stacks, stack + 1)
        arrays.codes[tube] = code
    return stacks


@fixed_types
@brief_kernel
def open_level(arrays: Arrays, memo: States, most: int, proved: int, nodes: int) -> tuple[int, int, int, int, int, int]:
    """Find the fewest extra tubes that win, up to `most`, unless they are `proved`; then set up the position.

    The outcome is FOUND if that was done, EXHAUSTED if no such number wins, INVALID, or else another if the border
    table needs more than `nodes` or than `memo` holds. The tables stored come next. After FOUND, the rest are the extra
    tubes, the lower bound, the words of a key, and the borders.
    """
    colours, capacity, bits = _number_colours(arrays), arrays.level[CAPACITY], 0
    if colours < 0:
        return INVALID, 0, 0, 0, 0, 0
    while capacity - 1 >> bits:
        bits += 1
    count, tubes, whole = _encode(arrays, colours, bits), arrays.level[TUBES], arrays.walk
    stacks = Stacks(arrays.table[:count], colours, capacity, bits, arrays.level[WHOLE_RUNS] > 0)
    words, borders = assign_counters(stacks, arrays.codes[:tubes], whole.counters)
    outcome, stored, extra = EXHAUSTED if proved == UNPROVED else FOUND, 0, proved
    while outcome == EXHAUSTED and extra < most:
        extra += 1
        tops, key, room = whole.tops[: tubes + extra], whole.key[:words], min(nodes, len(memo.keys)) - stored
        walk = Walk(tops, whole.margins, whole.needs, whole.spare, key, whole.counters, whole.trail, whole.totals)
        begin(stacks, walk, arrays.codes[: tubes + extra])
        clear(memo)
        keys = memo.keys[: room if words <= memo.keys.shape[1] else 0]
        outcome = probe(stacks, walk, States(keys, memo.notes, memo.slots, memo.size), SLICE)
        stored += memo.size[0]
    clear(memo)
    if outcome != FOUND:
        return outcome, stored, 0, 0, 0, 0
    words = assign_key_fields(stacks, arrays.position, arrays.codes[:tubes])
    bound = init_position(stacks, arrays.position, arrays.codes[: tubes + extra]) if words <= MOST_WORDS else 0
    return FOUND, stored, extra, bound, words, borders
