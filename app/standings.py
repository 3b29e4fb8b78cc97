"""Gathers what the services know of a level, for the pack list and the table."""

from ..core.pack.model import Level
from ..core.pack.observed import observed
from ..core.pack.standing import Standing, standing_of
from .document import Document
from .estimates import Estimates
from .fairness import Fairnesses
from .level_memo import LevelMemo
from .verdicts import Verdicts


class Standings:
    def __init__(self, document: Document, verdicts: Verdicts, estimates: Estimates, fairness: Fairnesses) -> None:
        self._document, self._verdicts, self._estimates, self._fairness = document, verdicts, estimates, fairness
        self._observed = LevelMemo(lambda level: observed(document.game, level))

    def of(self, level: Level) -> Standing:
        """With no work."""
        pack, played = self._document.pack, self._observed.of(level)
        score, estimate = self._verdicts.score_of(level), self._estimates.of(level)
        par = len(verdict.plan) if (verdict := self._verdicts.of(level)) else len(level.solution or ())
        return standing_of(
            pack.seating, pack.rows.get(level.id, -1), score, estimate, played, self._fairness.of(level), par
        )
