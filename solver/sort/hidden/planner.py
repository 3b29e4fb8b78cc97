"""The careful player's choice: deal some winnable worlds, then find the run of taps that loses the fewest of them.

A *run* ends with the first tap that tells the player something: it uncovers a unit, wins, or looks different in two of
the worlds. Until then the worlds all look alike, so one search serves them all. It takes runs in order of the worlds
that they have lost, and then of their cost. A run is tried in one world after another and waits again as soon as it
loses one, so the first that is finished is the best. If even that loses some, the player must guess, and throws rng
among all the runs that lose as few but not the same ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, kernel, lowest_bit, subroutine, wide
from ....core.sort.rule_kernel import is_complete, may_take
from ...search.states import EXHAUSTED, FOUND, PAUSED, States, add, allocate, is_full, slot_of
from ..special.encoding import CodedLevel
from ..special.moves import is_slice_over, is_won
from ..standard.stacks import sort_codes
from .heap import pop, push
from .winnability import DOUBT, WINS, WORK, Judge, fate, forget
from .worlds import CLOCK, HAND, Row, Worlds, copy, disorder, matches, replay, tap

MOST_WORLDS = 62  # a set of them is a word

# The entries of `Mind.cursor` that say what to do
WANTED, DEALS, SPACE = 0, 1, 2  # worlds to find, in this many deals at most, among this many different hands
LOOSE = 3  # how many entries of `Mind.loose` count
BLIND = 4  # take every world to be winnable
PLANS = 5  # go on to find a run
# and those that say how it went
DEALT, ALIVE, BEST = 6, 7, 8  # deals made; worlds found; the last node of the run, or 0
DOUBTS, CUT = 9, 10  # fates left in doubt; whether the search ran out of room
_NODES, _NODE, _OFFERS = 11, 12, 13  # _NODE is the one in hand, or -1

# The columns of `Mind.nodes`. A node is a run: its parent's, and one more tap.
PARENT, SOURCE, TARGET, KEPT, LOST = range(5)  # KEPT is the set of worlds not known to be lost
SIGHT = 5  # what the tap shows: its quantity times 4, plus 2 if it completes a tube, plus 1 if it wins; or -1
_UNTRIED, _COST, _TELLS = 6, 7, 8

_ROOM = 2**12
_STEP, _TELLING, _BURYING, _REFUSED = 1, -3, 2, 20  # what a tap adds to the disorder that it leaves
_NOISE = 4  # random steps within one of cost, so that no tube is preferred to its like
_OWN = 2**52  # keeps a tube with unknown units apart from any that one world makes equal to it
# The rows of `Mind.rows`
_NOW, _CHILD = 0, 1


class Mind(NamedTuple):
    hand: NDArray[np.int64]
    loose: NDArray[np.int64]  # the places in the hand that are still unknown
    dealt: States  # the hands so far
    alive: NDArray[np.int64]  # (worlds,): each one's number among those
    nodes: NDArray[np.int64]
    reached: States
    heap: NDArray[np.int64]
    path: NDArray[np.int64]
    offers: NDArray[np.int64]  # the sets of worlds that the best runs keep
    rows: NDArray[np.int64]  # (2, tubes + 2)
    cursor: NDArray[np.int64]  # (14,)
    rng: NDArray[np.uint64]  # (1,)


def new_mind(worlds: Worlds, most_deals: int) -> Mind:
    hand, words = worlds.units[worlds.places], worlds.rows.shape[1]
    rows, (heap, path, offers) = np.empty((2, words), np.int64), np.empty((3, _ROOM + 1), np.int64)
    dealing = np.empty_like(hand), allocate(most_deals, len(hand), 0), np.empty(len(worlds.rows), np.int64)
    planning = np.empty((_ROOM, 9), np.int64), allocate(_ROOM, words, 0), heap, path, offers, rows
    return Mind(hand, *dealing, *planning, np.zeros(14, np.int64), np.zeros(1, np.uint64))


@subroutine
def _below(rng: NDArray[np.uint64], limit: int) -> int:
    """As `Rng.below`, from the upper half of its roll."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (rng[0] ^ rng[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32))) * limit >> 32


