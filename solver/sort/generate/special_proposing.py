"""Boards for a tier that has special tubes or custom rules.

Blockers must change the play. Each breaks the shortest solution that the level has without it, and together they make
the level harder: it takes more moves or another extra tube, or the random player loses a third of its chance to win.
"""

from collections.abc import Sequence
from dataclasses import replace

from ....core.curve.model import Slot
from ....core.game.interface import AnyGame, plan_fault
from ....core.game.verdict import Verdict
from ....core.runtime.rng import Rng
from ....core.sort.blockers.base import Draft, Placement
from ....core.sort.blockers.registry import ON_EMPTY
from ....core.sort.level import SortLevel, Tube
from ...generate.proposals import SearchProgress
from ...search.budget import Meter, OutOfBudget, Sampling
from ..rating.special_rating import rate
from ..special.solving import solve
from .placing import random_placement, wanted, with_blockers, without_blockers
from .proposing import Proposer, Tubes
from .reverse_play import unpoured

_BOARDS = 8  # tried for one proposal
_SOLVES = 12  # spent on one board, for each blocker
_RISKIER = 2 / 3
_GUESSES = 12  # for a place where a blocker is in the way of the present solution


class SpecialProposer(Proposer):
    def __init__(self, slot: Slot, rng: Rng, meter: Meter, game: AnyGame) -> None:
        super().__init__(slot, rng, meter)
        self._game, self._settings = game, slot.tier.settings
        self._wanted = wanted(self._settings)
        self._verdicts: dict[SortLevel, Verdict | None] = {}
        self._chances: dict[SortLevel, float] = {}
        self._spent: OutOfBudget | None = None

    def propose(self, progress: SearchProgress[SortLevel]) -> SortLevel | None:
        if sum(kind in ON_EMPTY for kind in self._wanted) > self._empty:
            return None
        even = progress.puzzle is None or self._is_dealt(progress.puzzle)
        before, placed = without_blockers(progress.puzzle) if progress.puzzle and even else (None, [])
        for _ in range(_BOARDS):
            board = super().propose(progress._replace(puzzle=before)) if even else None
            even = board is not None or before is not None
            if board is None and (even or (board := self._unpoured()) is None):
                break
            like = before if before and len(before.tubes) == len(board.tubes) else None
            board = self._with_hidden_units(board, like)
            if board and (level := self._add_blockers(board, [*placed] if like else [])):
                return level
        if self._spent:
            raise self._spent
        return None

    def _is_dealt(self, level: SortLevel) -> bool:
        """Whether its tubes were full or empty before any blocker came."""
        uneven = any(0 < len(tube.units) < level.capacity for tube in level.tubes)
        return bool(self._settings["pourInOnlyTubes"]) or not uneven

    def _unpoured(self) -> SortLevel | None:
        if not self._game.profile_name or self._settings["pourInOnlyTubes"]:
            return None
        colours = range(1, self._rng.pick(self._sizes) + 1)
        finished = self._level([(colour,) * self._like.capacity for colour in colours])
        position = unpoured(self._game.rules.start(finished), self._rng)
        return position and replace(position, profile=None)

    def _level(self, tubes: Tubes) -> SortLevel:
        level, settings = super()._level(tubes), self._settings
        first = min(settings["taggedTubes"], len(tubes))
        last = len(level.tubes) - min(settings["taggedEmpty"], self._empty)
        tagged = [Tube(tube.units, int(not first <= index < last)) for index, tube in enumerate(level.tubes)]
        if (profile := self._game.rules.as_painted(level).profile) and profile.reads_positions:
            full, empty = len(tubes), self._empty  # where places matter, the empty tubes are spread among the others
            places = [(i + 0.5) / full for i in range(full)] + [(i + 0.5) / empty for i in range(empty)]
            tagged = [tagged[index] for index in sorted(range(len(tagged)), key=places.__getitem__)]
        return replace(level.with_tubes(tagged), hidden_stops=settings["hiddenStopsPour"])

    def _wins(self, level: SortLevel) -> bool:
        return self._solved(level) is not None if self._game.profile_name else super()._wins(level)

    def _solved(self, level: SortLevel) -> Verdict | None:
        """None unless it has a shortest solution, of a move or more, with the extra tubes that the tier allows."""
        if level not in self._verdicts:
            position, meter = self._game.rules.start(replace(level, boosters=self._boosters)), self._meter
            try:
                verdict = solve(position, meter.for_one(meter.budget.nodes))
            except OutOfBudget as spent:
                if self._spent and not any(self._verdicts.values()):  # boards of this size are too much
                    raise
                verdict, self._spent = None, OutOfBudget(str(spent))
            self._verdicts[level] = verdict if verdict and verdict.shortest and verdict.plan else None
            meter.check()
        return self._verdicts[level]

    def _with_hidden_units(self, board: SortLevel, like: SortLevel | None) -> SortLevel | None:
        """In the same slots as `like`, if given. None if they have one colour, which counting would give away."""
        if not (percent := self._settings["hiddenPercent"]):
            return board
        if like:
            spots = [(index, slot) for index, tube in enumerate(like.tubes) for slot in tube.hidden]
        else:
            spots = [(index, slot) for index, tube in enumerate(board.tubes) for slot in range(len(tube.units) - 1)]
            self._rng.shuffle(spots)
            spots = sorted(spots[: max(2, round(len(spots) * percent / 100))])
        if len({board.tubes[index].units[slot] for index, slot in spots}) < 2:
            return None
        hidden = [tuple(slot for tube, slot in spots if tube == index) for index in range(len(board.tubes))]
        return board.with_tubes([replace(tube, hidden=slots) for tube, slots in zip(board.tubes, hidden, strict=True)])

    def _add_blockers(self, board: SortLevel, placed: list[Placement]) -> SortLevel | None:
        """Add blockers one at a time, beginning with those of the board before, and move any that prove idle."""
        if (bare := self._solved(board)) is None or not self._wanted:
            return bare and board
        for _ in range(_SOLVES * len(self._wanted)):
            level = with_blockers(board, placed)
            if (verdict := self._solved(level)) is None:
                placed.pop()
            elif missing := self._missing_kind(placed):
                if new := self._blocker_in_the_way(missing, board, placed, verdict):
                    placed.append(new)
                elif placed:
                    placed.pop(self._rng.below(len(placed)))
            elif not self._is_harder(level, verdict, board, bare):
                placed.pop(self._rng.below(len(placed)))
            elif idle := next((each for each in placed if self._is_idle(each, board, placed)), None):
                placed.remove(idle)
            else:
                return level
        return None

    def _is_harder(self, level: SortLevel, verdict: Verdict, board: SortLevel, bare: Verdict) -> bool:
        if (verdict.boosters, len(verdict.plan)) > (bare.boosters, len(bare.plan)):
            return True
        return self._chance(level, verdict) < _RISKIER * self._chance(board, bare)

    def _chance(self, level: SortLevel, verdict: Verdict) -> float:
        if level not in self._chances:
            sampling, meter = Sampling(self._settings["playouts"]), self._meter.for_one(self._meter.budget.nodes)
            self._chances[level] = rate(self._game.rules.start(level), verdict, sampling, meter)["winChance"]
        return self._chances[level]

    def _missing_kind(self, placed: Sequence[Placement]) -> str:
        have = [blocker.quota for blocker in placed]
        return next((kind for kind in self._wanted if have.count(kind) < self._settings[kind]), "")

    def _breaks(self, level: SortLevel, verdict: Verdict) -> bool:
        return bool(plan_fault(self._game, self._game.rules.start(level), verdict.plan))

    def _blocker_in_the_way(
        self, kind: str, board: SortLevel, placed: list[Placement], verdict: Verdict
    ) -> Placement | None:
        for _ in range(_GUESSES):
            new = random_placement(kind, Draft(board, placed, len(verdict.plan), self._rng))
            if new and self._breaks(with_blockers(board, [*placed, new]), verdict):
                return new
        return None

    def _is_idle(self, blocker: Placement, board: SortLevel, placed: Sequence[Placement]) -> bool:
        without = self._solved(with_blockers(board, [other for other in placed if other != blocker]))
        return without is None or not self._breaks(with_blockers(board, placed), without)
