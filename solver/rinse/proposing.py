"""Boards for the generator to try. Each has a shortest plan of the length asked for, to which every piece matters."""

from dataclasses import replace

from ...core.curve import Slot
from ...core.dice import Dice
from ...core.rinse import things
from ...core.rinse.edits import with_cells
from ...core.rinse.level import AIR, RinseLevel
from ...core.rinse.pieces import Layout, Piece, lay_out, with_mud
from ...core.rinse.problems import sealed_grime
from ...core.rinse.rules import grime, play, start
from ...core.rinse.soiling import soiled
from ...core.rinse.tiers import is_silhouette, pour_range
from ..budget import Meter, OutOfBudget, Sampling
from ..strategy import Lead
from .orders import failures
from .shortest import Search

_TRIES = 250  # boards laid out for one proposal
_FIRST_NODES = 3000  # doubling as boards fail. A few large searches would otherwise take most of the time
_USUAL_SCORES = (7, 25, 38, 52, 62, 69, 77, 81, 84, 86, 88, 89)  # by pours, roughly; only a first guess rests on it


class Proposer:
    def __init__(self, slot: Slot, dice: Dice, meter: Meter) -> None:
        self._slot, self._settings, self._dice, self._meter = slot, slot.tier.settings, dice, meter
        self._nodes = _FIRST_NODES

    def propose(self, lead: Lead[RinseLevel]) -> RinseLevel | None:
        """Always a fresh board: one grime more or less can make a level trivial or unsolvable."""
        pours = self._pours(lead)
        for tried in range(_TRIES):
            self._meter.check()
            layout, planned = self._layout(), pours + (pours > 3) * (tried % 2)  # a long plan often has a pour to spare
            level = layout and soiled(replace(layout.level, tank=planned), self._dice, self._meter.check)
            self._nodes = min(_FIRST_NODES << tried // 12, self._meter.budget.nodes)
            try:
                if layout and level and self._passes(replace(level, tank=pours), layout.pieces):
                    return replace(level, tank=pours + self._settings["slack"])
            except OutOfBudget:
                if self._nodes == self._meter.budget.nodes:
                    raise
        return None

    def _pours(self, lead: Lead[RinseLevel]) -> int:
        """The length whose usual score is nearest the aim, with a neighbour now and then."""
        lengths = pour_range(self._slot)
        if lead.puzzle is None:
            wanted = min(lengths, key=lambda pours: abs(_USUAL_SCORES[pours - 1] - self._slot.aim.centre)) - lead.stale
        else:
            wanted = lead.puzzle.tank - self._settings["slack"]
            wanted += self._dice.pick((0, 1, 1) if abs(lead.gap) > 4 else (0, 0, 1, -1)) * (1 if lead.gap > 0 else -1)
        return max(lengths[0], min(wanted, lengths[-1]))

    def _layout(self) -> Layout | None:
        slot, width, height = self._slot, self._settings["width"], self._settings["height"]
        if not is_silhouette(slot):
            return lay_out(width, height, self._settings, self._dice)
        names = things.fitting(width, height)
        if not names:
            return None
        hands = min(slot.tier.levels, len(names))  # dealt out like cards, so that neighbours get different things
        name = self._dice.pick(names[slot.place % hands :: hands])
        return with_mud(Layout(things.board_of(name, width, height)), self._settings["mud"], self._dice)

    def _passes(self, level: RinseLevel, pieces: tuple[Piece, ...]) -> bool:
        plan = self._shortest(level)
        if plan is None or len(plan) != level.tank:
            return False
        if len(plan) > 1 and not any(failures(start(level), plan, Sampling(), self._meter)):
            return False
        return all(self._matters(level, plan, piece) for piece in pieces)

    def _matters(self, level: RinseLevel, plan: tuple[int, ...], piece: Piece) -> bool:
        """Without it, the plan would not wash the board, or would not be a shortest one."""
        other = with_cells(level, ((cell, piece.otherwise) for cell in piece.cells))
        if piece.otherwise != AIR:  # filling a bath buries what was in it, which is not the bath's doing
            other = with_cells(other, ((cell, piece.otherwise) for cell in sealed_grime(other.rows)))
        return grime(play(start(other), plan)) > 0 or self._shortest(replace(other, tank=len(plan) - 1)) is not None

    def _shortest(self, level: RinseLevel) -> tuple[int, ...] | None:
        return Search(start(level), self._meter.for_one(self._nodes)).run()
