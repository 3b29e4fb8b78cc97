"""Aequor's show: the queue of moves, and the tool under the pointer."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...game.editing import Spot
from ...pack.style import Style
from ...preview import eases
from ...preview.move_queue import AnimatedValue, MoveQueueShow
from .. import rules
from ..level import Chamber, Move, ToolKind, slab_of
from .animation import USUAL_SECONDS, AequorScene, ToolAnimation, ToolPose, at_rest
from .layout import ChamberLayout
from .water import MOUTH

_MOST_PREDICTED = 1500  # measures: settling more could hold up the pointer


class MovePreview(NamedTuple):
    move: Move
    pose: ToolPose
    slab: range  # empty for a jar
    outcome: AequorScene | None


@lru_cache(maxsize=8)
def _outcome(chamber: Chamber, move: Move) -> AequorScene:
    return at_rest(rules.play(chamber, [move]))


class AequorShow(MoveQueueShow[ToolAnimation, AequorScene]):
    position: Chamber

    def __init__(self, style: Style) -> None:
        super().__init__(style, Chamber(1, (0,), (0,), (), 0, 0), at_rest)
        self.layout = ChamberLayout(1, 1)
        self._aspect = 1.0
        self._aimed: Move | None = None
        self._held: Move | None = None  # the last that was aimed, while its tool fades
        self._x, self._y = AnimatedValue(), AnimatedValue()  # of the aimed tool
        self._opacity = AnimatedValue()

    @property
    def extent(self) -> tuple[float, float]:
        return self.layout.extent

    @property
    def scene(self) -> AequorScene:
        scene = super().scene
        return replace(scene, pose=None) if self._queue and self._queue[0].rewinds else scene

    @property
    def shake(self) -> float:
        """How far the whole chamber is to the right of its place."""
        return 0.2 * self.layout.tool * eases.shake(self._shake.share) if self._shake.moving else 0.0

    @property
    def previews(self) -> list[MovePreview]:
        """The aimed move and the hinted one. None shows until the picture has caught up with the session."""
        if self._queue:
            return []
        previews, held, hinted = [], self._legal(self._held), self._legal(self.hinted)
        if held and self._opacity.value and held != hinted:
            pose = ToolPose(held.tool, self._x.value, self._y.value, self._opacity.value)
            previews.append(self._preview(held, pose, predict=True))
        if hinted:
            height = self._tool_height(hinted) + 0.5 / self.layout.tall * eases.pulse(self.pulse.share)
            pose = ToolPose(hinted.tool, hinted.column + 0.5, height, golden=True)
            previews.append(self._preview(hinted, pose, predict=self._aimed == hinted))
        return previews

    def build(self, position: Chamber) -> None:
        rows = max(*position.tops, *(seed.row + 1 for seed in position.seeds), 1)
        if any(position.spent) and (position.width, position.seeds) == (self.position.width, self.position.seeds):
            rows = max(rows, self.layout.rows)  # or the picture would jump once the highest stone is cut
        self.position, self.layout, self.hinted = position, ChamberLayout(position.width, rows), None
        self._queue.clear()
        self.fit(self._aspect)
        self.finish()

    def fit(self, aspect: float) -> None:
        self._aspect, self.layout = aspect, self.layout.fitted(aspect, self.style["tallestCell"])

    def aim(self, spot: Spot | None, move: Move | None = None) -> None:
        self._aimed = move
        self._move_on()

    def advance(self, seconds: float) -> None:
        """Step to each change of speed, so that the frame rate makes no difference."""
        while self._queue and seconds > 0:
            queued, rate = self._queue[0], self._speed_up()
            step = min(seconds, (queued.takes - queued.gone) / rate)
            queued.gone += step * rate
            seconds -= step
            self._advance_values(step)
            self._move_on()
        self._advance_values(max(seconds, 0))

    def spot_at(self, x: float, y: float) -> Spot | None:
        spot = self.layout.spot_at(x, y)
        return spot and spot._replace(row=min(spot.row, self.position.height - 1))

    def _legal(self, move: Move | None) -> Move | None:
        return None if move is None or rules.refusal(self.position, move) else move

    def _tool_height(self, move: Move) -> float:
        return self.layout.rows + MOUTH if move.tool is ToolKind.JAR else self.position.stone[move.column]

    def _preview(self, move: Move, pose: ToolPose, *, predict: bool) -> MovePreview:
        slab = range(0) if move.tool is ToolKind.JAR else slab_of(self.position.stone, move.column)
        predict = predict and self.style["foresight"] and (not slab or sum(self.position.water) <= _MOST_PREDICTED)
        return MovePreview(move, pose, slab, _outcome(self.position, move) if predict else None)

    def _animate(self, before: Chamber, move: Move, after: Chamber) -> ToolAnimation:
        in_hand = any(each.move == move for each in self.previews)
        return ToolAnimation(before, move, after, self.layout, in_hand=in_hand)

    def _duration(self, animation: ToolAnimation) -> float:
        tool = animation.move.tool
        takes = animation.length * self.style[f"{tool.word}Duration"] / USUAL_SECONDS[tool]
        return min(takes, self.style["longestMove"])

    def _move_on(self) -> None:
        while self._queue and self._queue[0].over:
            self._queue.popleft()
        move, takes = None if self._queue else self._legal(self._aimed), self.style["toolGlideDuration"]
        if move:
            glides = self._held is not None and self._held.tool is move.tool and self._opacity.value > 0
            self._x.move_to(move.column + 0.5, takes if glides else 0)
            self._y.move_to(self._tool_height(move), takes if glides else 0)
            self._held = move
        self._opacity.move_to(float(move is not None), 0 if self._queue else takes)
