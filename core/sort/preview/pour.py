"""One pour: the side that its source tips to, how far, and where its lip is held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...preview.vessel import Floats, Pose, Vessel
from ..level import Move
from .carrying import GLASS, Room, Way, boxes_of, hull, overlap, placed, rise_needed, way
from .tubes import ShownTube

_STAGES = np.linspace(0, 1, 13)  # of the liquid that has left
_LEAST_GAP = 0.05
_STEEPEST = 0.25  # the most that a lip sinks from one stage to the next

Tilts = Callable[[int, Floats], Floats]  # from a side and the units still to leave, to radians


class PourSettings(NamedTuple):
    """A pour's settings: its stages in seconds, from `lift` to `back`, and how the lip is held."""

    lift: float
    travel: float
    per_unit: float
    fall: float  # from the lip to the target's liquid
    drip: float  # the pause after the last of it leaves
    back: float
    clearance: float  # in widths, between the source and the vessels under it
    side_offset: float
    tilt_share: float


class Hold(NamedTuple):
    """How a source is held while its liquid runs."""

    side: int  # 1 if it tips to the right
    lip: tuple[float, float]  # in its own frame, at its size
    x: float  # of the lip on the board
    ys: Floats  # these two are for each stage
    tilts: Floats

    def at(self, share: float) -> Pose:
        y, tilt = (float(np.interp(share, _STAGES, values)) for values in (self.ys, self.tilts))
        return Pose.pinning(self.lip, (self.x, y), -self.side * tilt)


@dataclass(eq=False)
class Pour:
    move: Move
    source: ShownTube
    target: ShownTube
    colour: int
    keeps: int  # the units that stay in the source
    had: int  # and that the target had
    hold: Hold
    poured: float = 0.0  # the share that has left
    head: float = 0.0  # how long each end of the stream has been falling, as a share of the whole fall
    tail: float = 0.0

    @property
    def side(self) -> int:
        return self.hold.side


def best_hold(
    move: Move, tubes: Sequence[ShownTube], tilts: Tilts, pace: PourSettings, width: float, room: Room
) -> Hold:
    """On the side where the source stays on the screen, covers least, hangs lowest and has least far to go."""
    source, target = tubes[move.source], tubes[move.target]
    others = [tube for tube in tubes if tube is not source]
    points, gap, everything = hull(source.vessel) * source.size, max(pace.clearance, _LEAST_GAP), boxes_of(others)
    row = boxes_of(_row_of(target, others), 0.4)  # wide enough that it does not sink between two
    options = []
    for side in (1, -1):
        x = target.foot[0] + mouth_of(target.vessel) * target.size - side * max(pace.side_offset, 0.14 + width / 2)
        across, up = source.vessel.lip(side)
        lip, angles = (across * source.size, up * source.size), tilts(side, move.quantity * (1 - _STAGES))
        xs, ys = placed(points - lip, np.column_stack([x + 0 * angles, 0 * angles, -side * angles]))
        least = np.maximum(rise_needed(xs, ys, boxes_of([target])), target.top + 2 * GLASS) + gap
        least = np.maximum(least, target.foot[1] + GLASS - ys.min(axis=1))
        clear = rise_needed(xs, ys, row)
        heights = np.maximum(least, np.minimum(clear + gap, room.ceiling - GLASS - ys.max(axis=1)))
        heights = (heights - _STEEPEST * abs(_STAGES - _STAGES[:, None]) * len(_STAGES)).max(axis=1)
        ys = ys + heights[:, None]
        cost = 40 * (max(abs(xs).max() + GLASS - room.edge, 0) + max((clear - heights).max(), 0))
        cost += 8 * overlap(xs, ys, everything) + 0.5 * heights.mean() + 0.3 * abs(xs[0].mean() - source.foot[0])
        options.append((cost, Hold(side, lip, x, heights, angles)))
    return min(options, key=lambda option: option[0])[1]


def way_to(end: Pose, lift: float, move: Move, tubes: Sequence[ShownTube], pace: PourSettings, room: Room) -> Way:
    """Between rows, a vessel arcs over the lower one and passes in front of the upper one."""
    source, target = tubes[move.source], tubes[move.target]
    others = [tube for tube in tubes if tube is not source]
    over = boxes_of(_row_of(min(source, target, key=lambda tube: tube.y), others))
    home = Pose(source.foot[0], source.foot[1] + lift)
    return way(hull(source.vessel) * source.size, home, end, pace.tilt_share, over, boxes_of(others), room)


def headroom(vessel: Vessel, side: int, tilts: Floats) -> float:
    """The height that a vessel takes up at the worst of these tilts, above the tops of the vessels under it."""
    _, ys = placed(hull(vessel), np.column_stack([0 * tilts, 0 * tilts, -side * tilts]))
    return float(np.ptp(ys, axis=1).max()) + 3 * GLASS


def mouth_of(vessel: Vessel) -> float:
    """The x of the mouth's middle."""
    return (vessel.lip(-1)[0] + vessel.lip(1)[0]) / 2


def _row_of(tube: ShownTube, tubes: Sequence[ShownTube]) -> list[ShownTube]:
    return [each for each in tubes if abs(each.y - tube.y) < tube.vessel.height / 2]
