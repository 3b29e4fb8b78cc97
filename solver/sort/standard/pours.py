"""The pours that the search tries from a position, each with its *waste*: how far it raises moves made plus bound.

Three rules leave pours out. Each keeps some shortest plan from the position, so they can be used together.

**Settled colours.** A colour that fills one tube, and will never be without a tube of its own, can send each of its
runs there as soon as that shows. That takes the fewest moves and tubes possible for it, and only uncovers others
sooner. So such a pour is the only one tried. With balls, that tube must hold as many as any bottom run of the colour.
A colour also counts as settled if giving up its tube would waste more than is allowed. Waste is a sum over colours, so
the same goes for a plan that begins by wasting the difference on another colour.

**Whole runs** (balls). A ball that moves without its tube being cleared of that colour could as well wait until a tube
is. So a run leaves all at once, though it may be split between tubes. Likewise a one-colour tube is emptied only when
no tube is empty, or at the end.

**Fullest first** (balls). One-colour tubes differ only in what they cost to empty. So the fullest takes balls first, an
empty one is begun only when the others are full, and only the least full is emptied.

A *hasty* search holds water to the rules for balls too. It then finds a plan if there is one, but not the shortest.
"""

from ....core.runtime.kernels import helper, lowest_bit
from ...search.states import Numbers
from .search_state import (
    BORDERED,
    COVERED,
    FILLED,
    MORE,
    SPARE,
    TOPPED,
    TUBE,
    WITH_ROOM,
    is_mixed,
    last_to_stay,
    longest_run,
    room_of,
    run_of,
    top_of,
)

NEVER = 2**30  # as a waste
AT_REST = -1  # in place of a tube whose run is half gone
WATER, HASTY, BALLS = range(3)  # the kinds of search

# A pour is one number. Its source is lowest, and these are where its other parts begin.
_TARGET, _QUANTITY, WASTE = 6, 12, 20


@helper
def pour_parts(pour: int) -> tuple[int, int, int]:
    """Its source, target and quantity."""
    return pour & 63, pour >> _TARGET & 63, pour >> _QUANTITY & 255


@helper
def _waste(state: Numbers, kind: int, source: int, target: int, quantity: int) -> int:
    giver, taker = state[TUBE + source], state[TUBE + target]
    colour, given, taken = top_of(giver), run_of(giver), run_of(taker)
    if kind != BALLS:
        more = state[MORE + colour]
        gain = (quantity == given) & ((more > 0) | (is_mixed(giver) > 0))  # a border goes, or a bottom run too many
        return 1 - gain + ((taken == 0) & (more >= 0))  # or such a run comes
    # The bound counts every ball but those of the bottom runs that stay. Only a ball that joins those wastes no move.
    waste, left, plain = quantity, 0, state[TOPPED + colour] & ~state[BORDERED] & ~(1 << source)
    if not is_mixed(giver):
        last, left = last_to_stay(state, colour, plain, 0), given - quantity
        waste += max(given, last) - max(left, last)
    if not is_mixed(taker):
        last = last_to_stay(state, colour, plain & ~(1 << target), left)
        waste -= max(taken + quantity, last) - max(taken, last)
    return waste


@helper
def _insert(pours: Numbers, start: int, place: int, pour: int) -> None:
    """Add to a list that is in order of waste. With no room, the caller makes more and asks again."""
    if 0 <= start <= place < len(pours):
        while place > start and pours[place - 1] >> WASTE > pour >> WASTE:
            pours[place] = pours[place - 1]
            place -= 1
        pours[place] = pour


@helper
def _fullest(state: Numbers, tubes: int, sign: int) -> int:
    """The fullest of a set of one-colour tubes; with a sign of -1, the least full."""
    best = lowest_bit(tubes)
    tubes &= tubes - 1
    while tubes:
        tube, tubes = lowest_bit(tubes), tubes & tubes - 1
        best = tube if sign * (state[TUBE + tube] - state[TUBE + best]) > 0 else best
    return best


@helper
def _cost_of_leaving(state: Numbers, kind: int, colour: int, home: int) -> int:
    """The least waste of a plan in which a colour, whose fullest tube this is, is not settled."""
    held, covered = run_of(state[TUBE + home]), state[COVERED + colour]
    if state[FILLED + colour] > 1 or (kind == BALLS and covered > held):
        return 0
    if state[SPARE + colour] < 0:
        return NEVER
    # Its units go onto a border and come off again. A covered bottom run, which is no longer, may then stay instead.
    if kind != BALLS:
        return 0 if covered else 1
    others = state[TOPPED + colour] & ~state[BORDERED] ^ 1 << home
    return 2 * held - longest_run(state, others if covered else 0, covered)


