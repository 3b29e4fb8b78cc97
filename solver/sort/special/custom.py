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

from ....core.errors import RulesFailed
from ....core.sort.board import Board
from ....core.sort.profiles import Profile

_Rule = Callable[..., Any]

_SHEET = types.CPointer(types.int64)
_WHOLE = types.int64
_COLOURING = re.compile(r"\x1b\[[0-9;]*m")


class Rules(NamedTuple):
    """Addresses of `int (sheet, source, target, quantity)`, which is negative if a rule raised; 0 for no rule."""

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


def _call(_typing: Any, _address: Any, sheet: Any, _source: Any, _target: Any, _quantity: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data, whole = context.make_array(sheet)(context, builder, arguments[1]).data, ir.IntType(64)
        kind = ir.FunctionType(whole, [data.type, whole, whole, whole])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [data, *arguments[2:]])

    return _WHOLE(_WHOLE, sheet, _WHOLE, _WHOLE, _WHOLE), build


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


def answer(rules: Rules, board: Board, move: tuple[int, int, int] | None) -> int:
    """What the compiled rules leave of a move; with None, whether the board is won."""
    entry = rules.owners[move is None]
    if entry is None:
        return move[2] if move else 0
    sheet = (ctypes.c_int64 * len(board._sheet))(*board._sheet)
    return entry.ctypes(sheet, *(move or (-1, -1, 0)))


def _compile(profile: Profile) -> Rules:
    chain = None
    for step, rules in ((_allowing, profile.allow), (_capping, profile.cap)):
        for rule in rules:
            chain = _step(profile, rule, step, chain)
    steps = chain, profile.win and _step(profile, profile.win, _winning, None)
    limit, win = (_entry(step) if step else None for step in steps)
    return Rules(limit.address if limit else 0, win.address if win else 0, (limit, win))


def _allowing(rule: _Rule) -> _Rule:
    return lambda board, source, target, quantity: quantity if rule(board, source, target) else 0


def _capping(rule: _Rule) -> _Rule:
    return lambda board, source, target, quantity: np.int64(max(0, min(quantity, rule(board, source, target))))


def _winning(rule: _Rule) -> _Rule:
    return lambda board, _source, _target, _quantity: 1 if rule(board) else 0


def _step(profile: Profile, rule: _Rule, wrap: Callable[[_Rule], _Rule], before: _Rule | None) -> _Rule:
    """The rule, asked about whatever the rules before it leave of a move."""
    signature = _WHOLE(_BOARD, _WHOLE, _WHOLE, _WHOLE)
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

    def both(board: Board, source: int, target: int, quantity: int) -> int:
        quantity = before(board, source, target, quantity)
        return own(board, source, target, quantity) if quantity else 0

    return numba.njit(signature)(both)


def _entry(step: _Rule) -> Any:
    def guarded(sheet: Any, source: int, target: int, quantity: int) -> int:
        try:
            return step(_as_board(sheet), source, target, quantity)
        except Exception:  # noqa: BLE001  # the caller runs the rule again in Python, to report it
            return -1

    return numba.cfunc(_WHOLE(_SHEET, _WHOLE, _WHOLE, _WHOLE))(guarded)


def _adopt(function: _Rule) -> None:
    """Let compiled code call a function, and the plain functions that it calls in turn."""
    if not vars(function).get("_pourwright_compiled"):
        vars(function)["_pourwright_compiled"] = True
        register_jitable(boundscheck=True)(function)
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