@helper
def _deal(worlds: Worlds, mind: Mind) -> bool:
    """Shuffle the unknown colours into the next world. False for a repeat, which adds nothing: all are as likely."""
    cursor, hand = mind.cursor, mind.hand
    cursor[DEALT] += 1
    for last in range(1, cursor[LOOSE]):
        one, other = mind.loose[last], mind.loose[_below(mind.rng, last + 1)]
        hand[one], hand[other] = hand[other], hand[one]
    slot = slot_of(mind.dealt, hand)
    if mind.dealt.slots[slot]:
        return False
    mind.alive[cursor[ALIVE]] = worlds.rows[cursor[ALIVE], HAND] = add(mind.dealt, slot, hand)
    for index in range(len(hand)):
        worlds.units[worlds.places[index]] = hand[index]
    return True


@helper
def _is_dealing(mind: Mind) -> bool:
    """Where winnable worlds are rare, the player makes do with fewer."""
    cursor = mind.cursor
    patient = cursor[DEALT] * cursor[WANTED] < cursor[DEALS] * (cursor[WANTED] - cursor[ALIVE])
    return patient and mind.dealt.size[0] < cursor[SPACE]


@subroutine
def _follow(coded: CodedLevel, nodes: NDArray[np.int64], path: NDArray[np.int64], node: int, row: Row) -> int:
    """Play a run. Gives the quantity of its last tap."""
    depth = quantity = 0
    while node:
        path[depth], node, depth = node, nodes[node, PARENT], depth + 1
    for step in range(depth - 1, -1, -1):
        quantity = tap(coded, row, nodes[path[step], SOURCE], nodes[path[step], TARGET])
    return quantity


@subroutine
def _queue(heap: NDArray[np.int64], rng: NDArray[np.uint64], run: NDArray[np.int64], node: int) -> None:
    push(heap, (run[LOST] << 32) + _NOISE * run[_COST] + _below(rng, wide(_NOISE)), node)


@subroutine
def _is_new(reached: States, veils: NDArray[np.int64], row: Row, symmetry: bool) -> bool:
    """Whether no run has reached this row yet. It spoils the row."""
    for index in range(len(veils)):
        row[index] += (veils[index] >= 0) * (index + 1) * _OWN
    sort_codes(row, len(veils) * symmetry)
    slot = slot_of(reached, row)
    return reached.slots[slot] == 0 and add(reached, slot, row) >= 0


@subroutine
def _branch(coded: CodedLevel, veils: NDArray[np.int64], mind: Mind, node: int, symmetry: bool) -> None:
    """Queue the runs that are one tap longer, as the world in hand shows them."""
    nodes, now, child = mind.nodes, mind.rows[_NOW], mind.rows[_CHILD]
    tubes, cost = len(veils), nodes[node, _COST] + _STEP - disorder(coded, now)
    for target in range(tubes):
        for source in range(tubes if may_take(coded, now[target]) else 0):
            if not matches(coded, now, source, target):
                continue
            if mind.cursor[_NODES] == len(nodes) or is_full(mind.reached):
                mind.cursor[CUT] = 1
                return
            copy(now, child)
            poured = tap(coded, child, source, target) > 0
            uncovers = veils[source] >= max(0, coded.height(child[source]) - 1)
            more = disorder(coded, child) + _TELLING * uncovers + _REFUSED * (not poured)
            more += _BURYING * coded.is_mixed(now[target])
            # A tap that a rule refuses here may be allowed in another world.
            if _is_new(mind.reached, veils, child, symmetry) if poured else coded.limit != 0:
                new = nodes[mind.cursor[_NODES]]
                new[PARENT], new[SOURCE], new[TARGET], new[LOST] = node, source, target, nodes[node, LOST]
                new[KEPT] = new[_UNTRIED] = nodes[node, KEPT]
                new[SIGHT], new[_COST], new[_TELLS] = -1, cost + more, uncovers
                _queue(mind.heap, mind.rng, new, mind.cursor[_NODES])
                mind.cursor[_NODES] += 1


