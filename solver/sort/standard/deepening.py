"""The search under the standard rules: depth first, for a plan with no more waste than is allowed.

Each plan found lowers the allowance. If there is none within it, the allowance rises to the least that could do, and
another round begins. A position that has been searched is stored with the least waste that it was shown to need, so no
later visit repeats that work.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper, kernel, wide
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, States, add, is_full, slot_of
from .pours import (
    AT_REST,
    END,
    HASTY,
    LEFT_OUT,
    NEVER,
    QUANTITY,
    SLACK,
    SOURCE,
    START,
    TARGET,
    WASTE,
    Pours,
    list_pours,
)
from .search_state import BELOW, RUN, TOP, Position, set_code, update_colours, update_key
from .stacks import Stacks

PATH_FULL = 4  # an outcome, beside those in `states`
# The columns of `Path.steps`. A step's pour is the one before its _NEXT, and _GIVER and _TAKER are the codes before it.
BOUND, CLEARING, _NEXT, _END, _SPENT, _LEAST, _GIVER, _TAKER = range(8)
# The entries of `Path.cursor`: the waste allowed, that proved necessary or good enough, and
# the pours and waste of the best plan
ALLOWED, PROVED, POURS, BEST, _DEPTH, _LISTED = range(6)


class Path(NamedTuple):
    steps: NDArray[np.int64]  # (room, 8)
    best: NDArray[np.int64]  # (room,): each pour as one number, for `pour_parts`
    cursor: NDArray[np.int64]  # (6,)


def blank_path(room: int) -> Path:
    return Path(np.zeros((room, 8), np.int64), np.zeros(room, np.int64), np.zeros(6, np.int64))


def start_path(path: Path, bound: int, allowed: int, enough: int) -> None:
    """`allowed` is the waste of the first round, and a plan with no more than `enough` ends the search."""
    steps, cursor = path.steps.data, path.cursor.data
    steps[0, BOUND], steps[0, CLEARING], cursor[ALLOWED], cursor[PROVED] = bound, AT_REST, allowed, enough
    cursor[POURS] = cursor[BEST] = cursor[_DEPTH] = cursor[_LISTED] = 0


@helper
def pour_parts(number: int) -> tuple[int, int, int]:
    """Its source, target and quantity."""
    return number & 63, number >> 6 & 63, number >> 12


@helper
def _descend(stacks: Stacks, position: Position, pours: Pours, path: Path, known: States, depth: int) -> bool:
    """Make the step's next pour that is not known to need too much, if there is one."""
    steps, facts, slack = path.steps, position.facts, path.cursor[ALLOWED] - path.steps[depth, _SPENT]
    by_runs = not stacks.whole_runs or pours.cursor[HASTY] > 0
    for row in range(steps[depth, _NEXT], steps[depth, _END]):
        source, target = wide(pours.rows[row, SOURCE]), wide(pours.rows[row, TARGET])
        quantity, waste = wide(pours.rows[row, QUANTITY]), wide(pours.rows[row, WASTE])
        giver, taker = wide(position.codes[source]), wide(position.codes[target])
        cleared = quantity == facts[giver, RUN]
        clearing = source if by_runs and not cleared else AT_REST
        gave = wide(facts[giver, BELOW]) if cleared else giver - quantity
        took = taker + quantity if taker else wide(facts[giver, TOP]) << stacks.bits | quantity - 1
        update_key(position, giver, gave)
        update_key(position, taker, took)
        state = known.slots[slot_of(known, position.key)] - 1 if clearing == AT_REST else -1
        least = waste + (known.notes[state, 0] if state >= 0 else 0)
        if least <= slack:
            steps[depth, _NEXT], steps[depth, _GIVER], steps[depth, _TAKER] = row + 1, giver, taker
            steps[depth + 1, _SPENT], steps[depth + 1, CLEARING] = steps[depth, _SPENT] + waste, clearing
            steps[depth + 1, BOUND] = steps[depth, BOUND] + waste - (1 if stacks.whole_runs else quantity)
            update_colours(position, giver, taker, quantity, wide(1))
            set_code(position, source, gave)
            set_code(position, target, took)
            return True
        update_key(position, gave, giver)
        update_key(position, took, taker)
        steps[depth, _LEAST] = min(steps[depth, _LEAST], least)
    steps[depth, _NEXT] = steps[depth, _END]
    return False


