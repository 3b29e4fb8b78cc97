"""Compiling a profile's rules. Importing this loads numba."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, types
from numba.extending import (
    intrinsic,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_jitable,
    register_model,
)

from ....core.runtime.errors import RulesFailed
from ....core.sort.profiles import Profile
from ....core.sort.rule_board import MOST_PASSES, PASSES, RULE, Board
from .loop_counting import CountingCompiler, count_in

_Rule = Callable[..., Any]


_DATA = _TALLY = types.CPointer(types.int64)
_WHOLE = types.int64
_COLOURING = re.compile(r"\x1b\[[0-9;]*m")


class _BoardType(types.Type):
    def __init__(self) -> None:
        super().__init__("Board")


_BOARD = _BoardType()


@register_model(_BoardType)
class _BoardModel(models.StructModel):
    def __init__(self, manager: Any, kind: _BoardType) -> None:
        super().__init__(manager, kind, [("data", _DATA)])


def _itself(method: _Rule) -> _Rule:
    """An overload that has numba compile a `Board` method's own source."""
    return wraps(method)(lambda *arguments, **named: method if _BOARD in (*arguments, *named.values()) else None)


make_attribute_wrapper(_BoardType, "data", "_data")
overload(len)(_itself(Board.__len__))
for _name, _method in vars(Board).items():
    if inspect.isfunction(_method) and not _name.startswith("__"):
        overload_method(_BoardType, _name)(_itself(_method))


def _board_on(_typing: Any, _data: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        board = cgutils.create_struct_proxy(_BOARD)(context, builder)
        board.data = arguments[0]
        return board._getvalue()

    return _BOARD(_DATA), build


_as_board: Any = intrinsic(_board_on)


def compile_profile(profile: Profile) -> tuple[Any, Any]:
    """C functions for the move rules and the win, or None for each that it lacks. Raises RulesFailed."""
    chain = None
    for step, rules in ((_allowing, profile.allow), (_capping, profile.cap)):
        for rule in rules:
            chain = _step(profile, rule, step, chain)
    steps = chain, profile.win and _step(profile, profile.win, _winning, None)
    limit, win = (_entry(step) if step else None for step in steps)
    return limit, win


def _allowing(rule: _Rule) -> _Rule:
    return lambda board, source, target, quantity, _: quantity if rule(board, source, target) else 0


def _capping(rule: _Rule) -> _Rule:
    return lambda board, source, target, quantity, _: np.int64(max(0, min(quantity, rule(board, source, target))))


def _winning(rule: _Rule) -> _Rule:
    return lambda board, _source, _target, _quantity, _: 1 if rule(board) else 0


def _step(profile: Profile, rule: _Rule, wrap: Callable[[_Rule], _Rule], before: _Rule | None) -> _Rule:
    """The rule, asked about whatever the rules before it leave of a move."""
    signature = _WHOLE(_BOARD, _WHOLE, _WHOLE, _WHOLE, _TALLY)
    try:
        _adopt(rule)
        own: Any = numba.njit(signature)(wrap(rule))
    except Exception as error:  # noqa: BLE001  # numba raises many kinds for code that it can't compile
        cause = _explain(error, rule)
        raise RulesFailed(
            f'the rule "{rule.__name__}" of the profile "{profile.name}" does not compile: {cause}'
        ) from None
    if before is None:
        return own

    def both(board: Board, source: int, target: int, quantity: int, tally: Any) -> int:
        quantity = before(board, source, target, quantity, tally)
        if quantity == 0 or tally[PASSES] > MOST_PASSES:
            return 0
        tally[RULE] += 1
        return own(board, source, target, quantity, tally)

    return numba.njit(signature)(both)


def _entry(step: _Rule) -> Any:
    def guarded(data: Any, source: int, target: int, quantity: int, tally: Any) -> int:
        tally[PASSES] = tally[RULE] = 0
        count_in(tally)
        try:
            found = step(_as_board(data), source, target, quantity, tally)
        except Exception:  # noqa: BLE001  # the caller runs the rule again in Python, to report it
            found = -1
        count_in(None)
        return found if tally[PASSES] <= MOST_PASSES else -1

    return numba.cfunc(_WHOLE(_DATA, _WHOLE, _WHOLE, _WHOLE, _TALLY))(guarded)


def _adopt(function: _Rule) -> None:
    """Let compiled code call a function, and the plain functions that it calls in turn."""
    if not vars(function).get("_pourwright_compiled"):
        vars(function)["_pourwright_compiled"] = True
        register_jitable(boundscheck=True, pipeline_class=CountingCompiler)(function)
        cells = (cell.cell_contents for cell in function.__closure__ or ())
        for other in (*map(function.__globals__.get, _names(function.__code__)), *cells):
            if isinstance(other, FunctionType) and not str(other.__module__).startswith(("numpy", "numba")):
                _adopt(other)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        yield from _names(constant) if isinstance(constant, CodeType) else ()


def _explain(error: Exception, rule: _Rule) -> str:
    """numba's account runs to pages. Its innermost complaint and the first line that it quotes say enough."""
    text, file = _COLOURING.sub("", str(error)), rule.__code__.co_filename
    place = re.search(rf'File "[^"]*{re.escape(Path(file).name)}", line (\d+)', text)
    lines = [line.strip() for line in text[: place.start() if place else None].splitlines()]
    starts = [i + 1 for i, line in enumerate(lines) if "Failed in nopython mode" in line or "specific error" in line]
    cause = " ".join(line for line in lines[starts[-1] if starts else 0 :][:3] if line and "During:" not in line)
    line = place[1] if place else rule.__code__.co_firstlineno
    return f"{file}, line {line}: {cause[:240].rstrip('.') or type(error).__name__}"