@helper
def _note(coded: CodedLevel, run: NDArray[np.int64], now: Row, quantity: int) -> None:
    """What a run's last tap shows in one more world."""
    won = is_won(coded, now[:CLOCK])
    sight = 4 * quantity + 2 * is_complete(coded, now[wide(run[TARGET])]) + won
    run[_TELLS] |= won or (run[SIGHT] >= 0 and run[SIGHT] != sight)
    run[SIGHT] = sight


@helper
def _plant(mind: Mind) -> None:
    """Begin the search, with the run of no taps."""
    cursor, root = mind.cursor, mind.nodes[0]
    root[LOST] = root[_UNTRIED] = root[_COST] = root[_TELLS] = mind.heap[0] = 0
    root[KEPT], root[SIGHT] = (1 << cursor[ALIVE]) - 1, 4
    cursor[_NODES], cursor[_NODE] = 1, 0 if cursor[PLANS] and cursor[ALIVE] else -1


@helper
def _take(mind: Mind) -> bool:
    """Put the next run in hand, if any could be as good as the best and keep other worlds."""
    cursor, nodes = mind.cursor, mind.nodes
    while mind.heap[0]:
        node, offered = pop(mind.heap), False
        if cursor[BEST] and (nodes[cursor[BEST], LOST] == 0 or nodes[node, LOST] > nodes[cursor[BEST], LOST]):
            break
        for offer in range(cursor[_OFFERS]):
            offered |= mind.offers[offer] == nodes[node, KEPT]
        if not offered:
            cursor[_NODE] = node
            return True
    return False


@kernel
def think(worlds: Worlds, judge: Judge, mind: Mind, history: NDArray[np.int64], work: int) -> int:
    """FOUND with a run, or EXHAUSTED. The entries of the cursor from DEALT on must be 0 before the first call.

    Dealing and trying share one call of `fate`, which halves the time to compile.
    """
    coded, cursor, now, stop = worlds.coded, mind.cursor, mind.rows[_NOW], judge.counts[WORK] + work
    if cursor[DEALT] == 0:
        forget(judge.tables)
        forget(judge.positions)
        forget(mind.dealt)
        forget(mind.reached)
    while judge.counts[WORK] < stop and not is_slice_over(coded):
        judge.counts[WORK] += 1
        dealing = cursor[_NODES] == 0
        if dealing and not _is_dealing(mind):
            _plant(mind)
            continue
        if dealing and not (_deal(worlds, mind) and replay(worlds, cursor[ALIVE], history)):
            continue
        if cursor[_NODE] < 0 and not _take(mind):
            return FOUND if cursor[BEST] else EXHAUSTED
        node, run = cursor[_NODE], mind.nodes[cursor[_NODE]]
        world = cursor[ALIVE] if dealing else lowest_bit(run[_UNTRIED] if run[_UNTRIED] else run[KEPT])
        copy(worlds.rows[world], now)
        quantity = _follow(coded, mind.nodes, mind.path, node, now)
        if not (dealing or run[_UNTRIED]):
            if run[_TELLS]:
                mind.offers[cursor[_OFFERS]], cursor[_OFFERS] = run[KEPT], cursor[_OFFERS] + 1
                cursor[BEST] = cursor[BEST] if _below(mind.rng, cursor[_OFFERS]) else node
            elif run[SIGHT] >= 4:  # or it is refused in every world
                _branch(coded, worlds.veils, mind, node, judge.symmetry)
            cursor[_NODE] = -1
            continue
        found = fate(coded, judge, now) if (dealing or quantity) and not cursor[BLIND] else WINS
        cursor[DOUBTS] += found == DOUBT
        if dealing:
            cursor[ALIVE] += found == WINS
            continue
        run[_UNTRIED] -= 1 << world
        if found == WINS:
            _note(coded, run, now, quantity)
            continue
        run[KEPT], run[LOST], cursor[_NODE] = run[KEPT] - (1 << world), run[LOST] + 1, -1
        if run[KEPT]:
            _queue(mind.heap, mind.rng, run, node)
    return PAUSED
