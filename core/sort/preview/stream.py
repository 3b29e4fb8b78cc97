"""The shape of the stream between two vessels, and of the drops that it throws up."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...preview import eases
from ...preview.vessel import Floats, Pose, Vessel
from .layers import Layers
from .liquid import LiquidShow
from .pour import Pour, mouth_of

_RUN = np.linspace(0, 1, 12)  # along the source's wall
_TURN = np.linspace(0, 1, 15)[1:, None]  # over its lip
_FALL = 1 - np.linspace(1, 0, 41)[1:] ** 1.4  # closer where it lands
_BEZIER = np.hstack([(1 - _TURN) ** 3, 3 * _TURN * (1 - _TURN) ** 2, 3 * _TURN**2 * (1 - _TURN), _TURN**3])
_SUNK = 0.4  # the length of its start, which lies within the source's liquid
_FILM = 0.6  # of its width: the least depth at the lip
_NECKED = 0.8  # of its width, after a long fall
_TAIL = 1.8  # the length over which its end thins out
_LUMP = 0.5  # the length over which particles swell it
_DROPS = 9


class Course(NamedTuple):
    """Cuts across a stream, from inside the source's liquid to inside the target's."""

    middles: Floats  # (n, 2) on the board
    halves: Floats  # (n, 2) from each middle to the stream's right bank, as it falls
    gone: Floats  # the length from the lip, negative before it
    head: float  # the stream is between these two lengths
    tail: float


def landing(vessel: Vessel, surface: float) -> float:
    """The x at which a stream lands, in its target's frame: under the mouth, unless a wall is in the way."""
    left, right = vessel.walls(max(surface, vessel.height / 2))
    return min(max(mouth_of(vessel), left + (right - left) / 4), right - (right - left) / 4)


def strength(pour: Pour) -> float:
    """How hard the stream hits the target's liquid, from 0 to 1."""
    return eases.smooth(6 * pour.head - 5) * (1 - eases.smooth(3 * pour.tail - 2))


def course(show: LiquidShow, pour: Pour, caught: Layers) -> Course:
    """`caught` is the target's liquid. Once the last has left, the stream no longer follows the lip."""
    target, side, pose = pour.target, pour.side, pour.hold.at(pour.poured)
    width, foot = show.stream_width(pour.move), target.foot
    floor = float(show.fill_of(target.vessel).vessel.ys[0])
    surface = target.vessel.height / 2 if target.concealed else max(caught.tops, default=floor)
    under, over = _along_wall(show, pour, pose, width)

    x, mouth = foot[0] + mouth_of(target.vessel) * target.size, target.top
    y = max(under[-1, 1] - 0.75, min(mouth, under[-1, 1] - 0.2))
    under = np.vstack([under, _over_lip(under[-1], np.array([x - side * width / 2, y]))])
    over = np.vstack([over, _over_lip(over[-1], np.array([x + side * width / 2, y]))])

    sunk = 0.05 if show.solid else min(surface - floor, 0.3)
    fallen = _FALL * max(y - foot[1] - surface * target.size + sunk, 0.05)
    aside = (foot[0] + landing(target.vessel, surface) * target.size - x) * eases.ramp(mouth - y + fallen, 1.5)
    half = width / 2 * (_NECKED + (1 - _NECKED) * np.exp(-fallen / 1.5))
    half *= 1 + 0.035 * np.sin(fallen * 5 - show.time * 34) * np.minimum(fallen / 2, 1)
    middles = np.vstack([(under + over) / 2, np.column_stack([x + aside, y - fallen])])
    halves = np.vstack([side * (over - under) / 2, np.column_stack([half, 0 * half])])
    gone = np.append(0, np.cumsum(np.hypot(*np.diff(middles, axis=0).T)))
    gone -= gone[len(_RUN) - 1]

    head = eases.mix(gone[0], gone[-1] + width, _fallen(pour.head))
    tail = eases.mix(gone[0], gone[-1], _fallen(pour.tail))
    flare = 0.45 * strength(pour) * np.exp((gone - gone[-1]) / 0.12) * show.solid
    thinned = 0.45 * eases.smooth(4 * pour.tail) * (1 - eases.ramp(gone - tail, _TAIL))
    bulb = 0.22 * np.exp(-(((head - gone - width) / (2 * width + 1e-6)) ** 2)) * eases.ramp(gone, 0.8)
    return Course(
        middles,
        halves * (1 + flare + bulb * (1 - strength(pour)) * (pour.head < 1) - thinned)[:, None],
        gone,
        head,
        tail,
    )


