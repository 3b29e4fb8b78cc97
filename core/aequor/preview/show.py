"""Aequor in motion: the queue of moves, and the tool under the pointer."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...game.editing import Spot
from ...game.session import Event, EventKind
from ...pack.style import Style
from ...preview import eases
from ...preview.move_queue import MoveQueueShow, QueuedMove
from ...preview.ramps import AnimatedValue
from .. import rules
from ..level import Chamber, Move, ToolKind, slab_of
from .animation import USUAL_SECONDS, ToolAnimation
from .layout import ChamberLayout
from .scene import AequorScene, ToolPose, at_rest
from .water import MOUTH

_MOST_PREDICTED = 1500  # measures: settling more could hold up the pointer


class MovePreview(NamedTuple):
    move: Move
    pose: ToolPose
    slab: range  # empty for a jar
    outcome: AequorScene | None


def waiting_height(chamber: Chamber, move: Move, layout: ChamberLayout) -> float:
    """The height at which a tool waits."""
    return layout.rows + MOUTH if move.tool is ToolKind.JAR else chamber.stone[move.column]


def preview_move(chamber: Chamber, move: Move, pose: ToolPose, *, predict: bool) -> MovePreview:
    slab = range(0) if move.tool is ToolKind.JAR else slab_of(chamber.stone, move.column)
    predict = predict and (not slab or sum(chamber.water) <= _MOST_PREDICTED)
    return MovePreview(move, pose, slab, _outcome(chamber, move) if predict else None)


@lru_cache(maxsize=8)
def _outcome(chamber: Chamber, move: Move) -> AequorScene:
    return at_rest(rules.play(chamber, [move]))


class AequorShow(MoveQueueShow[ToolAnimation, AequorScene]):
    def __init__(self, style: Style) -> None:
        super().__init__(style, at_rest)
        self.chamber = Chamber(1, (0,), (0,), (), 0, 0)  # the session's
        self.layout = ChamberLayout(1, 1)
        self._aspect = 1.0
        self._aimed: Move | None = None
        self._held: Move | None = None  # the last that was aimed, while its tool fades
        self._hinted: Move | None = None
        self._x, self._y, self._seen = (
            AnimatedValue(),
            AnimatedValue(),
            AnimatedValue(),
        )  # the aimed tool's place and opacity
        self._shake, self._pulse = AnimatedValue(), AnimatedValue()

    @property
    def extent(self) -> tuple[float, float]:
        return self.layout.extent

    @property
    def scene(self) -> AequorScene:
        scene = self._scene(self.chamber)
        return replace(scene, pose=None) if self._queue and self._queue[0].rewinds else scene

    @property
    def shake(self) -> float:
        """How far the whole chamber is to the right of its place."""
        return 0.2 * self.layout.tool * eases.shake(self._shake.share) if self._shake.moving else 0.0

    @property
    def previews(self) -> list[MovePreview]:
        """They speak of the session's chamber, and so wait until the picture has caught up."""
        previews: list[MovePreview] = []
        held, hinted = (None, None) if self._queue else (self._legal(self._held), self._legal(self._hinted))
        if held and self._seen.value and held != hinted:
            pose = ToolPose(held.tool, self._x.value, self._y.value, self._seen.value)
            previews.append(preview_move(self.chamber, held, pose, predict=self.style["foresight"]))
        if hinted:
            height = waiting_height(self.chamber, hinted, self.layout) + 0.5 / self.layout.tall * eases.pulse(
                self._pulse.share
            )
            pose = ToolPose(hinted.tool, hinted.column + 0.5, height, golden=True)
            predict = self.style["foresight"] and self._aimed == hinted
            previews.append(preview_move(self.chamber, hinted, pose, predict=predict))
        return previews

    def caveat(self, position: Chamber) -> str:
        return ""

    def build(self, position: Chamber) -> None:
        rows = max(*position.tops, *(seed.row + 1 for seed in position.seeds), 1)
        if any(position.spent) and (position.width, position.seeds) == (self.chamber.width, self.chamber.seeds):
            rows = max(rows, self.layout.rows)  # or the picture would jump once the highest stone is cut
        self.chamber, self.layout, self._hinted = position, ChamberLayout(position.width, rows), None
        self.fit(self._aspect)
        self.finish()

    def fit(self, aspect: float) -> None:
        self._aspect, self.layout = aspect, self.layout.fitted(aspect, self.style["tallestCell"])

    def hear(self, event: Event, position: Chamber) -> None:
        match event.kind:
            case EventKind.RESTARTED:
                self.build(position)
            case EventKind.MOVED:
                self._make(event.move, position)
            case EventKind.UNDONE:
                self._take_back(lambda: ToolAnimation(position, event.move, self.chamber, self.layout))
                self._hinted = None
            case EventKind.REFUSED:
                self._shake.run(self.style["invalidDuration"])
        self.chamber = position
        self._move_on()

    def hint(self, move: Move) -> None:
        self._hinted = move
        self._pulse.run(self.style["hintDuration"])

    def aim(self, spot: Spot | None, move: Move | None = None) -> None:
        self._aimed = move
        self._move_on()

    def advance(self, seconds: float) -> None:
        """In pieces that end where the pace changes, so that slicing makes no difference."""
        while self._queue and seconds > 0:
            queued, hurry = self._queue[0], self._speed_up()
            step = min(seconds, (queued.takes - queued.gone) / hurry)
            queued.gone += step * hurry
            seconds -= step
            self._advance_values(step)
            self._move_on()
        self._advance_values(max(seconds, 0))

    def finish(self) -> None:
        self._queue.clear()
        self._move_on()
        self._advance_values(math.inf)

    def spot_at(self, x: float, y: float) -> Spot | None:
        spot = self.layout.spot_at(x, y)
        return spot and spot._replace(row=min(spot.row, self.chamber.height - 1))

    @property
    def _values(self) -> tuple[AnimatedValue, ...]:
        return self._x, self._y, self._seen, self._shake, self._pulse

    def _legal(self, move: Move | None) -> Move | None:
        return None if move is None or rules.refusal(self.chamber, move) else move

    def _make(self, move: Move, after: Chamber) -> None:
        in_hand = any(each.move == move for each in self.previews)
        animation = ToolAnimation(self.chamber, move, after, self.layout, in_hand=in_hand)
        takes = animation.length * self.style[f"{move.tool.word}Duration"] / USUAL_SECONDS[move.tool]
        self._queue.append(QueuedMove(animation, 0, animation.length, min(takes, self.style["longestMove"])))
        self._hinted = None

    def _move_on(self) -> None:
        """Drop the cues that are over, and send the tool where it is wanted now."""
        while self._queue and self._queue[0].over:
            self._queue.popleft()
        move, takes = None if self._queue else self._legal(self._aimed), self.style["toolGlideDuration"]
        if move:
            glides = self._held is not None and self._held.tool is move.tool and self._seen.value > 0
            self._x.move_to(move.column + 0.5, takes * glides)
            self._y.move_to(waiting_height(self.chamber, move, self.layout), takes * glides)
            self._held = move
        self._seen.move_to(float(move is not None), 0 if self._queue else takes)
