"""Where the tubes stand under a pack's style, which arranges the levels that have no layout of their own."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, permutations
from numbers import Real
from typing import Any, ClassVar, NamedTuple

from ...game.editing import Knob
from ...pack.style import Style
from ...runtime.plugins import PLUGINS
from ...runtime.watchdog import Watchdog
from ...runtime.words import count
from .. import arrangement
from ..level import Place, SortLevel
from .plugin_lookup import check_names, describe_plugin_error, label_of, plugin_classes

ROWS = "rows"  # the layout that needs no plug-in
MOST_TUBES = 120  # that the preview draws. The style does not arrange a larger board
BESIDE = 0.3  # tube widths that the preview keeps free, on both sides together
SHELF = 0.45  # and below the lowest base
_FARTHEST = 10_000  # tube widths

_GROWS = "Left at its default, it grows where the screen has room"
SPACING_X = Knob("spacingX", "Between tubes", 0.5, 0, 4, hint=_GROWS, unit=" widths")
SPACING_Y = Knob("spacingY", "Between rows", 1.3, 0, 6, hint=_GROWS, unit=" widths")


class Layout:
    """Subclass it to add an arrangement of the tubes, which a pack picks by name."""

    name: ClassVar[str]  # as the pack's style has it
    label: ClassVar[str] = ""  # in the Style panel; its name if empty

    def __init_subclass__(cls) -> None:
        check_names(cls, "layout", (ROWS,))
        if "name" in vars(cls) and cls.places is Layout.places:
            raise TypeError(f"{cls.__name__} needs a method places(self, count, size, aspect)")

    def places(self, count: int, size: tuple[float, float], aspect: float) -> Sequence[tuple[float, float]]:
        """The middle of each tube's base, with y up. Every view centres them, and fits them to its area.

        `size` is the width and height of the room that a tube needs, with the style's spacing. A phone's board is
        `aspect` times as wide as it is high.
        """
        raise NotImplementedError


class Placing(NamedTuple):
    places: tuple[Place, ...]
    missing: str = ""  # why there are rows in place of a layout that is not there
    fault: str = ""  # or of one that failed


class Stage(NamedTuple):
    """In tube widths, centred on the origin, with y up."""

    feet: tuple[tuple[float, float], ...]  # the middle of each tube's base
    width: float
    height: float  # with the gap between rows above the top one, which leaves room for what is lifted


def layout_choices() -> list[tuple[str, str]]:
    return [(name, label_of(name, offer)) for name, offer in plugin_classes(Layout).items()]


def cell_of(level: SortLevel, style: Style) -> tuple[float, float]:
    """A pitch and a row in tube widths, with the style's spacing."""
    return 1 + style["spacingX"], arrangement.row_height(level) - arrangement.GAP + style["spacingY"]


def place(level: SortLevel, style: Style) -> Placing:
    """By the level's own layout, or else by the style's. No view's shape has a say."""
    if arrangement.has_layout(level) or not 0 < len(level.tubes) <= MOST_TUBES:
        return Placing(arrangement.places_of(level))
    name, rows = style["layout"], arrangement.automatic_places(level, style["maxPerRow"])
    if name in (ROWS, None):
        return Placing(rows)
    if not isinstance(name, str):
        return Placing(rows, missing='the tubes are in rows, since the style\'s "layout" is not a name')
    offers = plugin_classes(Layout)
    if name not in offers or (kind := offers[name].thing) is None:
        return Placing(rows, missing=f"the tubes are in rows, since {PLUGINS.why_missing('layout', name, offers)}")
    tallest = max(arrangement.heights_in_rows(level)) * arrangement.row_height(level)
    pitch, row = cell_of(level, style)
    given, error = _ask(kind, len(level.tubes), (pitch, tallest + style["spacingY"]))
    if error:
        return Placing(rows, fault=f'the layout "{name}" failed: {error}')
    return Placing(tuple(Place(round(x / pitch, 4), round(-y / row, 4) + 0.0) for x, y in given))


@lru_cache(maxsize=256)
def _ask(kind: type[Layout], tubes: int, size: tuple[float, float]) -> tuple[list[tuple[float, float]], str]:
    """A plug-in's places, or its error. The board asks with each move of the pointer."""
    method = "__init__"
    try:
        with Watchdog(kind):
            layout, method = kind(), "places"
            return _checked(layout.places(tubes, size, arrangement.SHAPE), tubes), ""
    except (Exception, SystemExit) as error:  # noqa: BLE001  # a plug-in's boundary: reported
        return [], describe_plugin_error(kind, method, error)


def _checked(given: Any, tubes: int) -> list[tuple[float, float]]:
    if not hasattr(given, "__iter__"):
        raise TypeError(f"places must return a list of (x, y), not {type(given).__name__}")
    places = []
    for each in islice(given, tubes + 1):
        pair: Any = tuple(islice(each, 3)) if hasattr(each, "__iter__") else ()
        if len(pair) != 2 or not all(isinstance(part, Real) and math.fabs(part) <= _FARTHEST for part in pair):
            raise ValueError(f"a place must be (x, y), each within {_FARTHEST:,} of 0, not {each!r}")
        places.append((float(pair[0]), float(pair[1])))
    if len(places) != tubes:
        found = "too many places" if len(places) > tubes else count(len(places), "place")
        raise ValueError(f"it gave {found} for {count(tubes, 'tube')}")
    if len(set(places)) < tubes:
        raise ValueError("it gave two tubes the same place")
    return places


def staged(level: SortLevel, places: Sequence[Place], heights: Sequence[float], across: float, gap: float) -> Stage:
    """For a look whose tubes have these heights, with `across` between tubes and `gap` between rows."""
    if not places:
        return Stage((), 1, 1 + gap)
    pitch, tall, usual = 1 + across, arrangement.tall_tubes(level), arrangement.heights_in_rows(level)
    row = max(height for index, height in enumerate(heights) if index not in tall) + gap
    # A look's glass may be higher than the board's. Tubes that clear each other there must do so here.
    row = max([row, *(heights[lower] / down for lower, down in _stacked(tuple(places), tuple(usual)))])
    xs, ys = [x * pitch for x, _ in places], [-y * row for _, y in places]
    left, right, bottom = min(xs), max(xs), min(ys)
    top = max(y + height for y, height in zip(ys, heights, strict=True)) + gap
    feet = tuple((x - (left + right) / 2, y - (bottom + top) / 2) for x, y in zip(xs, ys, strict=True))
    return Stage(feet, right - left + 1, top - bottom)


@lru_cache(maxsize=8)
def _stacked(places: tuple[Place, ...], heights: tuple[float, ...]) -> set[tuple[int, float]]:
    """Each tube that stands clear under another, with the rows between their bases."""
    pairs = permutations(enumerate(places), 2)
    return {
        (index, lower.y - upper.y)
        for (_, upper), (index, lower) in pairs
        if lower.y - upper.y >= heights[index] and abs(lower.x - upper.x) * arrangement.PITCH < 1
    }
