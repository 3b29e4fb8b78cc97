"""The verdicts that a pack's stored results prove with no search, and the levels that have yet to be looked at."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from ..core.game.interface import AnyGame
from ..core.game.verdict import Verdict
from ..core.pack.model import Level
from ..core.pack.stored_results import RATED_FOR, trusted_facts
from ..solver.results import stored_verdict
from ..solver.search.budget import Watcher, unwatched
from .level_memo import LevelMemo

_MOST_AT_ONCE = 1000


class StoredVerdicts:
    """For one game. A job may call `read`."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.facts = LevelMemo(partial(trusted_facts, game))
        self.unread: dict[str, Level] = {}  # by id

    def queue(self, levels: Iterable[Level]) -> list[Level]:
        """Gives back those that have nothing stored which could prove a verdict."""
        others = []
        for level in levels:
            if level.solution and RATED_FOR in (level.difficulty or ()):
                self.unread[level.id] = level
            else:
                self.unread.pop(level.id, None)
                others.append(level)
        return others

    def next_batch(self) -> list[Level]:
        return [*islice(self.unread.values(), _MOST_AT_ONCE)]

    def tick_off(self, level: Level) -> None:
        """Unless it has been edited since."""
        if self.unread.get(level.id) is level:
            del self.unread[level.id]

    def of(self, level: Level) -> Verdict | None:
        return stored_verdict(self._game, level, self.facts.of(level))

    def read(
        self, levels: Sequence[Level], seconds: float, watch: Watcher = unwatched
    ) -> Iterator[tuple[Level, Verdict | None]]:
        """The first level, and as many more as fit in this much of the thread's time."""
        deadline = time.thread_time() + seconds
        for level in levels:
            watch(0.0)
            yield level, self.of(level)
            if time.thread_time() > deadline:
                return
