"""A profile's compiled rules. The kernels call them by address, and so stay cached whatever the profile is."""

import ctypes
import threading
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ....core.runtime.errors import RulesFailed
from ....core.sort.profiles import Profile, did_not_return
from ....core.sort.rule_board import MOST_PASSES, PASSES, RULE, Board


class Rules(NamedTuple):
    """C functions `int (data, source, target, quantity, tally)`, which are negative if a rule failed."""

    limit: Any = None
    win: Any = None


_known: WeakKeyDictionary[Profile, Rules | str] = WeakKeyDictionary()  # it keeps the code at their addresses alive
_compiling = threading.Lock()


def compiled(profile: Profile) -> Rules:
    """Raises RulesFailed, each time that it is asked."""
    from .rule_compiler import compile_profile

    with _compiling:
        if profile not in _known:
            try:
                _known[profile] = Rules(*compile_profile(profile))
            except RulesFailed as failure:
                _known[profile] = str(failure)
    if isinstance(rules := _known[profile], str):
        raise RulesFailed(rules)
    return rules


def answer(profile: Profile, data: Any, move: tuple[int, int, int] | None) -> tuple[int, int]:
    """What the compiled rules leave of a move, or with None whether the board is won; and the passes of their loops.

    `data` is from `data_of`. Raises RulesFailed if a rule does not return.
    """
    rules, tally = compiled(profile), (ctypes.c_int64 * 2)()
    entry = rules.limit if move else rules.win
    if entry is None:
        return move[2] if move else 0, 0
    found = entry.ctypes(data, *(move or (-1, -1, 0)), tally)
    check_returned(profile, tally, winning=move is None)
    return found, tally[PASSES]


def data_of(board: Board) -> Any:
    return (ctypes.c_int64 * len(board._data))(*board._data)


def check_returned(profile: Profile, tally: Any, *, winning: bool) -> None:
    """Raises RulesFailed if the call that left this tally was given up."""
    if tally[PASSES] > MOST_PASSES:
        rules = (profile.win,) if winning and profile.win else (*profile.allow, *profile.cap)
        raise did_not_return(profile, rules[tally[RULE]])
