"""The blockers that are one number on a tube: its one colour, and its own capacity."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ...colour.palette import MAX_COLOUR, Palette
from ...game.editing import Knob, Problem
from ..level import MAX_CAPACITY, SortLevel, Tube
from . import base
from .base import Blocker, Draft, Host, Placement, Quota, Range, menu_entry, tube_field


class OneColour(Blocker):
    label = "One colour"
    quotas = (Quota(7, "oneColorTubes", "One-colour", Host.ANY, "Only one colour goes into each."),)

    def __init__(self) -> None:
        hint = "Only one colour may be poured in."
        knob = Knob("accepts", "Tube {} takes only", 1, 1, MAX_COLOUR, swatch=True)
        self.menu = [menu_entry("one-colour", self.label, "water-check-outline", hint, self._toggle, self.is_on)]
        self.fields = [tube_field(knob, lambda tube: tube.accepts, lambda tube, colour: replace(tube, accepts=colour))]

    def _toggle(self, level: SortLevel, tube: Tube) -> Tube:
        if self.is_on(tube):
            return replace(tube, accepts=None)
        return replace(tube, accepts=tube.lowest_colour or base.freest_colour(level, tube))

    def is_on(self, tube: Tube) -> bool:
        return tube.accepts is not None

    def ranges(self, level: SortLevel, tube: Tube) -> Iterable[Range]:
        return [("the one colour id", tube.accepts or 0, 1, MAX_COLOUR)]

    def warnings(self, level: SortLevel, palette: Palette) -> Iterator[Problem]:
        colours = set[int]().union(*[tube.units for tube in level.tubes])
        for column, tube in enumerate(level.tubes):
            if tube.accepts and tube.accepts not in colours:
                text = f"tube {column + 1} takes only {palette[tube.accepts].label}, which is not in the level"
                yield base.warning(text, base.all_slots(level, column))

    def colours(self, tube: Tube) -> Sequence[int]:
        return [tube.accepts or 0]

    def recoloured(self, tube: Tube, ids: Mapping[int, int]) -> Tube:
        return replace(tube, accepts=ids[tube.accepts or 0])

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        return True, self.colours(tube)

    def choose(self, site: Placement, draft: Draft) -> Placement:
        return site._replace(number=draft.rng.pick(sorted(draft.level.counts())))

    def put(self, placement: Placement, tubes: list[Tube]) -> None:
        tubes[placement.tube] = replace(tubes[placement.tube], accepts=placement.number)

    def placements(self, level: SortLevel) -> Iterable[Placement]:
        return [Placement("oneColorTubes", i, t.accepts) for i, t in enumerate(level.tubes) if t.accepts is not None]


class OwnCapacity(Blocker):
    label = "Own capacity"
    quotas = (Quota(9, "shortTubes", "Short tubes", Host.EMPTY, "This many of the empty tubes."),)

    def __init__(self) -> None:
        hint, knob = "Shorter or taller than the others.", Knob("ownCapacity", "Tube {} capacity", 4, 1, MAX_CAPACITY)
        self.menu = [menu_entry("own-capacity", self.label, "arrow-expand-vertical", hint, self._toggle, self.is_on)]
        self.fields = [tube_field(knob, lambda tube: tube.capacity, lambda tube, size: replace(tube, capacity=size))]

    def _toggle(self, level: SortLevel, tube: Tube) -> Tube:
        """A tube with room to spare gets shorter, and a full one taller, so that nothing is lost."""
        if self.is_on(tube):
            return replace(tube, capacity=None)
        shorter, taller = max(len(tube.units), level.capacity // 2, 1), max(len(tube.units), level.capacity + 1)
        return replace(tube, capacity=shorter if shorter < level.capacity else taller)

    def is_on(self, tube: Tube) -> bool:
        return tube.capacity is not None

    def ranges(self, level: SortLevel, tube: Tube) -> Iterable[Range]:
        return [("the capacity", level.capacity_of(tube), 1, MAX_CAPACITY)]

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        return tube.capacity if self.changes_play(level, tube) else None, ()

    def changes_play(self, level: SortLevel, tube: Tube) -> bool:
        return tube.capacity != level.capacity

    def choose(self, site: Placement, draft: Draft) -> Placement:
        return site._replace(number=draft.rng.between(1, draft.level.capacity - 1))

    def put(self, placement: Placement, tubes: list[Tube]) -> None:
        tubes[placement.tube] = replace(tubes[placement.tube], capacity=placement.number)

    def placements(self, level: SortLevel) -> Iterable[Placement]:
        sizes = enumerate(map(level.capacity_of, level.tubes))
        return [Placement("shortTubes", index, size) for index, size in sizes if size < level.capacity]


ON_TUBES = OneColour(), OwnCapacity()
