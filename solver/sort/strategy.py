"""Sort's solver, as the shell sees it. Each part is imported on first use."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

from ...core.curve.facts import HIDDEN_SHARE
from ...core.curve.model import Slot
from ...core.game.fairness import Fairness
from ...core.game.interface import AnyGame
from ...core.game.verdict import Verdict
from ...core.pack.model import Pack
from ...core.players.audience import Player
from ...core.players.simulation import Games
from ...core.runtime.errors import RulesFailed
from ...core.runtime.rng import Rng
from ...core.sort.blockers.renumbering import with_order, with_stored_places
from ...core.sort.game import SORT
from ...core.sort.hiding import hidden_share
from ...core.sort.level import SortLevel
from ...core.sort.rules import sorts_unaided
from ...core.sort.tiers import asks_for_special, colour_range, layout_of
from ..generate.proposals import SearchProgress
from ..search.budget import Meter, Sampling, Trial
from ..strategy import Strategy
from .edits import SortEdits
from .generate import advice, finishing
from .generate.variety import Look, Looks
from .standard import solving as standard

_HASTE = 4  # a weight, with which a search still sees every position before it gives up


class SortStrategy(Strategy[SortLevel, SortLevel]):
    def __init__(self, game: AnyGame | None = None, look: Look | None = None) -> None:
        self._game, self._look = game or SORT, look or Look()
        self.edits = SortEdits(self._game)

    def under(self, game: AnyGame) -> "SortStrategy":
        return self if game is self._game else SortStrategy(game)

    def prepare(self, position: SortLevel) -> None:
        if self._game.rules_fault:
            raise RulesFailed(self._game.rules_fault)
        if position.profile:
            from .special.compiled_rules import compiled

            compiled(position.profile)

    def search(self, position: SortLevel, meter: Meter) -> Verdict:
        if position.standard:
            return standard.solve(position, meter)
        with meter.stopped():
            from .special.solving import solve

        return solve(position, meter)

    def checked_verdict(self, puzzle: SortLevel, meter: Meter) -> Verdict | None:
        return standard.checked_verdict(puzzle, meter) if self._is_plain(puzzle) else None

    def wins_unaided(self, puzzle: SortLevel, plan: Sequence[Any]) -> bool:
        return self._is_plain(puzzle) and sorts_unaided(puzzle, plan)

    def _is_plain(self, puzzle: SortLevel) -> bool:
        """Under the standard rules alone, and valid if its units are."""
        return not (self._game.profile_name or puzzle.boosters < 0 or puzzle.half_placed) and puzzle.standard

    def can_win(self, position: SortLevel, meter: Meter) -> bool:
        if position.standard:
            return standard.can_win(position, meter)
        meter.budget = replace(meter.budget, weight=_HASTE)
        return super().can_win(position, meter)

    def play_work(self, position: SortLevel) -> int:
        units = sum(len(tube.units) for tube in position.tubes)
        return 20_000 + (1_000 if position.standard else 4_000) * len(position.tubes) + 30 * units

    def rate(self, puzzle: SortLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
        """It rates the board: a move limit counts only through the verdict, as where it takes an extra tube."""
        position = self._game.rules.start(puzzle)
        if (position := position if position.move_limit is None else replace(position, move_limit=None)).standard:
            from .rating.standard_rating import rate

            return rate(position, verdict, sampling, meter)
        from .rating.special_rating import rate

        facts, share = rate(position, verdict, sampling, meter), hidden_share(position)
        return facts | {HIDDEN_SHARE: share} if share else facts

    def play_games(self, puzzle: SortLevel, player: Player, games: int, seed: int, meter: Meter) -> Games:
        with meter.stopped():
            self.prepare(position := self._game.rules.start(puzzle))
            from .players.games import play_games

        return play_games(replace(position, move_limit=None), player, games, seed, meter)

    def hides(self, puzzle: SortLevel) -> bool:
        if any(slot < len(tube.units) - 1 for tube in puzzle.tubes for slot in tube.hidden):
            return True
        start = self._game.rules.start(puzzle) if any(tube.covered for tube in puzzle.tubes) else puzzle
        return any(tube.covered and tube.units for tube in start.tubes)

    def fairness(self, puzzle: SortLevel, verdict: Verdict, trial: Trial, meter: Meter) -> Fairness | None:
        if not self.hides(puzzle):
            return None
        with meter.stopped():
            self.prepare(position := self._game.rules.start(puzzle))
        from .hidden.games import fairness

        return fairness(position, verdict, trial, meter)

    def fairness_advice(self, slot: Slot) -> str:
        return advice.for_fairness(slot)

    def size(self, slot: Slot) -> Hashable:
        """A layout decides which blockers fit, but has no bearing on plain boards."""
        return colour_range(slot), layout_of(slot) if asks_for_special(slot) else ""

    def varied(self, pack: Pack, pattern: int, seed: int) -> Callable[[Slot], Sequence["SortStrategy"]]:
        looks = Looks(self._game, pack, pattern, seed)
        return lambda slot: [SortStrategy(self._game, look) for look in looks.of(slot)]

    def propose(self, slot: Slot, progress: SearchProgress[SortLevel], rng: Rng, meter: Meter) -> SortLevel | None:
        """Proposers number colours from 1. A board has its own before it is rated, so its results are its own too."""
        progress = progress._replace(puzzle=progress.puzzle and self._look.unpainted(progress.puzzle))
        level = self._proposed(slot, progress, rng, meter)
        return level and self._look.painted(level)

    def _proposed(self, slot: Slot, progress: SearchProgress[SortLevel], rng: Rng, meter: Meter) -> SortLevel | None:
        if slot.role.tutorial:
            from .generate.teaching import tutorial_board

            return tutorial_board(slot, rng)
        if self._game.profile_name or asks_for_special(slot):
            from .generate.special_proposing import SpecialProposer

            return SpecialProposer(slot, self._look, rng, meter, self._game).propose(progress)
        from .generate.proposing import Proposer

        return Proposer(slot, self._look, rng, meter).propose(progress)

    def teaches(self, slot: Slot, puzzle: SortLevel, meter: Meter) -> bool:
        from .generate.teaching import teaches

        return teaches(self._game, slot, puzzle, meter)

    def finished(self, slot: Slot, puzzle: SortLevel, verdict: Verdict) -> SortLevel:
        return finishing.finished(puzzle, slot, self._look, len(verdict.plan))

    def plain(self, puzzle: SortLevel) -> SortLevel:
        """One more ordinary empty tube does not make a new puzzle, and nor does another layout."""
        if puzzle.standard and not puzzle.half_placed:
            tubes = tuple([tube for tube in puzzle.tubes if tube.units])
            return SortLevel(puzzle.capacity, puzzle.mode, tubes, puzzle.boosters, puzzle.hidden_stops)
        named = {*puzzle.goal, *(index for tube in puzzle.tubes if tube.gate for index in tube.gate.watched)}
        kept = [index for index, tube in enumerate(puzzle.tubes) if tube.units or tube.special or index in named]
        # Tubes that keep their places keep their neighbours, and so plaster goes on watching the same ones.
        return with_order(with_stored_places(puzzle) if named else puzzle, kept).as_played

    def advice(self, slot: Slot, gap: float | None) -> str:
        if gap is None:
            return advice.for_no_board(slot, has_profile=bool(self._game.profile_name))
        return advice.for_gap(slot, gap)
