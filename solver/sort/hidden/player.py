"""The careful player. They are given views and random numbers, and never a board."""

from collections import Counter
from collections.abc import Sequence
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from ....core.game.editing import Spot
from ....core.runtime.rng import Rng
from ....core.sort.level import Move
from ...search.budget import Meter, OutOfBudget
from ...search.states import FOUND, PAUSED
from ..special import encoding as m
from ..special.moves import check
from ..special.solving import is_relaxable
from . import planner as t
from .view import UNKNOWN, View, any_world, unknown_slots
from .winnability import WORK, new_judge
from .worlds import UNSEEN, new_worlds

Hand = tuple[int, ...]  # a colour id for each of the player's `spots`

WORLDS = 32  # that a choice is tried in

_DEALS = 1024  # at most, to find them
_SLICE = 2000  # positions between looks at the meter
_CALL_WORK = 50_000  # Python's, round one call of the kernel


class Thought(NamedTuple):
    run: tuple[Move, ...]  # with the quantities that the player expects; empty if they see no way on
    kept: list[Hand]  # the winnable worlds that it keeps so
    lost: list[Hand]  # and the others
    sure: bool  # no search was cut short


class Player:
    def __init__(self, view: View, meter: Meter) -> None:
        """Raises RulesFailed."""
        self._start, self._meter, self._profile = view, meter, view.board.profile
        self.spots = [Spot(index, slot) for index, tube in enumerate(view.board.tubes) for slot in unknown_slots(tube)]
        self._worlds = worlds = new_worlds(view, t.MOST_WORLDS, meter)
        symmetry = not (self._profile and self._profile.reads_positions)
        self._judge = new_judge(worlds, relaxable=is_relaxable(any_world(view)), symmetry=symmetry)
        self._mind = t.new_mind(worlds, _DEALS)
        self._ids = worlds.coded.colours[:, m.ID]
        self._numbers = {colour: number for number, colour in enumerate(self._ids.tolist())}
        self.restart(Rng(0))

    def restart(self, rng: Rng) -> None:
        """Forget the game before."""
        self._rng, self._view = rng, self._start
        self._known = [UNKNOWN] * len(self.spots)
        self._missing = Counter(self._start.missing)
        self._history: list[int] = []  # each tap's source, target and quantity
        self._learn()

    def _learn(self) -> None:
        self.loose = [index for index, colour in enumerate(self._known) if colour == UNKNOWN]  # indexes of `spots`
        veils = dict(self.spots[index] for index in self.loose)
        self._worlds.veils[:] = [veils.get(tube, -1) for tube in range(len(self._worlds.veils))]

    @property
    def knows_all(self) -> bool:
        """Whether every hidden colour is known, by sight or by counting."""
        return len(+self._missing) < 2

    def see(self, source: int, target: int, view: View) -> bool:
        """Take in the view after a tap, which may have been refused. Whether it shows a unit that was unknown."""
        tubes, told = view.board.tubes, False
        self._history += source, target, len(tubes[target].units) - len(self._view.board.tubes[target].units)
        self._view = view
        for index in self.loose:
            tube, slot = self.spots[index]
            if tube in (source, target):
                units = tubes[tube].units
                if colour := units[slot] if slot < len(units) else tubes[target].units[-1]:
                    self._known[index], told = colour, True
                    self._missing[colour] -= 1
        if told:
            self._learn()
        return told

    def choose(self) -> tuple[Move, ...]:
        """The taps up to the next that shows something new, blindly if no world looks winnable. Raises OutOfBudget."""
        found = self._think(WORLDS) or (not self._mind.cursor[t.ALIVE] and self._think(WORLDS, blind=True))
        if not found and self._mind.cursor[t.CUT]:
            raise OutOfBudget("the next hidden unit is too many moves away")
        return self._run() if found else ()

    def ponder(self) -> Thought:
        """Like `choose`, but in as many worlds as can be held, and with the worlds that the choice would lose."""
        found, mind = self._think(t.MOST_WORLDS), self._mind
        hands = self._ids[mind.dealt.keys[mind.alive[: mind.cursor[t.ALIVE]]]].tolist()
        kept = int(mind.nodes[mind.cursor[t.BEST], t.KEPT]) if found else 0
        parts = ([tuple(hand) for i, hand in enumerate(hands) if kept >> i & 1 == bit] for bit in (1, 0))
        sure = found and not (mind.cursor[t.DOUBTS] or mind.cursor[t.CUT])
        return Thought(self._run() if found else (), next(parts), next(parts), sure)

    def imagine(self, hand: Hand, taps: Sequence[tuple[int, ...]] = ()) -> bool | None:
        """Whether this hand fits all that was seen, and can be won after these taps. None in doubt."""
        self._ask(hand, (1, 1, 1, 0, False, False), [n for tap in taps for n in (tap[0], tap[1], UNSEEN)])
        return None if self._mind.cursor[t.DOUBTS] else bool(self._mind.cursor[t.ALIVE])

    def _think(self, worlds: int, *, blind: bool = False) -> bool:
        missing, loose = iter(sorted(self._missing.elements())), self.loose
        space = factorial(len(loose)) // prod(map(factorial, self._missing.values()))
        self._mind.loose[: len(loose)], self._mind.rng[0] = loose, self._rng.roll()
        hand = [colour or next(missing) for colour in self._known]
        return self._ask(hand, (worlds, _DEALS, min(space, _DEALS), len(loose), blind, True), [])

    def _ask(self, hand: Sequence[int], orders: tuple[int, ...], future: list[int]) -> bool:
        """`orders` are the first entries of the mind's cursor, and `future` goes on from the history."""
        worlds, judge, mind = self._worlds, self._judge, self._mind
        mind.hand[:] = [self._numbers[colour] for colour in hand]
        mind.cursor[: t.DEALT], mind.cursor[t.DEALT :] = orders, 0
        history = np.array(self._history + future, np.int64).reshape(-1, 3)
        outcome = PAUSED
        while outcome == PAUSED:
            judge.counts[WORK] = 0
            outcome = t.think(worlds, judge, mind, history, _SLICE)
            self._meter.nodes += int(judge.counts[WORK])
            check(worlds.coded, self._profile, self._meter)
            self._meter.spend(_CALL_WORK)
            self._meter.check()
            if not self._meter.nodes_left:
                raise OutOfBudget(f"the careful player ran out of {self._meter.budget.nodes:,} positions")
        return outcome == FOUND

    def _run(self) -> tuple[Move, ...]:
        node, run = int(self._mind.cursor[t.BEST]), []
        while node:
            entry = self._mind.nodes[node].tolist()
            run.append(Move(entry[t.SOURCE], entry[t.TARGET], entry[t.SIGHT] // 4))
            node = entry[t.PARENT]
        return tuple(reversed(run))
