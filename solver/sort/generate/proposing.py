"""Boards for the generator to try. Each can be won, and none starts with a finished tube."""

from functools import lru_cache

from ....core.curve.model import Slot
from ....core.runtime.rng import Rng
from ....core.sort.edits import dealt_units
from ....core.sort.level import Mode, SortLevel, Tube
from ....core.sort.tiers import has_room
from ...generate.proposals import SearchProgress
from ...search.budget import Meter
from ...search.states import EXHAUSTED, FOUND
from ..standard.borders import winning_order
from ..standard.shortest import Search
from ..standard.solving import with_empty
from ..standard.stacks import encode
from ..standard.workspace import workspace_for
from . import shapes
from .shapes import Tubes
from .variety import Look

_POINTS_PER_COLOUR = 5.0  # roughly, with tubes of 4 and two empty; only a first guess rests on it
_POINTS_PER_SMALL_COLOUR = 4.5  # the same, up to about seven colours
_SCORE_OF_THREE = 16.0
_POINTS_PER_SWAP = 3.0  # about the most that one swap gains
_DEALS = 12  # before turning to a scramble
_SWAPS = 30  # tried for one change

_tube = lru_cache(maxsize=2**12)(Tube)  # a climb's boards have most of their tubes in common


class Proposer:
    def __init__(self, slot: Slot, look: Look, rng: Rng, meter: Meter) -> None:
        settings = slot.tier.settings
        self._slot, self._look, self._rng, self._meter = slot, look, rng, meter
        self._sizes, self._empty = look.sizes(slot), settings["emptyLocations"]
        self._like = SortLevel(settings["capacity"], Mode(settings["mode"]), (), settings["maxExtraLocations"])
        self._boosters = min(self._like.boosters, 8) if settings["allowBooster"] else 0

    def propose(self, progress: SearchProgress[SortLevel]) -> SortLevel | None:
        """Far from the aim, change the colour count; near it, swap units; in a rut, deal again."""
        if progress.puzzle is None:
            return self._fresh(self._first_size(progress.stale))
        tubes = [tube.units for tube in progress.puzzle.tubes if tube.units]
        colours = len(set[int]().union(*tubes))
        size = self._size(colours + progress.gap / _POINTS_PER_COLOUR / (1 + progress.stale // 2))
        if progress.stale % 10 == 9:
            return self._fresh(self._size(colours + self._sizes.step * (1 if progress.gap > 0 else -1)))
        if size != colours and progress.stale % 2 == 0:
            return self._fresh(size)
        # On a large board one swap barely lowers the score, so a long way down is taken in strides.
        stride = int(min(-progress.gap / _POINTS_PER_SWAP, len(tubes) / 2) / (1 + progress.stale // 8))
        changed = tubes
        for _ in range(1 + (self._rng.below(stride) if stride > 1 else 0)):
            changed = self._changed(changed, progress) or changed
        return None if changed == tubes else self._level(changed)

    def _first_size(self, failures: int) -> int:
        """A guess from the aim. Its boards may be used up or too large to solve, so each failure looks wider."""
        usual = 3 + (self._slot.aim.centre - _SCORE_OF_THREE) / _POINTS_PER_COLOUR
        guess = self._size(usual - self._look.fill.doubles / 2)
        if failures in (3, 4):
            return self._sizes[0]  # the cheapest to solve
        near = [size for size in self._sizes if abs(size - guess) <= failures]
        return near[self._rng.below(len(near))] if len(near) > 1 else guess

    def _size(self, wanted: float) -> int:
        first, step = self._sizes[0], self._sizes.step
        nearest = round(wanted) if step == 1 else first + step * round((wanted - first) / step)
        return max(first, min(nearest, self._sizes[-1]))

    def _level(self, tubes: Tubes) -> SortLevel:
        """Part-filled tubes have their room from the empty ones."""
        like = self._like
        empty = self._empty - len(tubes) + sum(map(len, tubes)) // like.capacity
        every = [*map(_tube, tubes), *[_tube(())] * empty]
        ordered = tuple(map(every.__getitem__, self._order(len(tubes), len(every) - len(tubes))))
        return SortLevel(like.capacity, like.mode, ordered, like.boosters)

    def _order(self, filled: int, empty: int) -> list[int]:
        return self._look.order(filled, empty)

    def _is_reshaped(self) -> bool:
        return any(self._look.fill)

    def _dealt(self, colours: int) -> Tubes | None:
        if not self._is_reshaped():
            return dealt_units(self._like.capacity, colours, self._rng)
        tubes = (tubes := self._sorted(colours)) and shapes.shuffled(tubes, self._rng)
        return None if not tubes or self._any_finished(tubes) else tubes

    def _sorted(self, colours: int) -> Tubes | None:
        if any(fill := self._look.fill):
            shape = {"emptyLocations": fill.spread, "partFilledTubes": fill.part_filled, "doubleColors": fill.doubles}
            return shapes.nearly_sorted({**self._slot.tier.settings, **shape}, colours, self._rng)
        return [(colour,) * self._like.capacity for colour in range(1, colours + 1)]

    def _wins(self, level: SortLevel) -> bool:
        self._meter.check()
        if space := workspace_for(level):
            outcome = Search(level, space).open(self._boosters, self._meter)
            space.release()
            if outcome in (FOUND, EXHAUSTED):
                return outcome == FOUND
        stacks, codes = encode(level)
        return winning_order(stacks, with_empty(codes, self._boosters), self._meter) is not None

    def _fresh(self, colours: int) -> SortLevel | None:
        if not has_room(self._slot.tier.settings):
            return None
        for _ in range(_DEALS):
            if (tubes := self._leaning_deal(colours)) and self._wins(level := self._level(tubes)):
                return level
        return self._scrambled(colours)

    def _leaning_deal(self, colours: int) -> Tubes | None:
        """A slot that keeps off its neighbours' size makes up for that with more borders, or fewer."""
        if self._look.parity is None:
            return self._dealt(colours)
        usual = _SCORE_OF_THREE + (colours - 3 + self._look.fill.doubles / 2) * _POINTS_PER_SMALL_COLOUR
        gap = self._slot.aim.centre - usual
        deals = filter(None, [self._dealt(colours) for _ in range(1 + min(int(gap * gap / 2), 12))])
        return max(deals, key=lambda tubes: gap * self._borders(tubes), default=None)

    def _scrambled(self, colours: int) -> SortLevel | None:
        """Where next to no deal can be won, start from the sorted board and keep the swaps that leave it winnable."""
        if (tubes := self._sorted(colours)) is None:
            return None
        units = sum(map(len, tubes))
        for tried in range(20 * units):
            if tried >= min(3 * units, 600) and not self._any_finished(tubes):
                return self._level(tubes)
            if self._wins(self._level(swapped := self._swapped(tubes))):
                tubes = swapped
        return None

    def _changed(self, tubes: Tubes, progress: SearchProgress[SortLevel]) -> Tubes | None:
        """One swap. Of a few, prefer that with more borders for a harder level and fewer for an easier."""
        sign, tries = (1 if progress.gap > 0 else -1), min(12, 1 + int(abs(progress.gap)) + progress.stale // 3)
        for _ in range(_SWAPS):
            options = [self._swapped(tubes) for _ in range(1 + self._rng.below(tries))]
            options = [option for option in options if option != tubes and not self._any_finished(option)]
            if options and self._wins(self._level(best := max(options, key=lambda o: sign * self._borders(o)))):
                return best
        return None

    def _swapped(self, tubes: Tubes) -> Tubes:
        swapped, places = list(tubes), [self._any_unit(tubes), self._any_unit(tubes)]
        for (tube, slot), (other, other_slot) in zip(places, reversed(places), strict=True):
            swapped[tube] = (*swapped[tube][:slot], tubes[other][other_slot], *swapped[tube][slot + 1 :])
        return swapped

    def _any_unit(self, tubes: Tubes) -> tuple[int, int]:
        capacity = self._like.capacity
        while True:
            tube, slot = divmod(self._rng.below(len(tubes) * capacity), capacity)
            if slot < len(tubes[tube]):
                return tube, slot

    def _any_finished(self, tubes: Tubes) -> bool:
        capacity = self._like.capacity
        return any(tube.count(tube[0]) == capacity for tube in tubes)

    def _borders(self, tubes: Tubes) -> int:
        return sum(sum(map(int.__ne__, tube, tube[1:])) for tube in tubes)
