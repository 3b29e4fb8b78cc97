import random

import pytest
from boards import SORT, board, digits, level, ragged

from pourwright.core.game.editing import COLOUR_KEYS, Spot, Typed
from pourwright.core.sort.level import Tube

TYPING = SORT.editing.typing


def typed(puzzle, keys, *, reverse=False):
    """A "<" is Backspace."""
    state = TYPING.enter(Typed(puzzle, Spot(0, 0), reverse))
    for key in keys:
        stroke = {**TYPING.keys, "<": TYPING.back}.get(key)
        state = stroke(state) if stroke else TYPING.put(state, COLOUR_KEYS.index(key))
    return state.puzzle


@pytest.mark.parametrize("reverse", [False, True])
def test_any_board_is_typed_at_a_key_a_unit_and_a_space_for_each_short_tube(reverse):
    for seed in range(100):
        rng = random.Random(seed)
        wanted, keys, hidden = ragged(rng), "", []
        ids = dict(zip(wanted.counts(), rng.sample(range(1, 36), 35), strict=False))
        wanted = SORT.colours.recoloured(wanted, ids)
        for units in board(wanted):
            hidden.append(tuple(slot for slot in range(len(units)) if rng.random() < 0.3))
            words = [COLOUR_KEYS[unit] + "?" * (slot in hidden[-1]) for slot, unit in enumerate(units)]
            keys += "".join(words[::-1] if reverse else words) + " " * (len(units) < wanted.capacity)
        wanted = wanted.with_tubes([Tube(units, hidden=at) for units, at in zip(board(wanted), hidden, strict=True)])
        assert typed(TYPING.fresh(wanted), keys, reverse=reverse) == wanted


@pytest.mark.parametrize(
    ("before", "keys", "reverse", "after"),
    [
        (level("1111", "2222", "33"), "45 6", False, ["45", "6222", "33"]),
        (level(""), "102", False, ["102"]),
        (level(""), "12", True, ["0021"]),
        (level(""), "1234  <<<<5", False, ["125"]),
        (level(""), "1234<<5", True, ["0521"]),
        (level(""), "<?1", False, ["1"]),
        (level(), "1", False, ["1"]),
        (level("", capacity=0), "12", True, ["1", "2"]),
    ],
)
def test_keys(before, keys, reverse, after):
    assert digits(typed(before, keys, reverse=reverse)) == after