@helper
def _backtrack(stacks: Stacks, position: Position, pours: Pours, path: Path, depth: int, least: int) -> None:
    """Take back the step's pour, after which this much more waste would have been needed."""
    steps, row = path.steps, path.steps[depth, _NEXT] - 1
    update_colours(position, steps[depth, _GIVER], steps[depth, _TAKER], wide(pours.rows[row, QUANTITY]), wide(-1))
    for end in range(2):
        tube, code = wide(pours.rows[row, SOURCE + end]), steps[depth, _GIVER + end]
        update_key(position, wide(position.codes[tube]), code)
        set_code(position, tube, code)
    steps[depth, _LEAST] = min(steps[depth, _LEAST], least + pours.rows[row, WASTE])


@helper
def _list(stacks: Stacks, position: Position, pours: Pours, path: Path, depth: int) -> bool:
    """List the pours to try at this step. False if there is no room."""
    steps, cursor, clearing = path.steps, pours.cursor, path.steps[depth, CLEARING]
    cursor[START], cursor[SLACK] = steps[depth - 1, _END] if depth else 0, path.cursor[ALLOWED] - steps[depth, _SPENT]
    last = -1 if clearing < 0 else pours.rows[steps[depth - 1, _NEXT] - 1, TARGET]
    list_pours(stacks, position, pours, clearing, last)
    steps[depth, _NEXT], steps[depth, _END], steps[depth, _LEAST] = cursor[START], cursor[END], cursor[LEFT_OUT]
    return cursor[END] <= len(pours.rows) and depth + 1 < len(steps)


@helper
def _keep_plan(pours: Pours, path: Path, depth: int) -> None:
    """Make the path, which wins, the best plan, and allow less waste from now on."""
    for step in range(depth):
        rows, row = pours.rows, path.steps[step, _NEXT] - 1
        path.best[step] = wide(rows[row, SOURCE]) | wide(rows[row, TARGET]) << 6 | wide(rows[row, QUANTITY]) << 12
    path.cursor[POURS], path.cursor[BEST] = depth, path.steps[depth, _SPENT]
    path.cursor[ALLOWED] = path.cursor[BEST] - 1


@helper
def _record_waste(known: States, key: NDArray[np.int64], least: int) -> bool:
    """Record the least waste that a position needs. False if there is no room."""
    slot = slot_of(known, key)
    state = known.slots[slot] - 1
    if state < 0 and is_full(known):
        return False
    known.notes[add(known, slot, key) if state < 0 else state, 0] = least
    return True


@kernel
def advance(stacks: Stacks, position: Position, pours: Pours, path: Path, known: States, work: int) -> int:
    """FOUND once no better plan is left to look for, and EXHAUSTED if there is none at all."""
    steps, cursor = path.steps, path.cursor
    depth, listed, outcome = cursor[_DEPTH], cursor[_LISTED] > 0, PAUSED
    for _ in range(work):
        if steps[depth, BOUND] == 0:
            _keep_plan(pours, path, depth)
            if cursor[BEST] <= cursor[PROVED]:
                return FOUND
            least = 0
        else:
            if not (listed or _list(stacks, position, pours, path, depth)):
                outcome = PATH_FULL
                break
            listed = not _descend(stacks, position, pours, path, known, depth)
            if not listed:
                depth += 1
                continue
            least = steps[depth, _LEAST]
            if steps[depth, CLEARING] == AT_REST and not _record_waste(known, position.key, least):
                outcome = FULL
                break
        listed = depth > 0
        if listed:
            depth -= 1
            _backtrack(stacks, position, pours, path, depth, least)
        elif least >= NEVER or cursor[POURS]:
            return FOUND if cursor[POURS] else EXHAUSTED
        else:
            cursor[ALLOWED] = cursor[PROVED] = least
    cursor[_DEPTH], cursor[_LISTED] = depth, listed
    return outcome