def swollen(whole: Course, falling: Floats) -> Course:
    """A course that is wider where falling particles crowd, and that sways with them."""
    if not len(falling):
        return whole
    near = np.maximum(1 - ((whole.middles[:, 1:] - falling[:, 1]) / _LUMP) ** 2, 0) ** 2
    crowd, free = near.sum(axis=1), eases.ramp(whole.gone - 0.4, 1)
    swell = 0.25 * np.tanh(crowd / (np.median(crowd) + 1) - 0.8) * free
    sway = 0.04 * np.tanh(near @ (falling[:, 0] - falling[:, 0].mean()) / (crowd + 1) / 0.04) * free
    return whole._replace(middles=whole.middles + np.outer(sway, (1, 0)), halves=whole.halves * (1 + swell[:, None]))


def stragglers(whole: Course, falling: Floats) -> Floats:
    """The falling particles that come after a stream's end."""
    end = np.interp(whole.tail, whole.gone, whole.middles[:, 1])
    return falling[(falling[:, 1] > end) & (whole.tail > 0)]


def _fallen(time: float) -> float:
    """The share of the way, after a share of the time."""
    return time * (0.35 + 0.65 * time)


def _along_wall(show: LiquidShow, pour: Pour, pose: Pose, width: float) -> tuple[Floats, Floats]:
    """The lower and the upper edge, as far as the lip. Where the liquid is shallow, a film runs on along the glass."""
    source, side = pour.source, pour.side
    vessel, wall = source.vessel, source.vessel.right if side > 0 else source.vessel.left
    left = pour.keeps + pour.move.quantity * (1 - pour.poured)
    level = float(show.fill_of(vessel).heights(pose.angle, [left * show.unit])[0])
    cos, sin = math.cos(pose.angle), math.sin(pose.angle)

    def depths(ys: Floats) -> Floats:
        """Measured across the vessel."""
        return (level - np.interp(ys, vessel.ys, wall) * sin - ys * cos) / max(abs(sin), 0.3)

    ys, film = np.linspace(0.3, vessel.height, 48), _FILM * width
    deep = depths(ys)
    shallow = ys[(deep < film) & (ys >= ys[deep.argmax()])]
    ys = max(shallow.min(initial=vessel.height) - _SUNK, 0.1) * (1 - _RUN) + vessel.height * _RUN
    bore = np.interp(ys, vessel.ys, vessel.right - vessel.left)
    upper = np.minimum(np.maximum(depths(ys), film * eases.ramp(ys - ys[0], _SUNK)), bore)
    lower = np.maximum(upper - upper[-1], 0)
    xs = np.interp(ys, vessel.ys, wall)
    turned = source.size * np.array([[cos, sin], [-sin, cos]])
    under, over = (np.column_stack([xs - side * depth, ys]) @ turned + pose[:2] for depth in (lower, upper))
    return under, over


def _over_lip(start: Floats, end: Floats) -> Floats:
    """A curve that sets out nearly level, and ends falling straight down."""
    return start + _BEZIER @ np.array([(0, 0), (0.7, 0.02), (1, 0.28), (1, 1)]) * (end - start)


def droplets(time: float) -> Iterator[tuple[float, float, float, float]]:
    """For each: across, up and forward from where the stream lands, and its radius."""
    for drop in range(_DROPS):
        throw, age = divmod(time * (2.6 + 0.2 * drop) + drop * 0.618, 1)
        turn, force = (drop + throw * 3) * 2.4, 0.5 + 0.5 * ((drop + throw) * 0.382 % 1)
        out = 0.1 + 0.27 * age
        yield out * math.cos(turn), 2.4 * force * age * (1 - age), out * math.sin(turn), 0.05 * force * (1.15 - age)