@helper
def _settled_pour(state: Numbers, kind: int, slack: int) -> tuple[int, int, int]:
    """The pour of a settled colour, what leaving its tube would waste, and the colour.

    With none settled the pour is 0, and the colour is the nearest to it of those whose pour `list_pours` will list.
    """
    plain, most, nearest = state[WITH_ROOM] & ~state[BORDERED] & ~state[TOPPED], 0, 0
    while plain:
        colour = top_of(state[TUBE + lowest_bit(plain)])
        topped = state[TOPPED + colour]
        if topped & topped - 1:
            home = _fullest(state, topped & plain, 1)
            leaving = _cost_of_leaving(state, kind, colour, home)
            if leaving > slack:
                source = lowest_bit(topped ^ 1 << home)
                return source | home << _TARGET | run_of(state[TUBE + source]) << _QUANTITY, leaving, colour
            if kind == BALLS and leaving > most and topped & state[BORDERED]:
                most, nearest = leaving, colour
        plain &= ~topped
    return 0, most, nearest


@helper
def _sources(state: Numbers) -> int:
    """The tubes whose top has somewhere to go."""
    empty = state[TOPPED]
    sources, roomy = state[BORDERED] if empty else 0, state[WITH_ROOM] & ~empty
    while roomy:
        tube, roomy = lowest_bit(roomy), roomy & roomy - 1
        sources |= state[TOPPED + top_of(state[TUBE + tube])] ^ 1 << tube
    return sources


@helper
def _targets(state: Numbers, kind: int, source: int, last: int) -> tuple[int, int]:
    """Where a run may go, and the room for it in all.

    Its parts go to bordered tubes in their order, and then to others; `last` took the latest.
    """
    giver, bordered, empty = state[TUBE + source], state[BORDERED], state[TOPPED]
    topped = state[TOPPED + top_of(giver)]
    alike, opening = (topped ^ 1 << source) & state[WITH_ROOM], empty & -empty & -is_mixed(giver)
    if kind == WATER:
        return alike | opening, NEVER
    starts_emptying = last < 0 and not is_mixed(giver)
    if starts_emptying and ((empty and bordered) or source != _fullest(state, topped & ~bordered, -1)):
        return 0, 0
    later = alike & bordered
    if last >= 0:
        later &= -2 << last if bordered >> last & 1 else 0
    room, others = NEVER if opening else 0, later | alike & ~bordered
    while others:
        room, others = room + room_of(state[TUBE + lowest_bit(others)]), others & others - 1
    if room < run_of(giver):
        return 0, 0
    return later | (1 << _fullest(state, alike & ~bordered, 1) if alike & ~bordered else opening), room


@helper
def list_pours(state: Numbers, kind: int, pours: Numbers, start: int, slack: int, latest: int) -> tuple[int, int]:
    """List those that waste no more than `slack`. `latest` is the pour before if it left part of its run, or AT_REST.

    It gives where the list ends, and the least waste of a plan that none of them can stand in for.
    """
    end, left_out, last, leaving, nearest = start, NEVER, -1, 0, 0
    if latest == AT_REST:
        pour, leaving, nearest = _settled_pour(state, kind, slack)
        if pour:
            _insert(pours, start, start, pour)
            return start + 1, leaving
        sources = _sources(state)
    else:
        source, last, _ = pour_parts(latest)
        sources = 1 << source
    while sources:
        source, sources = lowest_bit(sources), sources & sources - 1
        targets, room = _targets(state, kind, source, last)
        later = 0 if top_of(state[TUBE + source]) == nearest else leaving
        while targets:
            target, targets = lowest_bit(targets), targets & targets - 1
            run, taker = run_of(state[TUBE + source]), state[TUBE + target]
            quantity = fewest = min(run, room_of(taker))
            if kind == BALLS and is_mixed(taker):  # any part will do, if the rest fits in the tubes that come after
                room -= room_of(taker)
                fewest = max(1, run - room)
            while quantity >= fewest:
                waste = _waste(state, kind, source, target, quantity)
                if waste + later > slack:
                    left_out = min(left_out, waste + later)
                else:
                    _insert(pours, start, end, source | target << _TARGET | quantity << _QUANTITY | waste << WASTE)
                    end += 1
                quantity -= 1
    return end, left_out
