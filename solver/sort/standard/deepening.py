"""The search under the standard rules: depth first, for a plan with no more waste than is allowed.

Each plan found lowers the allowance. If there is none within it, the allowance rises to the least that could do, and
another round begins. A position that has been searched is stored with the least waste that it was shown to need, so no
later visit repeats that work.
"""

from typing import NamedTuple

import numpy as np

from ....core.runtime.kernels import fixed_types, helper, kernel, wide
from ...search.states import EXHAUSTED, FOUND, FULL, PAUSED, Numbers, States, is_full
from .known import LEAST, LOW_BITS, number_mask, number_of
from .pours import AT_REST, NEVER, WASTE, WATER, list_pours, pour_parts
from .search_state import BORDERED, TOPPED, TUBE, WITH_ROOM, Position, after_pour, change, hash_of, run_of, update_key

PATH_FULL = 4  # an outcome, beside those in `states`
# The columns of `Path.steps`: the pours still to try, the least waste that those tried would need, the position's
# number and hash, and the pour being tried, with the contents of its tubes before it
_NEXT, _END, _LEAST, _STATE, _HASH, _POUR, _GIVER, _TAKER = range(8)
# The entries of `Path.cursor`: the waste allowed, that proved necessary or good enough, and
# the pours and waste of the best plan
ALLOWED, PROVED, POURS, BEST, _DEPTH, _SPENT, _LISTED = range(7)
_UNSTORED = -1  # in place of a position's number


class Path(NamedTuple):
    steps: Numbers  # (room, 8)
    pours: Numbers  # each step's list, one after another
    best: Numbers  # (room,): the pours of the best plan
    cursor: Numbers


def blank_path(room: int) -> Path:
    return Path(np.zeros((room, 8), np.int64), *(np.zeros(size, np.int64) for size in (16 * room, room, 7)))


def start_path(path: Path, allowed: int, enough: int) -> None:
    """`allowed` is the waste of the first round, and a plan with no more than `enough` ends the search."""
    path.cursor[:] = allowed, enough, 0, 0, 0, 0, 0


@helper
def _descend(
    position: Position, bits: int, kind: int, path: Path, known: States, mask: int, depth: int, slack: int
) -> bool:
    """Make the step's next pour that is not known to need too much, if there is one."""
    steps, state = path.steps, position.state
    place, end = steps[depth, _NEXT], steps[depth, _END]
    while place < end:
        pour, place = wide(path.pours[place & LOW_BITS]), place + 1
        source, target, quantity = pour_parts(pour)
        giver, taker = state[TUBE + source], state[TUBE + target]
        gave, took = after_pour(position, bits, giver, taker, quantity)
        hashed = steps[depth, _HASH] - hash_of(position, giver) - hash_of(position, taker)
        hashed = hashed + hash_of(position, gave) + hash_of(position, took) & LOW_BITS
        update_key(position, giver, gave)
        update_key(position, taker, took)
        least, number = pour >> WASTE, _UNSTORED
        if least <= slack and (kind == WATER or quantity == run_of(giver)):
            number = number_of(known, mask, position.key, hashed)
            least += known.notes[number, LEAST]
        if least <= slack:
            steps[depth, _NEXT], steps[depth, _POUR], steps[depth + 1, _STATE] = place, pour, number
            steps[depth, _GIVER], steps[depth, _TAKER], steps[depth + 1, _HASH] = giver, taker, hashed
            change(state, source, target, (giver, taker, gave, took), 1)
            return True
        update_key(position, gave, giver)
        update_key(position, took, taker)
        steps[depth, _LEAST] = min(steps[depth, _LEAST], least)
    return False


@helper
def _backtrack(position: Position, steps: Numbers, depth: int) -> None:
    """Take back the step's pour."""
    source, target, _ = pour_parts(steps[depth, _POUR])
    giver, taker = steps[depth, _GIVER], steps[depth, _TAKER]
    gave, took = position.state[TUBE + source], position.state[TUBE + target]
    update_key(position, gave, giver)
    update_key(position, took, taker)
    change(position.state, source, target, (giver, taker, gave, took), -1)


@fixed_types
@kernel
def advance(position: Position, bits: int, kind: int, path: Path, known: States, work: int) -> int:
    """FOUND once no better plan is left to look for, and EXHAUSTED if there is none at all."""
    steps, cursor, state, mask = path.steps, path.cursor, position.state, number_mask(known)
    depth, spent, listed, outcome = cursor[_DEPTH] & LOW_BITS, cursor[_SPENT], cursor[_LISTED] > 0, PAUSED
    for _ in range(work):
        if is_full(known):
            outcome = FULL
            break
        slack = cursor[ALLOWED] - spent
        if not listed:
            start = end = steps[depth - 1 & LOW_BITS, _END] if depth else 0
            if state[BORDERED] | state[WITH_ROOM] & ~state[TOPPED]:
                latest = steps[depth - 1 & LOW_BITS, _POUR] if depth and steps[depth, _STATE] == _UNSTORED else AT_REST
                end, least = list_pours(state, kind, path.pours, start, slack, latest)
                if end > len(path.pours) or depth + 1 == len(steps):
                    outcome = PATH_FULL
                    break
            else:  # won, so allow less waste from now on
                for step in range(depth):
                    path.best[step] = steps[step, _POUR] & (1 << WASTE) - 1
                cursor[POURS], cursor[BEST], cursor[ALLOWED], least = depth, spent, spent - 1, 0
                if spent <= cursor[PROVED]:
                    return FOUND
            steps[depth, _NEXT], steps[depth, _END], steps[depth, _LEAST] = start, end, least
        if _descend(position, bits, kind, path, known, mask, depth, slack):
            depth, spent, listed = depth + 1 & LOW_BITS, spent + (steps[depth, _POUR] >> WASTE), False
            continue
        least, listed = steps[depth, _LEAST], depth > 0
        if listed:
            if steps[depth, _STATE] != _UNSTORED:
                known.notes[steps[depth, _STATE] & LOW_BITS, LEAST] = least
            depth = depth - 1 & LOW_BITS
            _backtrack(position, steps, depth)
            spent -= steps[depth, _POUR] >> WASTE
            steps[depth, _LEAST] = min(steps[depth, _LEAST], least + (steps[depth, _POUR] >> WASTE))
        elif least >= NEVER or cursor[POURS]:
            return FOUND if cursor[POURS] else EXHAUSTED
        else:
            cursor[ALLOWED] = cursor[PROVED] = least
    cursor[_DEPTH], cursor[_SPENT], cursor[_LISTED] = depth, spent, listed
    return outcome
