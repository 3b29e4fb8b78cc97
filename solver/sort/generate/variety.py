"""How one slot's boards differ from its neighbours'. That follows from the slot and the pack, not from their boards."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple

from ....core.colour.choosing import Turn, chosen, turn_of
from ....core.colour.clashes import MOST_COLOURS, colours_of
from ....core.colour.palette import Palette
from ....core.curve.model import Measure, Slot
from ....core.formats.game_source import about_source
from ....core.game.interface import AnyGame
from ....core.game.registry import style_of
from ....core.pack.model import Pack
from ....core.pack.style import Style
from ....core.runtime.errors import FileError
from ....core.runtime.rng import Rng, seed_from
from ....core.sort.edits import recoloured
from ....core.sort.importers.game_format import decode_format
from ....core.sort.layout.presets import PRESETS, ordinary_count
from ....core.sort.layout.screen_fit import suits_a_phone
from ....core.sort.level import MAX_TUBES, Place, SortLevel
from ....core.sort.tiers import asks_for_groups, asks_for_special, colour_range, varies

# Where the empty tubes stand: the first and the last of them, in shares of the way along the others.
_LAST, _FIRST = (1.0, 1.0), (0.0, 0.0)
_EMPTIES = _LAST, _FIRST, (0.0, 1.0), (0.5, 0.5), (0.2, 0.8)
# Slots take these two sets by turns. Each preset has the numbers of tubes with which it shows its shape.
_PRESETS = (
    {"rows": range(1, MAX_TUBES), "heart": range(9, MAX_TUBES), "wings": range(7, MAX_TUBES, 2)},
    {"arc": range(1, MAX_TUBES), "pyramid": range(5, MAX_TUBES), "ring": range(8, MAX_TUBES)},
)
_SMALL = 42  # points. Boards that score more are slow to rate, and one tube more or less hardly shows in them
_WITH_LONG_ROWS = "rows", "arc"


class Fill(NamedTuple):
    spread: int = 0  # empty tubes whose room goes to part-filled ones
    part_filled: int = 0
    doubles: int = 0


_USUAL_FILL = Fill()


@dataclass(frozen=True)
class Look:
    """By default that of a plain board: colours from 1 up, in full tubes, and then the empty ones."""

    stock: "Stock | None" = None
    turn: Turn | None = None
    seed: int = 0
    empties: tuple[float, float] = _LAST
    presets: tuple[tuple[str, range], ...] = ()  # for a varied layout, the preferred first
    fill: Fill = _USUAL_FILL
    parity: int | None = None  # of the number of tubes that the units would fill
    _colours: dict[int, tuple[int, ...]] = field(default_factory=dict, compare=False)
    _places: dict[object, tuple[Place, ...]] = field(default_factory=dict, compare=False)

    def painted(self, level: SortLevel) -> SortLevel:
        """From the ids 1 up to the slot's own, in the same order."""
        if not (self.stock and self.turn):
            return level
        if (wanted := len(_colours_in(level))) not in self._colours:
            rng = Rng(seed_from(self.seed, wanted))
            self._colours[wanted] = chosen(self.stock.palette, self.stock.colours, wanted, self.turn, rng)
        return recoloured(level, dict(enumerate(self._colours[wanted], 1)))

    def unpainted(self, level: SortLevel) -> SortLevel:
        ids = {colour: number for number, colour in enumerate(sorted(_colours_in(level)), 1)}
        return recoloured(level, ids) if self.turn else level

    def sizes(self, slot: Slot) -> range:
        """The colour counts that it may use."""
        sizes, doubles, settings = colour_range(slot), self.fill.doubles, slot.tier.settings
        if doubles:
            sizes = range(sizes[0], min(sizes[-1], max(settings["colorsFrom"], settings["colorsTo"]) - doubles) + 1)
        return sizes if self.parity is None else sizes[(sizes[0] + doubles + self.parity) % 2 :: 2]

    def order(self, filled: int, empty: int) -> list[int]:
        """The indexes of the filled tubes and then the empty ones, in the order that they are to stand in."""
        first, last = self.empties
        shares = [first + (last - first) * index / max(1, empty - 1) for index in range(empty)]
        places = [*range(filled), *(round(share * filled) - 0.5 for share in shares)]
        return sorted(range(filled + empty), key=places.__getitem__)

    def places(self, level: SortLevel) -> tuple[Place, ...]:
        """The first preset that suits this many tubes and a phone; no places if none does."""
        if (key := tuple(map(level.capacity_of, level.tubes))) not in self._places and self.stock:
            style, tubes = self.stock.style, ordinary_count(level)
            layouts = (PRESETS[name].places(level) for name, counts in self.presets if tubes in counts)
            self._places[key] = next(
                (each for each in layouts if suits_a_phone(replace(level, places=each), style)), ()
            )
        return self._places.get(key, ())


