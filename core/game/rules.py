"""What the shell needs from a game's rules."""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import Protocol, TypeVar

from ..colour.palette import Palette
from .editing import Problem

P = TypeVar("P", contravariant=True)  # a puzzle: a level's board and rules, as it is edited and saved
S = TypeVar("S")  # a position in play, which carries all that the rules need
M = TypeVar("M")  # a move


class PlayState(Enum):
    PLAYING = auto()
    WON = auto()
    STUCK = auto()  # no legal move is left


class Rules(Protocol[P, S, M]):
    def problems(self, puzzle: P, palette: Palette) -> Sequence[Problem]: ...

    def start(self, puzzle: P) -> S: ...

    def as_painted(self, puzzle: P) -> S:
        """The board as the editor shows it, before whatever happens on loading, such as water settling."""
        return self.start(puzzle)

    def play(self, position: S, moves: Sequence[M]) -> S:
        """Raises IllegalMove at the first move that the rules refuse."""
        ...

    def moves(self, position: S) -> Sequence[M]:
        """The legal moves of a position that is neither won nor stuck. Raises RulesFailed."""
        ...

    def play_state(self, position: S) -> PlayState:
        """Custom rules that fail leave a position stuck, and `why_stuck` says so."""
        ...

    def strict_play_state(self, position: S) -> PlayState:
        """Like `play_state`, but raises RulesFailed if custom rules fail."""
        return self.play_state(position)

    def why_stuck(self, position: S) -> str: ...

    def signature(self, position: S) -> Hashable:
        """Equal only for positions of one level that play alike."""
        return position

    def fingerprint(self, puzzle: P) -> Hashable:
        """Equal for levels that are the same puzzle, and seldom otherwise."""
        ...

    def same_puzzle(self, one: P, other: P) -> bool:
        return self.fingerprint(one) == self.fingerprint(other)
