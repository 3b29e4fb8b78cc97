"""Where the tubes stand: in rows, or as a plug-in's layout has them."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise
from numbers import Real
from typing import Any, ClassVar, NamedTuple

from ...pack.style import Style
from ...runtime.plugins import PLUGINS
from ...runtime.watchdog import Watchdog
from ...runtime.words import count
from .plugin_lookup import check_names, describe_plugin_error, label_of, plugin_classes

ROWS = "rows"  # the layout that needs no plug-in
_FARTHEST = 10_000  # tube widths


class Layout:
    """Subclass it to add an arrangement of the tubes, which a pack picks by name."""

    name: ClassVar[str]  # as the pack's style has it
    label: ClassVar[str] = ""  # in the Style panel; its name if empty

    def __init_subclass__(cls) -> None:
        check_names(cls, "layout", (ROWS,))
        if "name" in vars(cls) and cls.places is Layout.places:
            raise TypeError(f"{cls.__name__} needs a method places(self, count, size, aspect)")

    def places(self, count: int, size: tuple[float, float], aspect: float) -> Sequence[tuple[float, float]]:
        """The middle of each tube's base, with y up. The preview centres them, and fits them to its area.

        `size` is the width and height of the room that a tube needs, with the style's spacing. The area is `aspect`
        times as wide as it is high.
        """
        raise NotImplementedError


class Rows(NamedTuple):
    """Centred on the origin, with y up."""

    places: tuple[tuple[float, float], ...]  # the middle of each thing's base, from the top left
    width: float
    height: float


def arrange(heights: Sequence[float], gap: tuple[float, float], most: int, aspect: float) -> Rows:
    """The rows that make things of these heights largest in an area `aspect` times as wide as it is high.

    Each row has the gap between rows above it, which leaves the top one room for what is lifted.
    """
    count, pitch = len(heights), 1 + gap[0]

    def lines(rows: int) -> list[tuple[int, float]]:
        """Each row's members and height."""
        starts = [row * (count // rows) + min(row, count % rows) for row in range(rows + 1)]
        return [(end - start, max(heights[start:end], default=1) + gap[1]) for start, end in pairwise(starts)]

    def size(rows: int) -> tuple[float, float]:
        return max(math.ceil(count / rows), 1) * pitch - gap[0], math.fsum(line for _, line in lines(rows))

    sizes = {rows: size(rows) for rows in range(max(1, math.ceil(count / most)), max(1, count) + 1)}
    rows = min(sizes, key=lambda rows: max(sizes[rows][0] / aspect, sizes[rows][1]))
    places, y = [], sizes[rows][1] / 2
    for members, line in lines(rows):
        y -= line
        places += [((place - (members - 1) / 2) * pitch, y) for place in range(members)]
    return Rows(tuple(places), *sizes[rows])


class LayoutResult(NamedTuple):
    rows: Rows
    custom: bool = False
    missing: str = ""  # why there are rows in place of a layout that is not there
    fault: str = ""  # or of one that failed


def layout_choices() -> list[tuple[str, str]]:
    return [(name, label_of(name, offer)) for name, offer in plugin_classes(Layout).items()]


def place(heights: Sequence[float], style: Style, aspect: float) -> LayoutResult:
    name, gap = style["layout"], (style["spacingX"], style["spacingY"])
    rows = LayoutResult(arrange(heights, gap, style["maxPerRow"], aspect))
    if name in (ROWS, None) or not heights:
        return rows
    if not isinstance(name, str):
        return rows._replace(missing='the tubes are in rows, since the style\'s "layout" is not a name')
    offers = plugin_classes(Layout)
    if name not in offers or (kind := offers[name].thing) is None:
        return rows._replace(missing=f"the tubes are in rows, since {PLUGINS.why_missing('layout', name, offers)}")
    method = "__init__"
    try:
        with Watchdog(kind):
            layout, method = kind(), "places"
            places = _checked(layout.places(len(heights), (1 + gap[0], max(heights) + gap[1]), aspect), len(heights))
    except (Exception, SystemExit) as error:  # noqa: BLE001  # a plug-in's boundary: reported
        return rows._replace(fault=f'the layout "{name}" failed: {describe_plugin_error(kind, method, error)}')
    return LayoutResult(_centred(places, heights, gap[1]), custom=True)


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


def _centred(places: Sequence[tuple[float, float]], heights: Sequence[float], above: float) -> Rows:
    xs, ys = zip(*places, strict=True)
    left, right, bottom = min(xs), max(xs), min(ys)
    top = max(y + height for y, height in zip(ys, heights, strict=True)) + above
    middle = (left + right) / 2, (bottom + top) / 2
    return Rows(tuple((x - middle[0], y - middle[1]) for x, y in places), right - left + 1, top - bottom)
