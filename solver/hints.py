"""Hints for a session: from a known route while the player is on one, otherwise from a search."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ..core.game.boosters import boosters_due, boosters_for
from ..core.game.interface import plan_fault
from ..core.game.rules import PlayState
from ..core.game.session import Session
from ..core.game.verdict import Status, Verdict


class Advice(Enum):
    MOVE = auto()
    BOOST = auto()  # the next move needs a booster first
    WON = auto()
    LOST = auto()  # proved
    UNKNOWN = auto()  # out of budget


@dataclass(frozen=True, slots=True)
class Hint:
    advice: Advice
    move: Any = None
    moves_left: int = 0
    reason: str = ""
    boosters: int = 0  # proved to be needed from here


class HintFinder:
    def __init__(self, session: Session, stored: Sequence[Any] | None = None) -> None:
        """A stored solution is followed only if it wins."""
        self._session = session
        game = session.game
        wins = stored and not plan_fault(game, game.rules.start(session.puzzle), stored)
        self._stored: tuple[Any, ...] = tuple(stored) if stored and wins else ()
        self._searched: tuple[Any, ...] = ()  # from the start of the level, like the stored one
        self._searched_after = 0  # how many of its first moves are the player's own, and so not to be advised

    def known(self) -> Hint | None:
        """The hint if it needs no search. Otherwise solve the session's position and call `learn`."""
        session = self._session
        if session.play_state is PlayState.WON:
            return Hint(Advice.WON)
        made = session.moves
        for route, after in ((self._stored, 0), (self._searched, self._searched_after)):
            if after <= len(made) < len(route) and route[: len(made)] == made:
                game, rest = session.game, route[len(made) :]
                advice = Advice.BOOST if boosters_due(game, session.position, rest) else Advice.MOVE
                needed = boosters_for(game, session.position, rest) if route is self._searched else 0
                return Hint(advice, rest[0], len(rest), boosters=needed)
        return None

    def learn(self, verdict: Verdict) -> Hint:
        """`verdict` must be about the session's present position."""
        if verdict.solvable:
            self._searched, self._searched_after = self._session.moves + verdict.plan, len(self._session.moves)
        failure = Advice.LOST if verdict.status is Status.UNSOLVABLE else Advice.UNKNOWN
        return self.known() or Hint(failure, reason=verdict.reason)
