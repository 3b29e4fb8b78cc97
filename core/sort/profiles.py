"""Custom rules, as a plug-in declares them and as play runs them. The solver compiles the same functions."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, TypeVar

from ..runtime.errors import RulesFailed
from ..runtime.plugins import describe_failure
from ..runtime.watchdog import DidNotReturn, Watchdog, may_loop
from .rule_board import Board

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Profile:
    """A named set of rules that a sort pack can select. They narrow the standard moves, and may replace the win.

    Each rule must depend on nothing but its arguments.
    """

    name: str
    _: KW_ONLY
    allow: Sequence[Callable[[Board, int, int], bool]] = ()  # (board, source, target): False refuses the move
    cap: Sequence[Callable[[Board, int, int], int]] = ()  # the most units that the move may carry; 0 refuses it
    win: Callable[[Board], bool] | None = None
    about: str = ""
    reads_positions: bool = True  # False promises that the order of the tubes changes no answer
    reads_colors: bool = True  # False promises that renaming the colours changes no answer

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and self.name and self.name == self.name.strip()):
            raise ValueError("a profile's name must be text, with no space at either end")
        for role in ("allow", "cap"):
            if callable(rules := getattr(self, role)):
                raise TypeError(f"{role} takes a list of functions: write {role}=[{getattr(rules, '__name__', '…')}]")
            object.__setattr__(self, role, tuple(rules))
        for rule in (*self.allow, *self.cap):
            _check(rule, "board", "source", "target")
        if self.win is not None:
            _check(self.win, "board")


def _check(rule: Callable[..., Any], *arguments: str) -> None:
    if not inspect.isfunction(rule):
        raise TypeError(f"a rule must be a plain Python function, not {type(rule).__name__}")
    try:
        inspect.signature(rule).bind(*arguments)
    except TypeError:
        raise TypeError(f"{rule.__name__} must take ({', '.join(arguments)})") from None


def limit(profile: Profile, board: Board, source: int, target: int, quantity: int) -> tuple[int, str]:
    """What the rules leave of a move that the standard ones allow; if nothing, why. Raises RulesFailed."""
    for rule in profile.allow:
        if not _run(profile, rule, bool, board, source, target):
            return 0, _refusal(rule)
    for rule in profile.cap:
        quantity = _run(profile, rule, partial(_capped, quantity), board, source, target)
        if quantity == 0:
            return 0, _refusal(rule)
    return quantity, ""


def _capped(quantity: int, cap: float) -> int:
    return int(max(0, min(quantity, cap)))


def is_won(profile: Profile, board: Board) -> bool:
    """For a profile with a win of its own. Raises RulesFailed."""
    assert profile.win
    return _run(profile, profile.win, bool, board)


def _run(profile: Profile, rule: Callable[..., Any], kind: Callable[[Any], T], *arguments: Any) -> T:
    try:
        if not may_loop(rule):
            return kind(rule(*arguments))
        with Watchdog(rule):
            return kind(rule(*arguments))
    except DidNotReturn:
        raise did_not_return(profile, rule) from None
    except (Exception, SystemExit) as error:  # a plug-in's boundary
        cause = describe_failure(error, rule.__code__.co_filename)
        raise RulesFailed(f'the rule "{rule.__name__}" of the profile "{profile.name}" failed: {cause}') from error


def did_not_return(profile: Profile, rule: Callable[..., Any]) -> RulesFailed:
    place = f"{rule.__code__.co_filename}, line {rule.__code__.co_firstlineno}"
    return RulesFailed(
        f'the rule "{rule.__name__}" of the profile "{profile.name}" did not return: '
        f"{place}: look for a loop that never ends"
    )


def _refusal(rule: Callable[..., Any]) -> str:
    """The first line of a rule's docstring is what the player is told."""
    lines = (rule.__doc__ or "").strip().splitlines()
    return lines[0].rstrip(". ") if lines else f"the rule {rule.__name__} refuses this move"
