"""The pours that the search tries from a position, each with its *waste*: how far it raises moves made plus bound.

Three rules leave pours out. Each keeps some shortest plan from the position, so they can be used together.

**Settled colours.** A colour that fills one tube, and will never be without a tube of its own, can send each of its
runs there as soon as that shows. That takes the fewest moves and tubes possible for it, and only uncovers others
sooner. So such a pour is the only one tried. With balls, that tube must hold as many as any bottom run of the colour.

**Whole runs** (balls). A ball that moves without its tube being cleared of that colour could as well wait until a tube
is. So a run leaves all at once, though it may be split between tubes. Likewise a one-colour tube is emptied only when
no tube is empty, or at the end.

**Fullest first** (balls). One-colour tubes differ only in what they cost to empty. So the fullest takes balls first, an
empty one is begun only when the others are full, and only the least full is emptied.

A *hasty* search holds water to the rules for balls too. It then finds a plan if there is one, but not the shortest.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, lowest_bit, wide
from .search_state import (
    BORDERED,
    BOTTOMS,
    COVERED,
    MIXED,
    ROOM,
    RUN,
    SPARE,
    TOP,
    TOPPED,
    WITH_ROOM,
    Position,
    count_bottom,
    surplus,
)
from .stacks import FILLS, Stacks

NEVER = 2**30  # as a waste
AT_REST = -1  # in place of a tube whose run is half gone

# The columns of `Pours.rows`
SOURCE, TARGET, QUANTITY, WASTE = range(4)
# The entries of `Pours.cursor`. LEFT_OUT is the least waste of a plan that begins with no pour listed.
START, END, SLACK, LEFT_OUT, HASTY = range(5)


class Pours(NamedTuple):
    rows: NDArray[np.uint32]  # (room, 4): a stack of lists, each in order of waste
    cursor: NDArray[np.int64]  # (5,)


def blank_pours(room: int) -> Pours:
    return Pours(np.empty((room, 4), np.uint32), np.zeros(5, np.int64))


@helper
def _waste(stacks: Stacks, position: Position, giver: int, taker: int, quantity: int) -> int:
    facts, colour = position.facts, wide(position.facts[giver, TOP])
    more = position.colours[colour, BOTTOMS] - stacks.table[colour, FILLS]
    if stacks.whole_runs:
        gain = quantity == facts[giver, RUN] and (more > 0 or facts[giver, MIXED] > 0)  # a border or a surplus goes
        loss = taker == 0 and more >= 0  # a surplus bottom run comes
        return 1 - gain + loss
    if facts[giver, MIXED] and (facts[taker, MIXED] or more + (taker == 0) <= 0):
        return quantity * facts[taker, MIXED]
    given, taken = facts[giver, RUN] * (1 - facts[giver, MIXED]), facts[taker, RUN] * (1 - facts[taker, MIXED])
    waste = quantity * (facts[taker, MIXED] + 1 - facts[giver, MIXED])
    for sign in (1, -1):  # make the pour, as far as bottom runs go, and take it back
        waste -= sign * surplus(stacks, position, colour)
        count_bottom(position, colour, given, -sign)
        count_bottom(position, colour, given - quantity, sign)
        count_bottom(position, colour, taken, -sign)
        count_bottom(position, colour, (taken + quantity) * (1 - facts[taker, MIXED]), sign)
    return waste


@helper
def _add_pour(pours: Pours, source: int, target: int, quantity: int, waste: int) -> None:
    rows, cursor = pours.rows, pours.cursor
    if waste > cursor[SLACK]:
        cursor[LEFT_OUT] = min(cursor[LEFT_OUT], waste)
        return
    place, cursor[END] = cursor[END], cursor[END] + 1
    if place < len(rows):  # or else the caller makes more room, and asks again
        while place > cursor[START] and rows[place - 1, WASTE] > waste:
            for column in range(4):
                rows[place, column] = rows[place - 1, column]
            place -= 1
        rows[place, SOURCE], rows[place, TARGET] = source, target
        rows[place, QUANTITY], rows[place, WASTE] = quantity, waste


@helper
def _fullest(position: Position, tubes: int, sign: int) -> int:
    """The fullest of a set of one-colour tubes; with a sign of -1, the least full."""
    best = lowest_bit(tubes)
    tubes &= tubes - 1
    while tubes:
        tube, tubes = lowest_bit(tubes), tubes & tubes - 1
        best = tube if sign * (wide(position.codes[tube]) - position.codes[best]) > 0 else best
    return best


@helper
def _cost_of_leaving(stacks: Stacks, position: Position, colour: int, held: int) -> int:
    """The least waste of a plan in which a colour, whose fullest tube holds this many, is not settled."""
    colours = position.colours
    if stacks.table[colour, FILLS] > 1:
        return 0
    rival = 0 if stacks.whole_runs or not colours[colour, COVERED] else stacks.capacity - 1
    while rival and colours[colour, BOTTOMS + rival] <= (rival == held):
        rival -= 1
    if rival > held:
        return 0
    if colours[colour, SPARE] < 0:
        return NEVER
    # Its units go onto a border and come off again. A covered bottom run, which is no longer, may then stay instead.
    return (0 if colours[colour, COVERED] else 1) if stacks.whole_runs else 2 * held - rival


@helper
def _list_settled(stacks: Stacks, position: Position, pours: Pours) -> bool:
    """List the pour of a settled colour, if there is one."""
    plain = position.sets[WITH_ROOM] & ~position.sets[BORDERED] & ~position.colours[0, TOPPED]
    while plain:
        colour = wide(position.facts[position.codes[lowest_bit(plain)], TOP])
        topped = position.colours[colour, TOPPED]
        if topped & topped - 1:
            home = _fullest(position, topped & plain, 1)
            leaving = _cost_of_leaving(stacks, position, colour, wide(position.facts[position.codes[home], RUN]))
            if leaving > pours.cursor[SLACK]:
                source, pours.cursor[LEFT_OUT] = lowest_bit(topped ^ 1 << home), leaving
                _add_pour(pours, source, home, wide(position.facts[position.codes[source], RUN]), wide(0))
                return True
        plain &= ~topped
    return False


@helper
def _sources(position: Position) -> int:
    """The tubes whose top has somewhere to go."""
    empty = position.colours[0, TOPPED]
    sources, roomy = position.sets[BORDERED] if empty else 0, position.sets[WITH_ROOM] & ~empty
    while roomy:
        tube, roomy = lowest_bit(roomy), roomy & roomy - 1
        sources |= position.colours[position.facts[position.codes[tube], TOP], TOPPED] ^ 1 << tube
    return sources


@helper
def _targets(stacks: Stacks, position: Position, source: int, last: int, hasty: bool) -> int:
    """Where a run may go. Its parts go to bordered tubes in their order, and then to others; `last` took the latest."""
    facts, giver = position.facts, position.codes[source]
    bordered, empty = position.sets[BORDERED], position.colours[0, TOPPED]
    topped = position.colours[facts[giver, TOP], TOPPED]
    alike, opening = (topped ^ 1 << source) & position.sets[WITH_ROOM], empty & -empty if facts[giver, MIXED] else 0
    if stacks.whole_runs and not hasty:
        return alike | opening
    starts_emptying = last < 0 and not facts[giver, MIXED]
    if starts_emptying and ((empty and bordered) or source != _fullest(position, topped & ~bordered, -1)):
        return 0
    later = alike & bordered
    if last >= 0:
        later &= -2 << last if bordered >> last & 1 else 0
    room, others = 0, later | alike & ~bordered
    while others and not opening:
        room, others = room + facts[position.codes[lowest_bit(others)], ROOM], others & others - 1
    if room < facts[giver, RUN] and not opening:
        return 0
    return later | (1 << _fullest(position, alike & ~bordered, 1) if alike & ~bordered else opening)


@helper
def list_pours(stacks: Stacks, position: Position, pours: Pours, clearing: int, last: int) -> None:
    """`clearing` is the tube whose run is half gone, and `last` took the latest of it; or both are AT_REST."""
    facts, codes, cursor = position.facts, position.codes, pours.cursor
    cursor[END], cursor[LEFT_OUT] = cursor[START], NEVER
    if clearing == AT_REST and _list_settled(stacks, position, pours):
        return
    sources = _sources(position) if clearing < 0 else 1 << clearing
    while sources:
        source, sources = lowest_bit(sources), sources & sources - 1
        giver, targets = wide(codes[source]), _targets(stacks, position, source, last, cursor[HASTY] > 0)
        while targets:
            target, targets = lowest_bit(targets), targets & targets - 1
            taker = wide(codes[target])
            most = wide(min(facts[giver, RUN], facts[taker, ROOM]))
            for quantity in range(most, 0 if facts[taker, MIXED] and not stacks.whole_runs else most - 1, -1):
                _add_pour(pours, source, target, quantity, _waste(stacks, position, giver, taker, quantity))
