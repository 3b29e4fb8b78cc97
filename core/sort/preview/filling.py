"""How a board uses the room that a screen has to spare: with taller vessels, and then with wider gaps.

No tube changes its row, and none gets narrower unless it is very large. Lengths are in tube widths.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from ...pack.style import Style
from .layouts import SPACING_X, SPACING_Y

_TALLEST = 5.8  # that a vessel is stretched to
_STEP = 0.04  # between the stretches that are tried. Each one that is used needs meshes of its own
_LEAST_GAP = 2.4  # between rows, before any vessel is stretched: a pour needs it
_LEAST_WIDTH = 7.6  # of the area. A few tubes give up a greater size for room to pour
_MOST_GAP = 3.4
_MOST_BESIDE = 1.1  # between tubes


class Spread(NamedTuple):
    stretch: float  # of the vessels' heights
    across: float  # between tubes
    down: float  # between rows, and above the top one


Measure = Callable[[Spread], tuple[float, float]]  # the width and height that a board needs


def as_styled(style: Style, stretch: float = 1.0) -> Spread:
    return Spread(stretch, style[SPACING_X.key], style[SPACING_Y.key])


def best_stretch(measure: Measure, style: Style, aspect: float, height: float) -> float:
    """For vessels that are this high unstretched, in an area `aspect` times as wide as it is high."""
    plain = as_styled(style)
    wide, high = _area(measure(plain), aspect)
    down = _LEAST_GAP if plain.down == SPACING_Y.default else plain.down

    def too_large(steps: int) -> bool:
        width, height = measure(Spread(1 + steps * _STEP, plain.across, down))
        return width > wide + 1e-6 or height > high + 1e-6

    return 1 + _STEP * bisect_left(range(1, int((_TALLEST / height - 1) / _STEP) + 1), True, key=too_large)


def best_gaps(measure: Measure, style: Style, aspect: float, stretch: float) -> Spread:
    """A gap that the style has set stays as it is."""
    spread = as_styled(style, stretch)
    wide, high = _area(measure(spread), aspect)
    if spread.down == SPACING_Y.default:
        down = _largest(spread.down, _MOST_GAP, lambda gap: measure(spread._replace(down=gap))[1] > high + 1e-6)
        spread = spread._replace(down=down)
    if spread.across == SPACING_X.default:
        across = _largest(
            spread.across, _MOST_BESIDE, lambda gap: measure(spread._replace(across=gap))[0] > wide + 1e-6
        )
        spread = spread._replace(across=across)
    return spread


def _area(size: tuple[float, float], aspect: float) -> tuple[float, float]:
    """The width and height of an area of this shape that just holds a board."""
    wide = max(size[0], size[1] * aspect, _LEAST_WIDTH)
    return wide, wide / max(aspect, 1e-3)


def _largest(least: float, most: float, too_large: Callable[[float], bool]) -> float:
    gaps = [least + 0.1 * step for step in range(round((most - least) / 0.1) + 1)]
    return gaps[bisect_left(gaps, True, 1, key=too_large) - 1]
