"""Colours as people with each kind of colour vision see them, by coloraide's simulations.

coloraide takes a tenth of a second to import, so it is loaded on first use, which must be off the interface thread.
"""

from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from coloraide import Color

Matrix = tuple[tuple[float, ...], ...]


class Vision(StrEnum):
    NORMAL = "normal"
    PROTANOPIA = "protanopia"
    DEUTERANOPIA = "deuteranopia"
    TRITANOPIA = "tritanopia"


_FILTERS = {
    Vision.PROTANOPIA: ("protan", "vienot"),
    Vision.DEUTERANOPIA: ("deutan", "vienot"),
    Vision.TRITANOPIA: ("tritan", "brettel"),
}


class Gap(NamedTuple):
    """How far apart two colours are for those who see them most alike."""

    distance: float  # CIEDE2000
    vision: Vision


class VisionFilter(NamedTuple):
    """A simulation for whole pictures. In linear sRGB it is one matrix on each side of a plane through the greys."""

    below: Matrix
    above: Matrix
    plane: tuple[float, ...]  # its normal


def gap(one: str, other: str) -> Gap:
    """The smallest distance between two "#rrggbb" in any vision. On a tie, the first vision is named."""
    return _gap(one, other) if one < other else _gap(other, one)


@lru_cache(maxsize=2**16)
def normal_distance(one: str, other: str) -> float:
    """CIEDE2000 in normal vision alone."""
    return _seen(one)[0].delta_e(_seen(other)[0], method="2000")


@lru_cache(maxsize=2**16)
def _gap(one: str, other: str) -> Gap:
    views = zip(_seen(one), _seen(other), Vision, strict=True)
    gaps = (Gap(first.delta_e(second, method="2000"), vision) for first, second, vision in views)
    return min(gaps, key=lambda each: each.distance)


@lru_cache(maxsize=2**12)
def _seen(colour: str) -> tuple["Color", ...]:
    """The colour in Lab as each vision sees it, clipped to what a screen can show."""
    from coloraide import Color

    plain = Color(colour)
    simulated = (plain.filter(name, method=method).clip() for name, method in _FILTERS.values())
    return tuple(each.convert("lab-d65") for each in (plain, *simulated))


@cache
def filter_for(vision: Vision) -> VisionFilter | None:
    """The filter that simulates a vision; None for normal vision."""
    if vision is Vision.NORMAL:
        return None
    from coloraide.algebra import matmul
    from coloraide.filters import cvd

    if vision is Vision.TRITANOPIA:
        below, above, plane = cvd.BRETTEL_TRITAN
        below, above = matmul(below, cvd.LRGB_TO_LMS), matmul(above, cvd.LRGB_TO_LMS)
        plane = matmul(plane, cvd.LRGB_TO_LMS)
    else:
        below = above = cvd.VIENOT_PROTAN if vision is Vision.PROTANOPIA else cvd.VIENOT_DEUTAN
        plane = [0.0] * 3
    return VisionFilter(tuple(map(tuple, below)), tuple(map(tuple, above)), tuple(plane))