class Stock(NamedTuple):
    """What a pack's levels may be made of."""

    palette: Palette
    colours: tuple[int, ...]
    style: Style
    any_tubes: bool  # part-filled ones, and empty ones anywhere
    layouts: bool


def stock_of(game: AnyGame, pack: Pack) -> Stock:
    """A game with files of its own has only the colours that they show. It may deal the tubes out in its own way."""
    colours = [swatch.id for swatch in pack.palette.swatches]
    any_tubes = layouts = True
    if source := about_source(pack):
        try:
            forms = [decode_format(each, "") for each in source.formats]
        except FileError:
            forms, any_tubes, layouts = [], False, False
        used = {colour for level in pack.levels for colour in colours_of(game, level.puzzle)}
        colours = sorted(used.union(*(form.colors.values() for form in forms)))
        any_tubes &= all(form.is_ours and not form.empty for form in forms)
        layouts &= all(form.holds_layout for form in forms)
    return Stock(pack.palette, tuple(colours[:MOST_COLOURS]), style_of(pack), any_tubes, layouts)


class Looks:
    """`pattern` is the seed of what neighbours must agree on, and `seed` that of the rest."""

    def __init__(self, game: AnyGame, pack: Pack, pattern: int, seed: int) -> None:
        self._game, self._stock, self._pattern, self._seed = game, stock_of(game, pack), pattern, seed
        self._ring = [] if game.colours and game.colours.ids_matter else [*self._stock.colours]
        Rng(seed_from(pattern, "leads")).shuffle(self._ring)

    def of(self, slot: Slot) -> Sequence[Look]:
        """The preferred one first. The last may use every board that the tier allows."""
        settings, stream = slot.tier.settings, slot.tier.stream
        if not varies(settings, "colors"):
            return [Look()]
        turn = turn_of(self._ring, stream, slot.place, slot.tier.levels) if self._ring else None
        rng = Rng(seed_from(self._seed, stream, slot.place, "look"))
        presets = [*_PRESETS[_position(slot) % 2].items()] if self._stock.layouts else []
        rng.shuffle(presets)
        if groups := asks_for_groups(settings):
            presets = [each for each in presets if each[0] in _WITH_LONG_ROWS]
        look = partial(Look, self._stock, turn, rng.roll(), presets=tuple(presets))
        if not varies(settings, "tubes") or slot.role.tutorial:
            return [look()]
        if self._stock.any_tubes:  # a group needs filled tubes side by side
            kinds = (_LAST, _FIRST, _EMPTIES[2]) if groups else _EMPTIES
            look = partial(look, empties=kinds[self._unlike_neighbours(slot, "empties", len(kinds))])
        if asks_for_special(slot) or self._game.profile_name or slot.role.teaches:
            return [look()]
        sized = slot.measure is Measure.SCORE and len(colour_range(slot)) > 2 and slot.aim.centre <= _SMALL
        fill, parity = self._fill(slot, rng), _position(slot) % 2 if sized else None
        return [look(fill=fill, parity=parity), look()] if sized or any(fill) else [look()]

    def _fill(self, slot: Slot, rng: Rng) -> Fill:
        """A double colour takes a tube, within the tier's largest board. A pack starts with a usual one."""
        settings, sizes = slot.tier.settings, colour_range(slot)
        if not (varies(settings, "fill") and self._stock.any_tubes) or not (slot.place or slot.tier.stream):
            return Fill()
        capacity, empty = settings["capacity"], settings["emptyLocations"]
        fills = [_USUAL_FILL] * 5
        if capacity > 2 and empty > 1:
            fills[1] = Fill(1, rng.between(2, min(capacity, 4)))
            fills[2] = Fill(2, rng.between(4, 6)) if sizes[-1] > 3 else Fill()
        if sizes[0] < max(settings["colorsFrom"], settings["colorsTo"]):
            fills[3] = Fill(doubles=1)
        return fills[self._unlike_neighbours(slot, "fill", len(fills))]

    def _unlike_neighbours(self, slot: Slot, what: str, choices: int) -> int:
        """Every other slot chooses freely, and those between take something else than both."""
        pattern, stream, place = self._pattern, slot.tier.stream, slot.place
        if place % 2 == 0:
            return _free_choice(pattern, stream, place, what, choices)
        taken = {_free_choice(pattern, stream, place + side, what, choices) for side in (-1, 1)}
        return Rng(seed_from(pattern, stream, place, what)).pick([each for each in range(choices) if each not in taken])


@lru_cache(maxsize=16)  # a slot's neighbours ask too
def _free_choice(pattern: int, stream: int, place: int, what: str, choices: int) -> int:
    return Rng(seed_from(pattern, stream, place, what)).below(choices)


def _colours_in(level: SortLevel) -> set[int]:
    return set[int]().union(*[tube.units for tube in level.tubes])


def _position(slot: Slot) -> int:
    """A number that goes up by one from slot to slot, also through tiers of one level."""
    return slot.tier.stream if slot.tier.levels == 1 else slot.place
