"""Compiling a profile's rules. The kernels call them by address, and so stay cached whatever the profile is."""

import ctypes
import inspect
import re
import threading
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numba
import numpy as np
from llvmlite import ir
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
from ....core.sort.profiles import Profile, did_not_return
from ....core.sort.rule_board import Board
from .loop_counting import MOST_PASSES, CountingCompiler, count_in

_Rule = Callable[..., Any]

# The entries of a tally, which each call of the rules fills in: the passes of their loops, and which rule ran last
PASSES, RULE = 0, 1

_SHEET = _TALLY = types.CPointer(types.int64)
_WHOLE = types.int64
_COLOURING = re.compile(r"\x1b\[[0-9;]*m")


class Rules(NamedTuple):
    """Addresses of `int (sheet, source, target, quantity, tally)`, which is negative if a rule failed; 0 for none."""

    limit: int
    win: int
    owners: tuple[Any, ...] = ()  # the compiled functions, which keep the code at those addresses alive


NO_RULES = Rules(0, 0)

_known: WeakKeyDictionary[Profile, Rules | str] = WeakKeyDictionary()
_compiling = threading.Lock()


class _BoardType(types.Type):
    def __init__(self) -> None:
        super().__init__("Board")


_BOARD = _BoardType()


@register_model(_BoardType)
class _BoardModel(models.StructModel):
    def __init__(self, manager: Any, kind: _BoardType) -> None:
        super().__init__(manager, kind, [("sheet", _SHEET)])


def _itself(method: _Rule) -> _Rule:
    """An overload that has numba compile a `Board` method's own source."""
    return wraps(method)(lambda *arguments, **named: method if _BOARD in (*arguments, *named.values()) else None)


make_attribute_wrapper(_BoardType, "sheet", "_sheet")
overload(len)(_itself(Board.__len__))
for _name, _method in vars(Board).items():
    if inspect.isfunction(_method) and not _name.startswith("__"):
        overload_method(_BoardType, _name)(_itself(_method))


def _board_on(_typing: Any, _sheet: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        board = cgutils.create_struct_proxy(_BOARD)(context, builder)
        board.sheet = arguments[0]
        return board._getvalue()

    return _BOARD(_SHEET), build


def _call(_typing: Any, _address: Any, sheet: Any, _source: Any, _target: Any, _quantity: Any, tally: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data, whole = context.make_array(sheet)(context, builder, arguments[1]).data, ir.IntType(64)
        counts = context.make_array(tally)(context, builder, arguments[5]).data
        kind = ir.FunctionType(whole, [data.type, whole, whole, whole, counts.type])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [data, *arguments[2:5], counts])

    return _WHOLE(_WHOLE, sheet, _WHOLE, _WHOLE, _WHOLE, tally), build


# Kernels inline this file's `call_rule`.
_as_board: Any = intrinsic(_board_on)
call_rule: Any = intrinsic(_call)


def is_compiled(profile: Profile) -> bool:
    return profile in _known


def compiled(profile: Profile) -> Rules:
    """Raises RulesFailed, each time that it is asked."""
    with _compiling:
        if profile not in _known:
            try:
                _known[profile] = _compile(profile)
            except RulesFailed as failure:
                _known[profile] = str(failure)
    if isinstance(rules := _known[profile], str):
        raise RulesFailed(rules)
    return rules


def answer(profile: Profile, sheet: Any, move: tuple[int, int, int] | None) -> tuple[int, int]:
    """What the compiled rules leave of a move, or with None whether the board is won; and the passes of their loops.

    `sheet` is from `sheet_of`. Raises RulesFailed if a rule does not return.
    """
    entry, tally = compiled(profile).owners[move is None], (ctypes.c_int64 * 2)()
    if entry is None:
        return move[2] if move else 0, 0
    found = entry.ctypes(sheet, *(move or (-1, -1, 0)), tally)
    check_returned(profile, tally, winning=move is None)
    return found, tally[PASSES]


def sheet_of(board: Board) -> Any:
    return (ctypes.c_int64 * len(board._sheet))(*board._sheet)


def check_returned(profile: Profile, tally: Any, *, winning: bool) -> None:
    """Raises RulesFailed if the call that left this tally was given up."""
    if tally[PASSES] > MOST_PASSES:
        rules = (profile.win,) if winning and profile.win else (*profile.allow, *profile.cap)
        raise did_not_return(profile, rules[tally[RULE]])


def _compile(profile: Profile) -> Rules:
    chain = None
    for step, rules in ((_allowing, profile.allow), (_capping, profile.cap)):
        for rule in rules:
            chain = _step(profile, rule, step, chain)
    steps = chain, profile.win and _step(profile, profile.win, _winning, None)
    limit, win = (_entry(step) if step else None for step in steps)
    return Rules(limit.address if limit else 0, win.address if win else 0, (limit, win))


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
    def guarded(sheet: Any, source: int, target: int, quantity: int, tally: Any) -> int:
        tally[PASSES] = tally[RULE] = 0
        count_in(tally)
        try:
            found = step(_as_board(sheet), source, target, quantity, tally)
        except Exception:  # noqa: BLE001  # the caller runs the rule again in Python, to report it
            found = -1
        count_in(None)
        return found if tally[PASSES] <= MOST_PASSES else -1

    return numba.cfunc(_WHOLE(_SHEET, _WHOLE, _WHOLE, _WHOLE, _TALLY))(guarded)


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
