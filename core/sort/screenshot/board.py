"""A board as read from a picture, the designer's corrections to it, and the level that it makes."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from statistics import median
from typing import NamedTuple

from ...colour.palette import Palette
from ..arrangement import automatic_places
from ..level import Mode, Place, SortLevel, Tube

HIDDEN = 0  # as a unit's colour


class Box(NamedTuple):
    """In the picture's pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Unit(NamedTuple):
    colour: int
    doubtful: bool = False


class SeenTube(NamedTuple):
    box: Box
    units: tuple[Unit, ...] = ()
    taller: int = 0  # slots more than the usual one has
    doubtful: bool = False  # it may hold one unit more


@dataclass(frozen=True)
class SeenBoard:
    tubes: tuple[SeenTube, ...]  # row by row
    capacity: int
    mode: Mode
    lines: tuple[float, ...]  # how far above a tube's base each slot starts and ends

    def room(self, tube: SeenTube) -> int:
        """The slots to show, which a tube that is overfull has more of."""
        return max(1, self.capacity + tube.taller, len(tube.units))

    def slot_box(self, tube: SeenTube, slot: int) -> Box:
        last, step = len(self.lines) - 1, self.lines[-1] - self.lines[-2]
        low, high = (self.lines[min(line, last)] + step * max(0, line - last) for line in (slot, slot + 1))
        return tube.box._replace(top=tube.box.bottom - high, bottom=tube.box.bottom - low)

    @property
    def doubts(self) -> int:
        return sum(tube.doubtful + sum(unit.doubtful for unit in tube.units) for tube in self.tubes)

    def counts(self) -> Counter[int]:
        return Counter(unit.colour for tube in self.tubes for unit in tube.units)

    def _with_tube(self, index: int, tube: SeenTube) -> "SeenBoard":
        return replace(self, tubes=(*self.tubes[:index], tube, *self.tubes[index + 1 :]))

    def with_taller(self, index: int, slots: int) -> "SeenBoard":
        return self._with_tube(index, self.tubes[index]._replace(taller=self.tubes[index].taller + slots))

    def with_unit(self, index: int, slot: int, colour: int | None) -> "SeenBoard":
        """None removes it. A slot above the contents is filled together with the empty ones under it."""
        tube = self.tubes[index]
        new = () if colour is None else (Unit(colour),) * max(1, slot + 1 - len(tube.units))
        units = *tube.units[:slot], *new, *tube.units[slot + 1 :]
        return self._with_tube(index, tube._replace(units=units, doubtful=tube.doubtful and slot < len(tube.units)))

    def with_colour_as(self, old: int, new: int) -> "SeenBoard":
        def changed(tube: SeenTube) -> SeenTube:
            return tube._replace(units=tuple(Unit(new) if unit.colour == old else unit for unit in tube.units))

        return replace(self, tubes=tuple(map(changed, self.tubes)))

    def without_tube(self, index: int) -> "SeenBoard":
        return replace(self, tubes=(*self.tubes[:index], *self.tubes[index + 1 :]))

    def with_tube_at(self, x: float, y: float) -> "SeenBoard":
        """An empty one like the nearest, and in its row if the point is."""
        near = min(self.tubes, key=lambda tube: (not tube.box.top <= y <= tube.box.bottom, abs(tube.box.x - x)))
        box = near.box
        bottom = box.bottom if box.top <= y <= box.bottom else y + box.height / 2
        added = SeenTube(Box(x - box.width / 2, bottom - box.height, x + box.width / 2, bottom), taller=near.taller)
        return replace(self, tubes=in_order((*self.tubes, added)))

    def level(self, palette: Palette) -> SortLevel:
        guesses = iter(self._guesses(palette))
        tubes = tuple(
            Tube(
                tuple(unit.colour or next(guesses) for unit in tube.units),
                capacity=max(1, self.capacity + tube.taller) if tube.taller else None,
                hidden=tuple(slot for slot, unit in enumerate(tube.units) if unit.colour == HIDDEN),
            )
            for tube in self.tubes
        )
        level, places = SortLevel(self.capacity, self.mode, tubes), self._places()
        return level if _alike(places, automatic_places(level)) else replace(level, places=places)

    def _guesses(self, palette: Palette) -> list[int]:
        """Colours for the hidden units: first those that the others lack, and then whole tubes of new ones."""
        counts = self.counts()
        wanted = counts.pop(HIDDEN, 0)
        found = [colour for colour, have in sorted(counts.items()) for _ in range(-have % self.capacity)][:wanted]
        unused = (c for ids in ([swatch.id for swatch in palette.swatches], count(1)) for c in ids if c not in counts)
        while len(found) < wanted:
            counts[colour := next(unused)] = self.capacity
            found += [colour] * self.capacity
        del found[wanted:]
        random.Random(wanted).shuffle(found)
        return found

    def _places(self) -> tuple[Place, ...]:
        """In halves of the usual distance between neighbours, and of that between rows."""
        rows = _rows(self.tubes)
        gaps = [right.box.x - left.box.x for row in rows for left, right in pairwise(row)]
        width, height = (median(getattr(tube.box, side) for tube in self.tubes) for side in ("width", "height"))
        pitch, middle = max(width, median(gaps or [0])), (rows[0][0].box.x + rows[0][-1].box.x) / 2
        places, y = list[Place](), 0.0
        for above, row in zip([None, *rows], rows, strict=False):
            if above:
                y += 1 if row[0].box.bottom - above[0].box.bottom > 0.9 * height else 0.5
            x = round(2 * (row[0].box.x - middle) / pitch) / 2
            for left, tube in zip([row[0], *row], row, strict=False):
                x += tube is not left and max(1, round(2 * (tube.box.x - left.box.x) / pitch) / 2)
                places.append(Place(x, y))
        return tuple(places)


def _rows(tubes: Iterable[SeenTube]) -> list[list[SeenTube]]:
    rows: list[list[SeenTube]] = []
    for tube in sorted(tubes, key=lambda tube: tube.box.bottom):
        if not rows or tube.box.bottom - rows[-1][-1].box.bottom > tube.box.width / 2:
            rows.append([])
        rows[-1].append(tube)
    return [sorted(row, key=lambda tube: tube.box.x) for row in rows]


def in_order(tubes: Iterable[SeenTube]) -> tuple[SeenTube, ...]:
    return tuple(tube for row in _rows(tubes) for tube in row)


def _alike(places: Sequence[Place], others: Sequence[Place]) -> bool:
    return len({(one.x - other.x, one.y - other.y) for one, other in zip(places, others, strict=True)}) <= 1
